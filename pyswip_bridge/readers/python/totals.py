"""The additions by which a search keeps a running total."""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from pyswip_bridge.readers.python.instrument import Kind, Origin
from pyswip_bridge.readers.python.recorder import Call
from pyswip_bridge.readers.python.rules import Surroundings
from pyswip_bridge.search.problem import Cost

_SIDES = (0, 1)  # of an addition: the left and the right


class Additions(NamedTuple):
    """The uses of one `+` in the text, and the side that is taken for the amount added."""

    calls: list[Call]
    side: int

    @property
    def amounts(self) -> set[Cost]:
        return {call.arguments[self.side] for call in self.calls}

    @property
    def keep_a_total(self) -> bool:
        """Whether the other side was each time 0 or the result of an earlier one."""
        totals = {0}
        for call in self.calls:
            if call.arguments[1 - self.side] not in totals:
                return False
            totals.add(call.result)
        return True

    @property
    def sum_unequal_amounts(self) -> bool:
        """One that always adds the same is a counter, or steps through the rows of a board."""
        has_grown = any(call.arguments[1 - self.side] != 0 for call in self.calls)
        return has_grown and self.keep_a_total and len(self.amounts) > 1


def additions_in(around: Surroundings) -> list[Additions]:
    """Each `+` of the search, taken from either side."""
    groups = [calls for at, calls in around.outside_moves.items() if at.kind is Kind.ADDITION]
    return [Additions(calls, side) for calls, side in product(groups, _SIDES)]


def running_totals(around: Surroundings) -> dict[Origin, Additions]:
    """The additions by which a search sums unequal amounts, outside its heuristic."""
    estimating = {rule.calls[0].origin for rule in around.measures}
    return {
        each.calls[0].origin: each
        for each in additions_in(around)
        if not any(call.origin in estimating for call in each.calls[0].callers())
        and each.sum_unequal_amounts
    }


def adds_only_costs(around: Surroundings, costs: set[Cost]) -> bool:
    """False if the search adds these costs to something other than their sum so far."""
    alike: dict[str, list[Call]] = defaultdict(list)  # A* often has one sum in two places
    for origin, calls in around.outside_moves.items():
        if origin.kind is Kind.ADDITION:
            alike[origin.name] += calls
    verdicts = []
    for calls, side in product(alike.values(), _SIDES):
        additions = Additions(sorted(calls, key=lambda call: call.number), side)
        if len(additions.amounts) > 1 and additions.amounts <= costs:
            verdicts.append(additions.keep_a_total)
    return any(verdicts) or not verdicts
