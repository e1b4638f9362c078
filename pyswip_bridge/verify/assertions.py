"""What pytest prints when two values that hold terms are not equal."""

import math
from typing import Any

from pyswip_bridge.bridge.terms import String, Term, Var
from pyswip_bridge.language import _
from pyswip_bridge.verify.difference import first_difference, shortened


def explain(left: Any, right: Any) -> list[str] | None:
    if not _holds_terms([left, right]):
        return None
    lines = [f"{shortened(left)} == {shortened(right)}"]
    prefix = ""
    while found := _inner_dicts(left, right):
        step, left, right = found
        prefix += step
    # Any tolerance lets 2.0 equal 2, as it does for ==.
    if difference := first_difference(left, right, tolerance=math.ulp(0)):
        sides = f"{difference.left} != {difference.right}"
        if place := prefix + difference.place:
            return [*lines, _("first difference, at {place}: {sides}", place=place, sides=sides)]
        return [*lines, _("difference: {sides}", sides=sides)]
    return None


def _inner_dicts(left: Any, right: Any) -> tuple[str, Any, Any] | None:
    """One step into a list of answers or an answer, towards the first unequal value."""
    if isinstance(left, dict) and isinstance(right, dict) and left.keys() == right.keys():
        keys = list(left)
    elif isinstance(left, list) and isinstance(right, list) and left and isinstance(left[0], dict):
        keys = list(range(min(len(left), len(right))))
    else:
        return None
    return next(((f"[{k!r}]", left[k], right[k]) for k in keys if left[k] != right[k]), None)


def _holds_terms(pending: list[Any]) -> bool:
    for value in pending:
        if isinstance(value, (Term, String, Var)):
            return True
        if isinstance(value, (list, tuple, dict)) and len(pending) < 100_000:
            pending += value.values() if isinstance(value, dict) else value
    return False
