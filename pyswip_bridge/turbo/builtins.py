"""What becomes of Turbo Prolog's own predicates and functions."""

FUNCTIONS = {
    **{name: name for name in ["abs", "cos", "exp", "round", "sin", "sqrt", "tan"]},
    **{"arctan": "atan", "ln": "log", "log": "log10", "trunc": "truncate"},
}
WHOLE_FUNCTIONS = {"round", "trunc"}

# By name and arity. Those that start with turbo_ are in runtime.pl.
RENAMED = {
    ("bound", 1): "nonvar",
    ("free", 1): "var",
    ("exit", 0): "halt",
    ("exit", 1): "halt",
    ("concat", 3): "atom_concat",
    ("str_len", 2): "atom_length",
    ("char_int", 2): "char_code",
    ("random", 1): "random",
    **{
        (name, arity): f"turbo_{name}"
        for name, arity in [
            *[("frontchar", 3), ("frontstr", 4), ("fronttoken", 3), ("isname", 1)],
            *[("random", 2), ("str_char", 2), ("str_int", 2), ("str_real", 2), ("upper_lower", 2)],
        ]
    },
}
DEFAULT_DATABASE = "dbasedom"  # the name of a database section that gives none
DATABASE = {"assert", "asserta", "assertz", "retract", "retractall"}


def _names(text: str) -> set[str]:
    return set(text.split())


WINDOWS = _names("""attribute beep clearwindow colorsetup cursor cursorform field_attr framewindow
    gotowindow makewindow removewindow resizewindow scroll shiftwindow sound textmode trace
    window_attr""")
INPUT = _names("inkey keypressed readchar readint readln readreal readterm")
UNSUPPORTED = _names("""bitand bitleft bitnot bitor bitright bitxor closefile comline consult date
    deletefile dir disk edit eof existfile field_str file_str filepos flush format openappend
    openmodify openread openwrite readdevice renamefile save scr_char searchchar searchstring
    storage subchar substring system term_str time trap window_str writedevice""")

# SWI-Prolog lets a file define these only if it says that it means to.
PROTECTED = _names("""abolish/1 arg/3 atom/1 atomic/1 bagof/3 call/1 callable/1 clause/2 close/1
    compare/3 compound/1 copy_term/2 false/0 float/1 functor/3 ground/1 halt/0 integer/1 keysort/2
    length/2 nonvar/1 number/1 once/1 open/3 open/4 read/1 read/2 repeat/0 setof/3 sort/2 var/1
    writeq/1""")
