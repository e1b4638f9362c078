"""Every state that can be reached from a problem's start, and its true distance to a goal."""

import random
from heapq import heappop, heappush
from itertools import compress, count
from math import inf
from typing import Any, NamedTuple

from pyswip_bridge.errors import InputError, LimitReached
from pyswip_bridge.readers.matching import same_cost
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.metered import Metered, require_problem
from pyswip_bridge.search.problem import Cost, Heuristic, Problem, State

_BATCH = 200


class Drop(NamedTuple):
    """A move over which h falls by more than the move costs."""

    state: State
    h: Cost
    next_state: State
    next_h: Cost
    cost: Cost


class Explored:
    """The states reached from the start, by number, and the arcs into each."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        require_problem(problem)
        if problem.for_engine("prolog") is not problem:
            raise InputError("audit takes one statement of a problem at a time")
        if why := problem.unsolvable:
            raise InputError(f"there are no distances to audit: {why}")
        self.problem = problem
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
        if self.reason is None and not self.goals:
            raise InputError(
                "there are no distances to audit: no goal can be reached from the start"
            )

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

    def walk_back(self, h: list[Cost]) -> tuple[list[Cost], Drop | None]:
        """The true distances, and the drop in h that is nearest to a goal.

        This is Dijkstra's algorithm, backwards from the goals, a whole distance at a time.
        The states that reach no goal come last, so that every arc is seen once.
        """
        states, drop = self.states, None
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

    def seeded_starts(
        self, count: int, seed: int, lengths: list[Cost] | None = None
    ) -> dict[Cost, list[State]]:
        """Up to `count` states at each distance from a goal; by default at four, evenly spread."""
        at: dict[Cost, list[State]] = {}
        for state, distance in zip(self.states, self.walk_back(self.estimates)[0], strict=True):
            at.setdefault(distance, []).append(state)
        known = sorted(at.keys() - {0, inf}) or [0]
        spread = [known[min(len(known) * part // 7, len(known) - 1)] for part in (1, 2, 3, 4)]
        if absent := [length for length in lengths or [] if length not in at]:
            raise InputError(
                f"no state lies {absent[0]} from a goal; the farthest lies {known[-1]}"
            )
        chance = random.Random(seed)
        return {
            length: chance.sample(at[length], min(count, len(at[length])))
            for length in lengths or spread
        }


def _start_needs_no_estimate(heuristic: Heuristic, start: State) -> Heuristic:
    try:
        heuristic(start)
    except LookupError:  # a table of estimates that leaves the start out, as the book's does
        return lambda state: 0 if state == start else heuristic(state)
    return heuristic
