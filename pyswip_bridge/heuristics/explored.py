"""Every state that can be reached from a problem's start, and the estimates of those states."""

from collections.abc import Callable
from functools import cached_property

from pyswip_bridge.errors import InputError, LimitReached
from pyswip_bridge.heuristics.distances import true_distances
from pyswip_bridge.language import _
from pyswip_bridge.readers.prolog.heuristic import PrologHeuristic
from pyswip_bridge.readers.prolog.queried import Queried
from pyswip_bridge.readers.prolog.walk import PrologWalk, walk_of
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.metered import Metered, require_problem
from pyswip_bridge.search.problem import Cost, Problem
from pyswip_bridge.search.walk import BATCH


class Explored:
    """`reason` names the limit that ended the walk, if one did."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        require_problem(problem)
        if problem.for_engine("prolog") is not problem:
            raise InputError(_("audit takes one statement of a problem at a time"))
        if why := problem.unsolvable:
            raise InputError(_("there are no distances to audit: {reason}", reason=why))
        self.problem = problem
        self.graph = walk_of(problem, budget)
        self.estimates: list[Cost] = []  # they keep pace with the walk, which a limit may end
        self.reason = None
        try:
            with budget.spending():
                estimates_of = self._estimator(problem)
                while waiting := range(len(self.estimates), len(self.graph.states)):
                    batch = waiting[: max(1, min(BATCH, budget.max_expansions - waiting.start))]
                    self.graph.extend(batch.stop)
                    self.estimates += estimates_of(batch)
        except LimitReached as limit:
            self.reason = str(limit)
        if self.reason is None and not self.graph.goals:
            raise InputError(
                _("there are no distances to audit: no goal can be reached from the start")
            )

    @cached_property
    def distances(self) -> list[Cost]:
        return true_distances(self.graph)

    def estimates_by(self, problem: Problem, timeout: float | None) -> list[Cost]:
        """What the same problem, under another heuristic, estimates for these states."""
        found: list[Cost] = []
        with (budget := Budget(None, timeout)).spending():
            estimates_of = self._estimator(problem)
            while waiting := range(len(found), len(self.estimates)):
                budget.check_time()
                found += estimates_of(waiting[:BATCH])
        return found

    def _estimator(self, problem: Problem) -> Callable[[range], list[Cost]]:
        """A function that gives the estimates of the states with the given numbers."""
        heuristic, states = problem.heuristic, self.graph.states
        if heuristic is None:
            return lambda numbers: [0] * len(numbers)
        if isinstance(heuristic, PrologHeuristic):
            return lambda numbers: heuristic.of_each(states[numbers.start : numbers.stop])
        if (rules := Queried.behind(problem)) and heuristic == rules.heuristic:
            if problem is self.problem and isinstance(self.graph, PrologWalk):
                return self.graph.estimates  # the states need not be brought over
            return lambda numbers: rules.estimates(states[numbers.start : numbers.stop])
        checked = Metered(problem, Budget(None, None)).heuristic
        try:
            at_start = checked(problem.start)
        except LookupError:  # a table of estimates may leave the start out, as the book's does
            at_start = 0

        def estimates(numbers: range) -> list[Cost]:
            batch = enumerate(states[numbers.start : numbers.stop], numbers.start)
            return [checked(state) if number else at_start for number, state in batch]

        return estimates
