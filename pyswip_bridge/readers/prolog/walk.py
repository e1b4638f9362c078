"""A walk that runs in a problem's own Prolog, where the states stay."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.readers.prolog.queried import Queried
from pyswip_bridge.search.limits import Budget, seconds_left
from pyswip_bridge.search.problem import Cost, Problem, PrologRules, State
from pyswip_bridge.search.states import as_state
from pyswip_bridge.search.walk import ProblemWalk, Walk

Query = Callable[[Term], Any]  # calls a goal with one more argument, and gives that argument

_STATES_IN_A_QUERY = 5000
_NEAREST_STATES = 200  # are read again and again, and cost about as much as a few queries do
_walk_numbers = itertools.count()
_in_use: WeakValueDictionary[int, "_States"] = WeakValueDictionary()


def walk_of(problem: Problem, budget: Budget | None = None, *, past_goals: bool = True) -> Walk:
    """A walk of any problem, in the language that its rules are written in."""
    if problem.prolog and Queried.behind(problem):
        return PrologWalk(problem.prolog(), problem.start, budget, past_goals=past_goals)
    return ProblemWalk(problem, budget, past_goals=past_goals)


class PrologWalk(Walk):
    """`query` is for rules that must run under limits of their own, as a student's do."""

    def __init__(
        self,
        rules: PrologRules,
        start: State,
        budget: Budget | None = None,
        *,
        past_goals: bool = True,
        query: Query | None = None,
    ) -> None:
        self._rules, self._past_goals = rules, past_goals
        self._query = query or self._plain_query
        self._module = rules.program.attach(Path(__file__).with_suffix(".pl"))
        self._number = next(_walk_numbers)
        self._states = _in_use[self._number] = _States(self._fetch)
        super().__init__(self._states, budget)
        self._ask("begin", self._number, start, [*_in_use])

    def estimates(self, numbers: range) -> list[Cost]:
        """What the rules' own heuristic gives for these states."""
        return list(self._ask("estimates", self._span(numbers), self._rules.estimate))

    def _expand(self, numbers: range) -> None:
        rules = Term("rules", self._rules.move, self._rules.goal, int(self._past_goals))
        found = self._ask("expand", self._span(numbers), len(self.states), rules)
        self._states.known, goals, sources, targets, costs = found
        self.goals.update(goals)
        self.arcs += ([] for _number in numbers)
        for source, target, cost in zip(sources, targets, costs, strict=True):
            self.arcs[source].append((target, cost))

    def _fetch(self, numbers: range) -> list[State]:
        return [*map(as_state, self._ask("states", self._span(numbers)))]

    def _span(self, numbers: range) -> Term:
        return Term("span", self._number, numbers.start, numbers.stop - 1)

    def _ask(self, name: str, *arguments: Any) -> Any:
        return self._query(Term(":", self._module, Term(name, *arguments)))

    def _plain_query(self, goal: Term) -> Any:
        (found,) = self._rules.program.all(
            "once(call(Goal, Found))", Goal=goal, timeout=seconds_left()
        )
        return found["Found"]


class _States(Sequence[State]):
    """Bringing a state over to Python costs more than expanding it, so each comes on demand."""

    def __init__(self, fetch: Callable[[range], list[State]]) -> None:
        self._fetch = fetch
        self._fetched: list[State] = []
        self.known = 1

    def __len__(self) -> int:
        return self.known

    def __getitem__(self, place: Any) -> Any:
        numbers = range(self.known)[place]
        if isinstance(numbers, range):
            return self._first(numbers.stop)[place]
        if numbers < len(self._fetched):
            return self._fetched[numbers]
        if numbers < _NEAREST_STATES:
            return self._first(min(self.known, _NEAREST_STATES))[numbers]
        return self._fetch(range(numbers, numbers + 1))[0]

    def __iter__(self) -> Iterator[State]:
        return iter(self._first(self.known))

    def _first(self, count: int) -> list[State]:
        """All the states that have been brought over, which are at least that many."""
        while missing := range(len(self._fetched), count):
            self._fetched += self._fetch(missing[:_STATES_IN_A_QUERY])
        return self._fetched
