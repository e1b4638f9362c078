"""Compares a function's answers with those of the teacher's reference."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.verify.difference import first_difference

_TOLERANCE = 1e-9  # between two floats
ANSWERS_SHOWN = 6


def lacking_from(answers: list[Any], others: list[Any]) -> list[Any]:
    """The first few answers that are not among the others. Order and repeats are left open."""
    texts = {*map(repr, others)}
    unmatched = (each for each in answers if repr(each) not in texts)
    lacking = (each for each in unmatched if not any(_is_same(each, other) for other in others))
    return [*islice(lacking, ANSWERS_SHOWN)]


def _is_same(one: Any, other: Any) -> bool:
    """Floats may differ by rounding, but one that stands for an integer must round to it."""
    if first_difference(one, other, _TOLERANCE):
        return False
    pairs = zip(_numbers_in(one), _numbers_in(other), strict=False)
    return all(type(a) is type(b) or abs(Fraction(a) - Fraction(b)) < 0.5 for a, b in pairs)


def _numbers_in(value: Any) -> Iterator[float]:
    return (part for part in _parts_of(value) if isinstance(part, (int, float)))


def _parts_of(value: Any) -> Iterator[Any]:
    """The value itself, and all that it holds, from left to right."""
    yield value
    if isinstance(value, (list, tuple, Term)):
        for part in value.args if isinstance(value, Term) else value:
            yield from _parts_of(part)


def functors_in(answers: list[Any]) -> set[tuple[str, int]]:
    terms = (part for part in _parts_of(answers) if isinstance(part, Term))
    return {(term.name, len(term.args)) for term in terms}


def as_lists(value: Any) -> Any:
    """The value with a list of its arguments in the place of each term."""
    if isinstance(value, (list, Term)):
        return [*map(as_lists, value.args if isinstance(value, Term) else value)]
    return value
