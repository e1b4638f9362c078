"""audit_heuristic: a heuristic against the true distances."""

from dataclasses import dataclass, field
from math import isfinite
from typing import Any, NamedTuple

from pyswip_bridge.heuristics.distances import nearest_drop, overestimated
from pyswip_bridge.heuristics.explored import Explored
from pyswip_bridge.search.limits import MAX_AUDITED_STATES, TIMEOUT, Budget, collecting_rarely
from pyswip_bridge.search.problem import Cost, Problem, State
from pyswip_bridge.search.results import Displayed, json_number


class Overestimate(NamedTuple):
    state: State
    h: Cost
    distance: Cost  # after an incomplete audit, the true distance may be less still


class Drop(NamedTuple):
    """A move over which h falls by more than the move costs."""

    state: State
    h: Cost
    next_state: State
    next_h: Cost
    cost: Cost


@dataclass(frozen=True)
class Audit(Displayed):
    """`admissible` and `consistent` are None where the audit could not tell."""

    states: int
    complete: bool
    admissible: bool | None
    overestimates: int
    consistent: bool | None
    overestimate: Overestimate | None  # the one nearest to a goal
    drop: Drop | None  # likewise
    mean_h: float | None
    mean_distance: float | None
    reason: str | None  # which limit ended it
    problem: Problem = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        def example(parts: Overestimate | Drop) -> dict[str, Any]:
            return {
                name: self.problem.text(part) if "state" in name else _finite(part)
                for name, part in parts._asdict().items()
            }

        return {
            name: example(value) if isinstance(value, (Overestimate, Drop)) else value
            for name, value in vars(self).items()
            if name != "problem"
        }


def _finite(number: Cost) -> float | None:
    """The number, or None if it is infinite, since JSON has no infinity."""
    return json_number(number) if isfinite(number) else None


@collecting_rarely()
def audit_heuristic(
    problem: Problem,
    *,
    max_expansions: int | None = MAX_AUDITED_STATES,
    timeout: float | None = TIMEOUT,
) -> Audit:
    """Judge the heuristic on every state that can be reached from the start."""
    explored = Explored(problem, Budget(max_expansions, timeout))
    return audit_of(explored, explored.estimates)


def audit_of(explored: Explored, h: list[Cost]) -> Audit:
    """The audit of the estimates in `h`, one for each state that was explored."""
    states, distances = explored.graph.states, explored.distances
    complete = explored.reason is None
    over = overestimated(h, distances)
    overestimate = Overestimate(states[over[0]], h[over[0]], distances[over[0]]) if over else None
    drop = None
    if move := nearest_drop(explored.graph, h, distances):
        source, target, cost = move
        drop = Drop(states[source], h[source], states[target], h[target], cost)
    return Audit(
        states=len(h),
        complete=complete,
        admissible=False if over else complete or None,
        overestimates=len(over),
        consistent=False if over or drop else complete or None,
        overestimate=overestimate,
        drop=drop,
        mean_h=_mean_where_solvable(h, distances) if complete else None,
        mean_distance=_mean_where_solvable(distances, distances) if complete else None,
        reason=explored.reason,
        problem=explored.problem,
    )


def _mean_where_solvable(values: list[Cost], distances: list[Cost]) -> float | None:
    kept = [value for value, distance in zip(values, distances, strict=True) if isfinite(distance)]
    return _finite(float(sum(kept)) / len(kept))
