"""Prolog's data as Python values: Term, Var and String, and their text."""

import itertools
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from numbers import Rational
from typing import Any, NamedTuple

from pyswip_bridge.bridge.operators import USUAL, Style
from pyswip_bridge.literals import number_text, quoted


class String(str):
    """A Prolog string. As in Prolog, "a" is not equal to the atom a."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, String) and str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __repr__(self) -> str:
        return f"String({str.__repr__(self)})"


class Var:
    """An unbound variable. Two with the same name are the same variable.

    `constraints` holds the goals that still wait on it, such as dif(X, a).
    """

    __slots__ = ("constraints", "name")
    __match_args__ = ("name",)
    _numbers = itertools.count(1)

    def __init__(self, name: str = "_") -> None:
        self.name = f"_V{next(self._numbers)}" if name == "_" else name
        self.constraints: tuple[Any, ...] = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Var) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        waiting = ", ".join(map(str, self.constraints))
        return f"Var({self.name!r})" + (f" where {waiting}" if waiting else "")


class TaggedDict(dict[Any, Any]):
    """A Prolog dict such as point{x:1}. It keeps its tag, so that it goes back as it came."""

    tag = "py"


def dict_with_tag(tag: str, pairs: Iterable[Any]) -> dict[Any, Any]:
    """A Prolog dict in Python. A plain dict stands for one with the tag `py`, as in janus."""
    if tag == "py":
        return dict(pairs)
    tagged = TaggedDict(pairs)
    tagged.tag = tag
    return tagged


class _DictShape(NamedTuple):
    """What `flatten` keeps of a dict."""

    tag: str
    keys: tuple[Any, ...]

    @classmethod
    def of(cls, value: dict[Any, Any]) -> "_DictShape":
        keys = tuple(sorted(value, key=repr))
        return cls(value.tag if isinstance(value, TaggedDict) else "py", keys)


_ATOMIC = {int, str, float, String}


class Term:
    """A compound: Term("c", 1, 2) is c(1,2), and `case Term("c", (x, y))` matches it."""

    __slots__ = ("_hash", "args", "name")
    __match_args__ = ("name", "args")

    def __init__(self, name: str, *args: Any) -> None:
        self.name = name
        self.args = args

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Term) or self.name != other.name:
            return False
        if _ATOMIC.issuperset(map(type, self.args)):
            return self.args == other.args
        return flatten(self) == flatten(other)

    def __hash__(self) -> int:
        if (known := getattr(self, "_hash", None)) is None:
            is_flat = not any(isinstance(each, (Term, list, tuple, dict)) for each in self.args)
            known = self._hash = hash((self.name, self.args) if is_flat else tuple(flatten(self)))
        return known

    def __reduce__(self) -> tuple[Any, ...]:
        """As a flat list, since pickle recurses. A hash holds in one process only."""
        return _unflatten, (flatten(self, keep_kinds=True),)

    def __repr__(self) -> str:
        return prolog_text(self)


def flatten(value: Any, keep_kinds: bool = False) -> list[Any]:
    """The parts of a value, level by level, found with no recursion.

    A leaf stands for itself. A compound is (name, arity), a dict is (shape,), and a list is
    (length,), or with `keep_kinds` (length, whether it is a tuple, None).
    """
    parts: list[Any] = []
    pending = [value]
    for part in pending:
        if isinstance(part, Term):
            parts.append((part.name, len(part.args)))
            pending += part.args
        elif isinstance(part, (list, tuple)):
            parts.append((len(part), isinstance(part, tuple), None) if keep_kinds else (len(part),))
            pending += part
        elif isinstance(part, dict):
            shape = _DictShape.of(part)
            parts.append((shape,))
            pending += [part[key] for key in shape.keys]
        else:
            parts.append(part)
    return parts


def _unflatten(parts: list[Any]) -> Any:
    """The value that was flattened.

    flatten goes level by level, so from its end each part finds its own parts ready.
    """
    ready: deque[Any] = deque()
    for part in reversed(parts):
        if type(part) is not tuple:
            ready.appendleft(part)
        elif isinstance(shape := part[0], _DictShape):
            values = _take(ready, len(shape.keys))
            ready.appendleft(dict_with_tag(shape.tag, zip(shape.keys, values, strict=True)))
        elif len(part) == 2:
            ready.appendleft(Term(part[0], *_take(ready, part[1])))
        else:
            items = _take(ready, part[0])
            ready.appendleft(tuple(items) if part[1] else items)
    return ready.pop()


def _take(ready: deque[Any], count: int) -> list[Any]:
    return [ready.pop() for _ in range(count)][::-1]


def with_leaves(value: Any, change: Callable[[Any], Any]) -> Any:
    """A copy of the value, with `change` applied to whatever is no compound or list."""
    parts = flatten(value, keep_kinds=True)
    return _unflatten([part if type(part) is tuple else change(part) for part in parts])


def variables_of(value: Any) -> Iterator[Var]:
    return (part for part in flatten(value) if isinstance(part, Var))


_SYMBOLS = r"[-+*/\\^<>=~:.?@#&$]"
_BARE_ATOM = re.compile(rf"(?!/\*|\.\Z){_SYMBOLS}+|!|;|\{{\}}")
_WOULD_JOIN = re.compile(rf"{_SYMBOLS}{{2}}|\w\w")


def prolog_text(value: Any, priority: int = 1200, style: Style = USUAL) -> str:
    """A value as writeq/1 prints it. An object with no Prolog form appears as its repr."""
    if type(value) is int:
        return number_text(value)
    written: list[str] = []
    pending: list[_Piece] = [(value, priority)]
    while pending:
        piece = pending.pop()
        if isinstance(piece, tuple):
            pending += reversed(_pieces(*piece, style))
        elif written and _WOULD_JOIN.fullmatch(written[-1][-1:] + piece[:1]):
            written.append(" " + piece)
        else:
            written.append(piece)
    return "".join(written)


# Finished text, or a value and the highest operator priority that it may show unbracketed.
_Piece = str | tuple[Any, int]
_ARGUMENT = 999


def _pieces(value: Any, priority: int, style: Style) -> list[_Piece]:
    if isinstance(value, Term):
        return _compound_pieces(value, priority, style)
    if isinstance(value, (list, tuple)):
        return ["[", *_with_commas(value, style), "]"]
    if isinstance(value, dict):
        shape = _DictShape.of(value)
        pairs = [Term(":", key, value[key]) for key in shape.keys]
        return [_atom_text(shape.tag) + "{", *_with_commas(pairs, style), "}"]
    if isinstance(value, String):
        return [quoted(value, '"')]
    if isinstance(value, str):
        is_operand = priority < _ARGUMENT and value in style.names
        return [f"({_atom_text(value)})" if is_operand else _atom_text(value)]
    if isinstance(value, bool):
        return [str(value).lower()]
    if isinstance(value, (Rational, float)):
        return [number_text(value)]
    return [value.name if isinstance(value, Var) else repr(value)]


def _compound_pieces(term: Term, priority: int, style: Style) -> list[_Piece]:
    pieces: list[_Piece]
    match term:
        case Term("[|]", (_, _)):
            items = []
            tail: Any = term
            while isinstance(tail, Term) and tail.name == "[|]" and len(tail.args) == 2:
                items.append(tail.args[0])
                tail = tail.args[1]
            return ["[", *_with_commas(items, style), "|", (tail, _ARGUMENT), "]"]
        case Term("{}", (inside,)):
            return ["{", (inside, 1200), "}"]
        case Term(name, (left, right)) if name in style.infix:
            own, left_limit, right_limit = style.infix[name]
            operator = f" {name} " if name.isalpha() else name
            pieces = [
                _operand(left, left_limit, style),
                operator,
                _operand(right, right_limit, style),
            ]
        case Term(name, (operand,)) if name in style.prefix and _reads_plainly(operand, style):
            own, limit = style.prefix[name]
            pieces = [name, (operand, limit)]
        case _:
            return [_atom_text(term.name) + "(", *_with_commas(term.args, style), ")"]
    return ["(", *pieces, ")"] if own > priority else pieces


def _operand(value: Any, priority: int, style: Style) -> _Piece:
    """An operand as it is to be written.

    An atom that is itself an operator needs brackets beside any other, as in (-):-a.
    """
    return value, 0 if isinstance(value, str) and value in style.names else priority


def _reads_plainly(operand: Any, style: Style) -> bool:
    """Whether the operand can follow a prefix operator as it is.

    After a prefix operator, a digit or a bracket would change the meaning: -1 is not -(1).
    """
    name = operand.name if isinstance(operand, Term) else operand
    is_plain_name = isinstance(name, str) and name != "{}" and name not in style.names
    return is_plain_name or isinstance(operand, Var)


def _with_commas(items: list[Any] | tuple[Any, ...], style: Style) -> list[_Piece]:
    pieces: list[_Piece] = [style.comma] * (2 * len(items) - 1)
    pieces[::2] = [(item, _ARGUMENT) for item in items]
    return pieces


def _atom_text(name: str) -> str:
    is_word = name.isidentifier() and name[0].islower()
    return name if is_word or _BARE_ATOM.fullmatch(name) else quoted(name)
