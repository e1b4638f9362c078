"""audit_heuristic: a heuristic against the true distances."""

from dataclasses import dataclass, field
from itertools import compress, count
from math import isfinite
from operator import gt
from typing import Any, NamedTuple

from pyswip_bridge.heuristics.explored import Drop, Explored
from pyswip_bridge.search.limits import MAX_AUDITED_STATES, TIMEOUT, Budget, collecting_rarely
from pyswip_bridge.search.matching import same_cost
from pyswip_bridge.search.problem import Cost, Problem, State
from pyswip_bridge.search.results import Displayed, json_number


class Overestimate(NamedTuple):
    state: State
    h: Cost
    distance: Cost  # after an incomplete audit, the true distance may be less still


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
    """JSON has no infinity."""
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
    """`h` holds the estimate of each state that was explored."""
    states, complete = explored.states, explored.reason is None
    distance, drop = explored.walk_back(h)
    over = [n for n in compress(count(), map(gt, h, distance)) if not same_cost(h[n], distance[n])]
    overestimate = None
    if over:
        worst = min(over, key=distance.__getitem__)
        overestimate = Overestimate(states[worst], h[worst], distance[worst])
    is_solvable = bytes(map(isfinite, distance))
    mean_h, mean_distance = (
        _finite(float(sum(compress(values, is_solvable))) / is_solvable.count(1))
        if complete
        else None
        for values in (h, distance)
    )
    return Audit(
        len(states),
        complete,
        False if over else complete or None,
        len(over),
        False if over or drop else complete or None,
        overestimate,
        drop,
        mean_h,
        mean_distance,
        explored.reason,
        explored.problem,
    )
