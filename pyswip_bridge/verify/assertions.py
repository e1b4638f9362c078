"""What pytest prints when two values that hold terms are not equal."""

import math
from typing import Any

from pyswip_bridge.bridge.terms import String, Term, Var
from pyswip_bridge.language import _
from pyswip_bridge.verify.difference import first_difference, shortened

_VALUES_SEARCHED = 100_000  # a list may hold itself


def explain(left: Any, right: Any) -> list[str] | None:
    if not _holds_terms([left, right]):
        return None
    lines = [f"{shortened(left)} == {shortened(right)}"]
    # Any tolerance lets 2.0 equal 2, as it does for ==.
    if difference := first_difference(left, right, tolerance=math.ulp(0)):
        sides = f"{difference.left} != {difference.right}"
        if place := difference.place:
            return [*lines, _("first difference, at {place}: {sides}", place=place, sides=sides)]
        return [*lines, _("difference: {sides}", sides=sides)]
    return None


def _holds_terms(pending: list[Any]) -> bool:
    for value in pending:
        if isinstance(value, (Term, String, Var)):
            return True
        if isinstance(value, (list, tuple, dict)) and len(pending) < _VALUES_SEARCHED:
            pending += value.values() if isinstance(value, dict) else value
    return False
