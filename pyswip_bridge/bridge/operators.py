"""The operators that terms print with: SWI-Prolog's usual ones."""

from collections.abc import Iterable
from typing import Any

_USUAL = {
    (1200, "xfx"): ":- --> =>",
    (1100, "xfy"): ";",
    (1050, "xfy"): "-> *->",
    (1000, "xfy"): ",",
    (700, "xfx"): r"< = =.. =@= \=@= =:= =< == =\= > >= @< @=< @> @>= \= \== is",
    (600, "xfy"): ":",
    (500, "yfx"): r"+ - /\ \/",
    (400, "yfx"): "* / // mod rdiv << >> rem div xor",
    (200, "xfx"): "**",
    (200, "xfy"): "^",
    (1200, "fx"): ":-",
    (900, "fy"): "\\+",
    (200, "fy"): "- + \\",
}

# Terms do not print with these, but as operands they need brackets all the same.
_OTHERS = """$ . | ?- := :< >:< ==> as discontiguous dynamic initialization meta_predicate
    module_transparent multifile public table thread_initialization thread_local volatile"""


class Style:
    """How to print: which operators, as (priority, type, name), and what follows an argument."""

    def __init__(self, operators: Iterable[Any], comma: str = ",") -> None:
        self.comma = comma
        # The priority, then the highest priority that each operand may have.
        self.infix: dict[str, tuple[int, int, int]] = {}
        self.prefix: dict[str, tuple[int, int]] = {}
        for priority, kind, name in operators:
            left, right = priority - (kind[0] == "x"), priority - (kind[-1] == "x")
            if len(kind) == 3:
                self.infix[name] = priority, left, right
            elif kind[0] == "f":
                self.prefix[name] = priority, right
        self.names = {*self.infix, *self.prefix}


USUAL = Style((*key, name) for key, names in _USUAL.items() for name in names.split())
USUAL.names.update(_OTHERS.split())
