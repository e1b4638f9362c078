"""Every state that can be reached from a problem's start, and its true distance to a goal."""

import random
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import compress
from math import inf
from time import monotonic
from typing import Any, NamedTuple

from pyswip_bridge.errors import InputError, LimitReached
from pyswip_bridge.language import _
from pyswip_bridge.readers.prolog.heuristic import PrologHeuristic
from pyswip_bridge.readers.prolog.queried import Queried
from pyswip_bridge.readers.prolog.reached import Reached
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.matching import same_cost
from pyswip_bridge.search.metered import Metered, require_problem
from pyswip_bridge.search.problem import Cost, Problem, State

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
            raise InputError(_("audit takes one statement of a problem at a time"))
        if why := problem.unsolvable:
            raise InputError(_("there are no distances to audit: {reason}", reason=why))
        self.problem = problem
        self.states: Sequence[State] = []
        self.arcs_into: list[list[tuple[int, Cost]]] = [[]]
        self.goals: list[int] = []
        self.estimates: list[Cost] = []
        self.reason = None
        try:
            with budget.spending():
                if rules := Queried.behind(problem):
                    self._explore_in_prolog(rules, budget)
                else:
                    self._explore(budget)
        except LimitReached as limit:
            self.reason = str(limit)
            if len(self.states) > len(self.estimates):
                self.states = self.states[: len(self.estimates)]
        if self.reason is None and not self.goals:
            raise InputError(
                _("there are no distances to audit: no goal can be reached from the start")
            )

    def _explore(self, budget: Budget) -> None:
        space = Metered(self.problem, budget)
        states = self.states = [self.problem.start]
        arcs_into, successors = self.arcs_into, space.successors
        if is_the_books := _is_the_books(self.problem):  # its moves are quick and need no checks
            successors = self.problem.successors
        into = {states[0]: arcs_into[0]}
        estimates_of = estimator(self.problem)
        unused: list[tuple[int, Cost]] = []
        while numbers := self._next_batch(len(states), budget):
            batch = states[numbers.start : numbers.stop]
            goals = [*compress(numbers, map(space.is_goal, batch))]
            self.estimates += estimates_of(batch)
            self.goals += goals
            budget.expanded += len(batch) if is_the_books else 0
            for number, state in enumerate(batch, numbers.start):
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

    def _explore_in_prolog(self, rules: Queried, budget: Budget) -> None:
        reached = self.states = Reached(rules, self.problem.start)
        problem, arcs_into = self.problem, self.arcs_into
        estimates_of = estimator(problem)
        is_the_files = problem.heuristic == rules.heuristic
        while batch := self._next_batch(reached.known, budget):
            estimates: list[Cost] = [0] * len(batch)
            if problem.heuristic and not is_the_files:  # only this needs the states brought over
                estimates = estimates_of(reached.states(batch))
            found = reached.expand(batch, estimating=is_the_files)
            budget.expanded += len(batch)
            self.estimates += found.estimates or estimates
            self.goals += found.goals
            arcs_into += ([] for _new in range(len(arcs_into), reached.known))
            for source, target, cost in found.arcs:
                arcs_into[target].append((source, cost))

    def _next_batch(self, known: int, budget: Budget) -> range:
        """The numbers of the states to expand next, of those that are known."""
        waiting = range(len(self.estimates), known)
        if waiting and budget.expanded >= budget.max_expansions:
            raise budget.out_of_expansions()
        if waiting and monotonic() > budget.deadline:
            raise budget.out_of_time()
        return waiting[: min(_BATCH, budget.max_expansions - budget.expanded)]

    def estimates_by(self, problem: Problem, timeout: float | None) -> list[Cost]:
        """What the same problem, under another heuristic, estimates for these states."""
        found: list[Cost] = []
        with (budget := Budget(None, timeout)).spending():
            estimates_of = estimator(problem)
            for first in range(0, len(self.states), _BATCH):
                if monotonic() > budget.deadline:
                    raise budget.out_of_time()
                found += estimates_of(self.states[first : first + _BATCH])
        return found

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
                        h[source] > cost + h_here
                        and not drop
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
        at: dict[Cost, list[int]] = {}
        for number, distance in enumerate(self.walk_back(self.estimates)[0]):
            at.setdefault(distance, []).append(number)
        known = sorted(at.keys() - {0, inf}) or [0]
        spread = [known[min(len(known) * part // 7, len(known) - 1)] for part in (1, 2, 3, 4)]
        if absent := [length for length in lengths or [] if length not in at]:
            raise InputError(
                _(
                    "no state lies {length} from a goal; the farthest lies {farthest}",
                    length=absent[0],
                    farthest=known[-1],
                )
            )
        chance = random.Random(seed)
        return {
            length: [self.states[n] for n in chance.sample(at[length], min(count, len(at[length])))]
            for length in lengths or spread
        }


def _is_the_books(problem: Problem) -> bool:
    return str(getattr(problem.successors, "__module__", "")).startswith("pyswip_bridge.native.")


def estimator(problem: Problem) -> Callable[[Sequence[State]], list[Cost]]:
    """Gives the estimates of a batch of states."""
    if isinstance(problem.heuristic, PrologHeuristic):
        return problem.heuristic.of_each
    if (rules := Queried.behind(problem)) and problem.heuristic == rules.heuristic:
        return rules.estimates
    heuristic = Metered(problem, Budget(None, None)).heuristic
    try:
        heuristic(problem.start)
    except LookupError:  # a table of estimates that leaves the start out, as the book's does
        return lambda states: [0 if each == problem.start else heuristic(each) for each in states]
    return lambda states: [*map(heuristic, states)]
