"""Values to and from the text that crosses to Prolog. wire.pl is the other half.

Going in, a value is canonical Prolog text. Coming back, it is a flat JSON array in postfix
order. Each side's C parser does the bulk of the work, and neither recurses far.
"""

import json
import re
from array import array
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate
from numbers import Rational, Real
from typing import Any

from pyswip_bridge.bridge.terms import (
    String,
    TaggedDict,
    Term,
    Var,
    dict_with_tag,
    variables_of,
)
from pyswip_bridge.errors import ConversionError, PrologError
from pyswip_bridge.language import _
from pyswip_bridge.literals import BIDI_ESCAPES, number_text, quoted

MAX_NESTING = 2000
_BRACKET_STEPS = bytes.maketrans(b"([{)]}", b"\1\1\1\xff\xff\xff")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"([{)]}"))
# Comments, character codes and quoted text.
_NOT_CODE = r"""%.*|/\*[\s\S]*?\*/|\b0'(?:\\.|''|.)|(['"`])(?>(?:\\x?\w+\\|\\[\s\S]|(?!\1).)*)\1"""
_ODD_SPACE = "[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]"  # such as a no-break space
_BIDI = f"[{''.join(map(chr, BIDI_ESCAPES))}]"
_MAX_DEPTH = 50  # what lies deeper is written apart, so that neither side recurses far
_BULK = 8  # items, beyond which it pays to try writing them all at once
_SMALL = 2**63  # a larger integer may have more digits than Python will print
_SMALL_KEY = 2**55  # a dict's key must fit in one of Prolog's cells


def encode(value: Any) -> bytes:
    """The text of sent(Value, Variables, Goals), where calling Goals completes Value."""
    writer = _Writer(value)
    text = writer.write(value, 0)
    variables = goals = ""
    if writer.postponed or writer.variables:
        goals = ",".join(writer.finish())
        variables = ",".join(f"{quoted(v.name)}={name}" for v, name in writer.variables.items())
    return in_utf8(f"sent({text},[{variables}],[{goals}])")


def in_utf8(text: str) -> bytes:
    """The text's bytes. Raises ConversionError if it holds half of a character."""
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        half = error.object[error.start]
        message = _("the lone surrogate {half} is no Prolog character", half=repr(half))
        raise ConversionError(message) from None


def source(text: str) -> String:
    """Text for Prolog's reader, which recurses in C and would crash on too many brackets."""
    if len(text) > MAX_NESTING and _nesting(re.sub(_NOT_CODE, "", text)) > MAX_NESTING:
        raise PrologError(
            _("the text nests brackets past the limit of {limit:,}", limit=MAX_NESTING)
        )
    if not text.isascii() and re.search(f"{_ODD_SPACE}|{_BIDI}", text):
        text = re.sub(f"{_NOT_CODE}|{_ODD_SPACE}", _as_every_version_reads, text)
    return String(text)


def _as_every_version_reads(piece: re.Match[str]) -> str:
    """The text with no bare character that SWI-Prolog 10.1 refuses, as pasted text may have."""
    return " " if piece[0].isspace() else piece[0].translate(BIDI_ESCAPES)


def _nesting(code: str) -> int:
    steps = array("b", code.encode(errors="replace").translate(_BRACKET_STEPS, _NOT_BRACKETS))
    return max(accumulate(steps), default=0)


class _Writer:
    """Writes one value, and notes its variables and the parts that it has put off."""

    __slots__ = ("constraints", "postponed", "variables", "whole")

    def __init__(self, whole: Any) -> None:
        self.whole = whole
        self.variables: dict[Var, str] = {}
        self.postponed: list[Any] = []
        self.constraints: list[Any] = []

    def write(self, value: Any, depth: int) -> str:
        if type(value) is int and -_SMALL < value < _SMALL:
            return str(value)
        if isinstance(value, str):
            return quoted(value, '"' if isinstance(value, String) else "'")
        if isinstance(value, (Term, list, tuple)):
            if depth > _MAX_DEPTH:
                return self._postpone(value)
            items = value.args if isinstance(value, Term) else value
            inside = (len(items) > _BULK and _in_bulk(items)) or ",".join(
                [self.write(item, depth + 1) for item in items]
            )
            if not isinstance(value, Term):
                return f"[{inside}]"
            if not isinstance(value.name, str):
                raise ConversionError(
                    _("a Term's name must be a str, not {name}", name=repr(value.name))
                )
            return f"{quoted(value.name)}({inside})"
        if isinstance(value, dict):
            return self._postpone(value)
        if isinstance(value, Var):
            if value not in self.variables:
                self.variables[value] = f"V{len(self.variables)}"
                self.constraints += value.constraints
            return self.variables[value]
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, (float, Rational)):
            return number_text(value)
        if getattr(value, "shape", None) == () and isinstance(value.item(), Real):  # numpy's
            return self.write(value.item(), depth)
        raise ConversionError(
            _(
                "a Python {kind} has no Prolog form: {value}",
                kind=type(value).__name__,
                value=repr(value)[:80],
            )
        )

    def _postpone(self, value: Any) -> str:
        """A variable that one of the goals from `finish` will bind to the value."""
        if not self.postponed:
            _refuse_cycles([self.whole])
        self.postponed.append(value)
        return f"D{len(self.postponed)}"

    def _binding(self, variable: str, value: Any) -> str:
        if not isinstance(value, dict):
            return f"{variable}={self.write(value, 0)}"
        for key in value:
            if not (type(key) is str or (type(key) is int and abs(key) < _SMALL_KEY)):
                raise ConversionError(
                    _("a dict's keys must be atoms or small integers, not {key}", key=repr(key))
                )
        tag = value.tag if isinstance(value, TaggedDict) else "py"
        pairs = self.write([Term("-", *pair) for pair in value.items()], 0)
        return f"dict_pairs({variable},{quoted(tag)},{pairs})"

    def finish(self) -> list[str]:
        """Goals that fill in the deep parts and the dicts, then goals that restore constraints."""
        bindings: list[str] = []
        constraints: dict[Any, str] = {}
        while len(bindings) < len(self.postponed) or self.constraints:
            if len(bindings) < len(self.postponed):
                part = self.postponed[len(bindings)]
                bindings.append(self._binding(f"D{len(bindings) + 1}", part))
            elif (goal := self.constraints.pop()) not in constraints:
                constraints[goal] = self.write(goal, 0)
        return [*bindings, *constraints.values()]


def _in_bulk(items: Sequence[Any]) -> str | None:
    """The text of a run of plain integers or plain atoms, with no Python loop."""
    if type(items[0]) is int:
        with suppress(ValueError):  # an integer with more digits than Python will print
            if set(map(type, items)) == {int}:
                return str(list(items))[1:-1]
    elif (
        set(map(type, items)) == {str} and len(quoted(joined := "".join(items))) == len(joined) + 2
    ):
        return "'" + "','".join(items) + "'"
    return None


def _refuse_cycles(value: Any) -> None:
    enclosing = {id(value): iter(value)}
    while enclosing:
        for part in next(reversed(enclosing.values())):
            if isinstance(part, (Term, list, tuple, dict)):
                if id(part) in enclosing:
                    raise ConversionError(
                        _("a list that contains itself is cyclic: it cannot be sent")
                    )
                enclosing[id(part)] = iter(_parts_of(part))
                break
        else:
            enclosing.popitem()


def _parts_of(value: Any) -> Iterable[Any]:
    if isinstance(value, Term):
        return value.args
    parts: Iterable[Any] = value.values() if isinstance(value, dict) else value
    return parts


_parse_json = json.JSONDecoder(strict=False).raw_decode


def decode(text: bytes) -> list[Any]:
    """The values that wire.pl wrote. Its quote mark is \\1, so that we can escape in bulk."""
    escaped = text.replace(b"\\", b"\\\\").replace(b'"', b'\\"').replace(b"\1", b'"')
    tokens, _end = _parse_json(escaped.decode("utf-8", "surrogatepass"))
    stack: list[Any] = []
    push = stack.append
    for token in tokens:
        if type(token) is not list:
            push(token)
            continue
        if token[0] < 0:  # [-1, items...] is a list of simple values, and [-2, ...] a compound
            push(token[1:] if token[0] == -1 else Term(*token[1:]))
            continue
        start = len(stack) - token[0]
        if len(token) == 1:  # [length]: a list
            stack[start:] = (stack[start:],)
        elif token[1] == 0:  # [arity + 1, 0]: a compound, its name first
            stack[start:] = (Term(*stack[start:]),)
        else:  # [count, kind]: something rarer
            stack[start:] = (_BUILDERS[token[1]](*stack[start:]),)
    stack.pop()  # the 0 that ends every array
    return stack


def _fraction(numerator: int, denominator: int) -> Rational:
    from fractions import Fraction  # slow to import and rarely needed

    return Fraction(numerator, denominator)


def _partial_list(items: list[Any], tail: Any) -> Any:
    for item in reversed(items):
        tail = Term("[|]", item, tail)
    return tail


def _constrained(value: Any, goals: list[Any]) -> Any:
    waiting: dict[Var, list[Any]] = {}
    for goal in goals:
        for variable in set(variables_of(goal)):
            waiting.setdefault(variable, []).append(goal)
    for variable in variables_of([value, goals]):
        variable.constraints = tuple(waiting.get(variable, ()))
    return value


_BUILDERS: dict[str, Any] = {
    "string": String,
    "var": Var,
    "codes": lambda codes: "".join(map(chr, codes)),
    "hex": lambda digits: int(digits, 16),
    "rational": _fraction,
    "dict": lambda tag, pairs: dict_with_tag(tag, (pair.args for pair in pairs)),
    "partial": _partial_list,
    "constrained": _constrained,
}
