"""One walk over a problem's states, on which several heuristics are judged."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from pyswip_bridge.errors import InputError, LimitReached
from pyswip_bridge.heuristics.audit import audit_of
from pyswip_bridge.heuristics.distances import seeded_starts
from pyswip_bridge.heuristics.explored import Explored
from pyswip_bridge.language import _
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.problem import Cost, Problem, State


def names_of(heuristics: Sequence[Any]) -> list[str]:
    """A name for each. One that comes again, as <lambda> may, gets a number."""
    if isinstance(heuristics, str) or not heuristics:
        raise InputError(_("give a list of heuristics: names, files or functions"))
    names: list[str] = []
    for place, each in enumerate(heuristics, 1):
        name = getattr(each, "__name__", "h") if callable(each) else str(each)
        names.append(f"{name} ({place})" if name in names else name)
    return names


class Survey:
    """The walk is made when first needed. It, and each heuristic after it, may take `timeout`."""

    def __init__(self, problem: Problem, most_states: int | None, timeout: float | None) -> None:
        self._problem, self._most_states, self._timeout = problem, most_states, timeout

    @cached_property
    def explored(self) -> Explored:
        budget = Budget(self._most_states, self._timeout)
        return Explored(replace(self._problem, heuristic=None), budget)

    def estimates(self, problem: Problem) -> list[Cost]:
        return self.explored.estimates_by(problem, self._timeout)

    def is_admissible(self, problem: Problem) -> bool | None:
        """Whether it is, or None if the problem is too large to tell."""
        if problem.heuristic in (None, problem.admissible):
            return True
        try:
            return audit_of(self.explored, self.estimates(problem)).admissible
        except LimitReached:
            return None

    def seeded_starts(
        self, count: int, seed: int, lengths: Sequence[Cost] | None
    ) -> dict[Cost, list[State]]:
        if count < 1:
            raise InputError(_("the number of starts is 1 or more"))
        if reason := self.explored.reason:
            raise InputError(
                _(
                    "{problem} is too large to draw starts by their length: {reason}",
                    problem=self._problem.name,
                    reason=reason,
                )
            )
        drawn = seeded_starts(self.explored.distances, count, seed, lengths)
        states = self.explored.graph.states
        return {length: [states[each] for each in numbers] for length, numbers in drawn.items()}
