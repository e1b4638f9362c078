"""audit_heuristic: a heuristic against the true distances."""

from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import compress, count
from math import inf, isfinite
from operator import gt
from typing import Any, NamedTuple

from pyswip_bridge.errors import InputError, LimitReached
from pyswip_bridge.readers.matching import same_cost
from pyswip_bridge.search.limits import MAX_AUDITED_STATES, TIMEOUT, Budget, collecting_rarely
from pyswip_bridge.search.metered import Metered, require_problem
from pyswip_bridge.search.problem import Cost, Heuristic, Problem, State
from pyswip_bridge.search.results import Displayed, json_number

_BATCH = 200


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
    """JSON has no infinity."""
    return json_number(number) if isfinite(number) else None


class _Explored:
    """The states reached from the start, by number, and the arcs into each."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.states = [problem.start]
        self.arcs_into: list[list[tuple[int, Cost]]] = [[]]
        self.goals: list[int] = []
        self.estimates: list[Cost] = []
        self.reason = None
        try:
            with budget.spending():
                self._explore(Metered(problem, budget))
        except LimitReached as limit:
            self.reason = str(limit)
            del self.states[len(self.estimates) :]

    def _explore(self, space: Metered) -> None:
        states, arcs_into, successors = self.states, self.arcs_into, space.successors
        into = {states[0]: arcs_into[0]}
        heuristic = _start_needs_no_estimate(space.heuristic, states[0])
        unused: list[tuple[int, Cost]] = []
        while batch := states[(first := len(self.estimates)) : first + _BATCH]:
            goals = [*compress(count(first), map(space.is_goal, batch))]
            self.estimates += [*map(heuristic, batch)]
            self.goals += goals
            for number, state in enumerate(batch, first):
                arc: tuple[int, Any] = (number, None)
                for child, cost in successors(state):
                    if cost is not arc[1]:  # one tuple serves all the arcs of equal cost
                        arc = number, cost
                    arcs = into.setdefault(child, unused)
                    arcs.append(arc)
                    if arcs is unused:
                        arcs_into.append(arcs)
                        states.append(child)
                        unused = []

    def walk_back(self) -> tuple[list[Cost], Drop | None]:
        """The true distances, and the drop in h that is nearest to a goal.

        This is Dijkstra's algorithm, backwards from the goals, a whole distance at a time.
        The states that reach no goal come last, so that every arc is seen once.
        """
        states, h, drop = self.states, self.estimates, None
        found: list[Cost] = [inf] * len(states)
        for goal in self.goals:
            found[goal] = 0
        waiting: dict[Cost, list[int]] = {0: list(self.goals), inf: [*range(len(states))]}
        heap: list[Cost] = [0, inf]
        while heap:
            distance = heappop(heap)
            for number in waiting.pop(distance):
                if found[number] != distance:
                    continue
                h_here = h[number]
                for source, cost in self.arcs_into[number]:
                    if (
                        not drop
                        and h[source] > cost + h_here
                        and not same_cost(h[source], cost + h_here)
                    ):
                        drop = Drop(states[source], h[source], states[number], h_here, cost)
                    if (through := distance + cost) < found[source]:
                        found[source] = through
                        try:
                            waiting[through].append(source)
                        except KeyError:
                            waiting[through] = [source]
                            heappush(heap, through)
        return found, drop


@collecting_rarely()
def audit_heuristic(
    problem: Problem,
    *,
    max_expansions: int | None = MAX_AUDITED_STATES,
    timeout: float | None = TIMEOUT,
) -> Audit:
    """Judge the heuristic on every state that can be reached from the start."""
    require_problem(problem)
    if problem.for_engine("prolog") is not problem:
        raise InputError("audit takes one statement of a problem at a time")
    if why := problem.unsolvable:
        raise InputError(f"there are no distances to audit: {why}")
    budget = Budget(max_expansions, timeout)
    explored = _Explored(problem, budget)
    states, h, complete = explored.states, explored.estimates, explored.reason is None
    if complete and not explored.goals:
        raise InputError("there are no distances to audit: no goal can be reached from the start")
    distance, drop = explored.walk_back()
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
        problem,
    )


def _start_needs_no_estimate(heuristic: Heuristic, start: State) -> Heuristic:
    try:
        heuristic(start)
    except LookupError:  # a table of estimates that leaves the start out, as the book's does
        return lambda state: 0 if state == start else heuristic(state)
    return heuristic
