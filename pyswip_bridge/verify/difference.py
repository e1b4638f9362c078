"""The first place at which two values differ."""

import math
from numbers import Real
from typing import Any, NamedTuple

from pyswip_bridge.bridge.terms import Term, Var, prolog_text


class Difference(NamedTuple):
    place: str  # such as "[2].args[0]"
    left: str
    right: str


class _Nothing:
    def __repr__(self) -> str:
        return "nothing"


def first_difference(left: Any, right: Any, tolerance: float = 0) -> Difference | None:
    """A tuple is a list, True is true, and variables may differ in name but not in sharing."""
    partners: dict[tuple[int, Var], Var] = {}
    pending: list[tuple[Any, Any, Any]] = [(left, right, None)]
    while pending:
        one, other, route = pending.pop()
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
        elif isinstance(one, Var) and isinstance(other, Var):
            if (partners.setdefault((0, one), other), partners.setdefault((1, other), one)) == (
                other,
                one,
            ):
                continue
        elif _same_leaf(one, other, tolerance):
            continue
        return Difference(_place(route), shortened(one), shortened(other))
    return None


def _same_leaf(one: Any, other: Any, tolerance: float) -> bool:
    if isinstance(one, bool) or isinstance(other, bool):
        return prolog_text(one) == prolog_text(other)
    if isinstance(one, Real) and isinstance(other, Real) and one != other:
        if not (isinstance(one, float) or isinstance(other, float)):
            return False
        if one != one and other != other:  # both are NaN
            return True
        return tolerance > 0 and math.isclose(one, other, rel_tol=tolerance, abs_tol=tolerance)
    return bool(one == other)


def _place(route: Any) -> str:
    steps = []
    while route:
        route, step = route
        steps.append(step)
    return "".join(reversed(steps))


def shortened(value: Any) -> str:
    text = prolog_text(value)
    return text if len(text) <= 300 else f"{text[:200]} ... {text[-90:]}"
