"""The first place at which two values differ."""

import cmath
from numbers import Number, Rational
from typing import Any, NamedTuple

from pyswip_bridge.bridge.terms import String, Term, Var, prolog_text, with_leaves
from pyswip_bridge.language import _

_LONGEST_SHOWN, _START_SHOWN, _END_SHOWN = 300, 200, 90  # characters


class Difference(NamedTuple):
    place: str  # such as "[2].args[0]"
    left: str
    right: str
    kinds: tuple[str, str] | None  # the two types, if they may be two ways to hold one thing


class _Nothing:
    def __repr__(self) -> str:
        return _("nothing")


def first_difference(left: Any, right: Any, tolerance: float = 0) -> Difference | None:
    """Where the two first differ, or None if they are alike.

    A tuple is a list and True is true, but 2.0 is 2 only within a tolerance.
    Variables may differ in name, but not in their sharing or their constraints.
    """
    partners: dict[tuple[int, Var], Var] = {}
    pending: list[tuple[Any, Any, Any]] = [(left, right, None)]
    while pending:
        one, other, route = pending.pop()
        one, other = _without_numpy(one), _without_numpy(other)
        if isinstance(one, Term) and isinstance(other, Term):
            if (one.name, len(one.args)) == (other.name, len(other.args)):
                pending.append((one.args, other.args, (route, ".args")))
                continue
        elif isinstance(one, (list, tuple)) and isinstance(other, (list, tuple)):
            shared = min(len(one), len(other))
            if len(one) != len(other):
                extra = ([*items[shared : shared + 1], _Nothing()][0] for items in (one, other))
                pending.append((*extra, (route, f"[{shared}]")))  # type: ignore[arg-type]
            pending += [(one[n], other[n], (route, f"[{n}]")) for n in reversed(range(shared))]
            continue
        elif isinstance(one, dict) and isinstance(other, dict):
            for key in reversed(one | other):
                values = one.get(key, _Nothing()), other.get(key, _Nothing())
                pending.append((*values, (route, f"[{key!r}]")))
            continue
        elif isinstance(one, Var) and isinstance(other, Var):
            if (0, one) not in partners and (1, other) not in partners:
                partners[0, one], partners[1, other] = other, one
                pending.append((_constraints(one), _constraints(other), (route, ".constraints")))
            if partners.get((0, one)) == other:
                continue
        elif _same_leaf(one, other, tolerance):
            continue
        return Difference(_place(route), shortened(one), shortened(other), _kinds(one, other))
    return None


def _kinds(from_prolog: Any, other: Any) -> tuple[str, str] | None:
    """The names of the two types, if one may stand for the other, or else None.

    A set may stand for a list, a tuple for K-V, and a str for a string or its characters.
    """
    if isinstance(from_prolog, _Nothing):
        return None
    is_foreign = not isinstance(other, (Term, Var, str, Number, list, tuple, _Nothing))
    is_compound = isinstance(from_prolog, Term) and isinstance(other, (list, tuple))
    is_text = isinstance(other, str) and (
        isinstance(from_prolog, list)
        or isinstance(from_prolog, String) != isinstance(other, String)
    )
    if is_foreign or is_compound or is_text:
        return type(from_prolog).__name__, type(other).__name__
    return None


def _without_numpy(value: Any) -> Any:
    return value.tolist() if hasattr(type(value), "tolist") else value


def _constraints(variable: Var) -> list[Any]:
    """The constraints, in an order that depends neither on names nor on which was posted first."""

    def nameless(goal: Any) -> str:
        return prolog_text(with_leaves(goal, lambda leaf: "_" if isinstance(leaf, Var) else leaf))

    return sorted(variable.constraints, key=nameless)


def _same_leaf(one: Any, other: Any, tolerance: float) -> bool:
    if isinstance(one, bool) or isinstance(other, bool):
        return prolog_text(one) == prolog_text(other)
    if isinstance(one, Number) and isinstance(other, Number):
        return _same_number(one, other, tolerance)
    return bool(one == other)


def _same_number(one: Any, other: Any, tolerance: float) -> bool:
    exact = isinstance(one, Rational) + isinstance(other, Rational)
    if exact == 2:
        return bool(one == other)
    if one != one and other != other:  # both are NaN
        return True
    if not tolerance:
        return exact == 0 and bool(one == other)
    try:
        return cmath.isclose(one, other, rel_tol=tolerance, abs_tol=tolerance)
    except OverflowError:  # an integer beyond all floats
        return False


def _place(route: Any) -> str:
    steps = []
    while route:
        route, step = route
        steps.append(step)
    return "".join(reversed(steps))


def shortened(value: Any) -> str:
    """A value's Prolog text, less its middle if it would take more than about three lines."""
    text = prolog_text(value)
    if len(text) <= _LONGEST_SHOWN:
        return text
    return f"{text[:_START_SHOWN]} ... {text[-_END_SHOWN:]}"
