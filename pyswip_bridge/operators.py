"""The operators that terms print with: SWI-Prolog's usual ones."""

_INFIX = {
    (1200, "xfx"): ":- --> =>",
    (1100, "xfy"): ";",
    (1050, "xfy"): "-> *->",
    (1000, "xfy"): ",",
    (700, "xfx"): r"< = =.. =@= \=@= =:= =< == =\= > >= @< @=< @> @>= \= \== is",
    (500, "yfx"): r"+ - /\ \/ xor",
    (400, "yfx"): "* / // mod rdiv << >> rem div",
    (200, "xfx"): "**",
    (200, "xfy"): "^ :",
}

# name: (priority, highest priority on the left, highest on the right)
INFIX = {
    name: (priority, priority - (kind[0] == "x"), priority - (kind[2] == "x"))
    for (priority, kind), names in _INFIX.items()
    for name in names.split()
}

# name: (priority, highest priority of the operand)
PREFIX = {":-": (1200, 1199), "\\+": (900, 900), "-": (200, 200), "+": (200, 200), "\\": (200, 200)}
