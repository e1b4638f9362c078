"""Runs a Prolog listing on a problem's Prolog rules."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.callbacks import Function
from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import PrologError
from pyswip_bridge.search.algorithms import Algorithm
from pyswip_bridge.search.callback_rules import CallbackRules
from pyswip_bridge.search.costs import path_costs
from pyswip_bridge.search.limits import Budget, seconds_left
from pyswip_bridge.search.problem import Answer, Answers, Move, Problem, State

DRIVER = Path(__file__).with_name("driver.pl")
_FIRST_RUN = 16  # moves; most states have fewer, and so need one query
_GROWTH = 8  # each run repeats the one before, which is then a small part of it


class PrologSearch:
    """Making one loads the rules and the listing, or `text` in its place."""

    def __init__(self, problem: Problem, algorithm: Algorithm, text: str | None = None) -> None:
        self._problem, self._algorithm = problem, algorithm
        self.from_term: Callable[[Any], State]
        costs = partial(path_costs, problem, may_be_endless=not algorithm.takes_costs)
        if problem.prolog:
            self._rules, self.from_term = problem.prolog(), problem.from_term
            self._start = problem.to_term(problem.start)
            self._cost_of = costs(self._moves)
        else:
            callbacks = CallbackRules(problem, algorithm.informed)
            self._rules, self.from_term = callbacks.load(), callbacks.states.__getitem__
            self._start = 0
            self._cost_of = costs(callbacks.python.moves, callbacks.python.only_cost)
        self._program = self._rules.program
        self._driver = self._program.attach(DRIVER)
        self._listing = self._program.attach(algorithm.prolog_file, text, base=self._driver)

    def answers(self, max_depth: float | None, budget: Budget, setup: Any = "true") -> Answers:
        """The listing's answers, on demand. `setup` is a goal of the listing's, to run first."""
        _, move, goal, estimate = self._rules

        def note(expanded: int, ruled_out: list[Any]) -> None:
            budget.expanded, budget.ruled_out = expanded, [*map(self.from_term, ruled_out)]

        report = Function(note, is_test=True)
        query = self._program.query(
            f"Listing:(Setup, run(Listing:({self._algorithm.goal}), Rules, Most, Report))",
            Listing=self._listing,
            Setup=setup,
            Rules=Term("rules", move, goal, estimate or "none"),
            Most=budget.max_expansions,
            Report=report.closure,
            Start=self._start,
            timeout=budget.timeout,
            **({} if max_depth is None else {"MaxDepth": max_depth}),
        )
        try:
            with query:
                for found in query:
                    terms = self._algorithm.start_first(found.get("Path") or found["Reversed"])
                    path = [*map(self.from_term, terms)]
                    yield Answer(path, self._cost_of(path))
        except PrologError as error:
            if error.term == "too_many_expansions":
                raise budget.out_of_expansions() from None
            raise

    def _moves(self, state: State) -> Iterator[Move]:
        """A state's moves. They may be endless, so they are asked for in ever longer runs."""
        given, most = 0, _FIRST_RUN
        while True:
            (found,) = self._program.all(
                "Driver:moves(Move, State, Most, Moves)",
                Driver=self._driver,
                Move=self._rules.move,
                State=self._problem.to_term(state),
                Most=most,
                timeout=seconds_left(),
            )
            yield from ((self.from_term(term), cost) for term, cost in found["Moves"][given:])
            if len(found["Moves"]) < most:
                return
            given, most = most, _GROWTH * most
