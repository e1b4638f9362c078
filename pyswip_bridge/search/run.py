"""One search: an algorithm, an engine, a problem and limits."""

import sys
from collections.abc import Generator
from contextlib import closing
from itertools import pairwise
from typing import TypedDict

from pyswip_bridge.errors import InputError, LimitReached
from pyswip_bridge.language import _
from pyswip_bridge.search import claims, python_engine
from pyswip_bridge.search.algorithms import ALGORITHMS, Algorithm, find_algorithm
from pyswip_bridge.search.limits import MAX_EXPANSIONS, TIMEOUT, Budget, collecting_rarely
from pyswip_bridge.search.metered import require_problem
from pyswip_bridge.search.problem import Answer, Answers, Problem, State
from pyswip_bridge.search.results import Result, Status
from pyswip_bridge.search.routes import Routes, place_reached


class Limits(TypedDict, total=False):
    max_depth: int | None
    max_expansions: int | None
    timeout: float | None


class Run:
    def __init__(
        self,
        problem: Problem,
        algorithm: str | Algorithm,
        engine: str,
        *,
        max_depth: int | None = None,
        max_expansions: int | None = MAX_EXPANSIONS,
        timeout: float | None = TIMEOUT,
    ) -> None:
        if engine not in ("python", "prolog"):
            raise InputError(_("the engine is python or prolog, not {engine}", engine=repr(engine)))
        require_problem(problem)
        self.problem = problem.for_engine(engine)
        self.algorithm = find_algorithm(algorithm)
        self.engine = engine
        self.max_depth = _depth_limit(self.algorithm, max_depth)
        self.budget = Budget(max_expansions, timeout)
        self.unsolvable = problem.unsolvable
        self._stated = self.problem  # which `problem` gives way to, if routes are searched
        self._routes: Routes | None = None

    def answers(self) -> Answers:
        """The answers in order. A file's own search, if there is one, has accepted each."""
        if self.unsolvable:
            return
        playback, given = self._stated.playback, []
        if playback is None:
            yield from self._found()
            return
        with closing(self._found()) as found:
            for answer in found:
                with self.budget.spending():
                    is_accepted = playback.accepts(answer.path)
                if not is_accepted:
                    self._routes = Routes(self._stated, playback, answer.path)
                    break
                given.append(answer.path)
                yield answer
        if self._routes:
            yield from self._accepted_routes(self._routes, given)
        elif not given:
            with self.budget.spending():
                claims.refuse_if_moves_were_missed(self._stated)

    def _accepted_routes(self, routes: Routes, given: list[list[State]]) -> Answers:
        """The answers of a fresh search, less the paths that have been given already."""
        self.problem, self.budget.expanded = routes.problem, 0
        has_answer = bool(given)
        for steps, cost in self._found():
            has_answer = True
            if (path := [*map(place_reached, steps)]) not in given:
                yield Answer(path, cost)
        if not has_answer:
            raise routes.refusal()

    def _found(self) -> Generator[Answer, None, None]:
        found = self._start()  # loading is not on the clock
        while True:
            with self.budget.spending():
                answer = next(found, None)
            if answer is None:
                return
            yield answer

    @collecting_rarely()
    def result(self, wanted: int | str) -> Result:
        most = count_of(wanted)
        found: list[Answer] = []
        labels: list[list[str | None]] = []
        status: Status
        guarantee, has_another_cost = None, False
        try:
            for answer in self.answers():
                labels += self._labels(answer)
                found.append(answer)
                if len(found) == 1:
                    with self.budget.spending():
                        has_another_cost = claims.has_another_cost(self._stated, answer)
                    guarantee = None if has_another_cost else self._guarantee()
                if len(found) == most:
                    break
            status, reason = ("solved", None) if found else ("no-solution", self._why_none())
        except LimitReached as limit:
            status, reason = "limit", str(limit)
        return Result(
            status,
            found,
            self.budget.expanded,
            self.algorithm.name,
            self.engine,
            reason,
            guarantee,
            self.budget.seconds,
            self._stated,
            labels,
            has_rejections=self._routes is not None,
            has_another_cost=has_another_cost,
        )

    def _start(self) -> Answers:
        if self.engine == "python":
            return python_engine.answers(self.problem, self.algorithm, self.max_depth, self.budget)
        from pyswip_bridge.search.prolog_engine import PrologSearch  # slow to import

        return PrologSearch(self.problem, self.algorithm).answers(self.max_depth, self.budget)

    def _labels(self, answer: Answer) -> list[list[str | None]]:
        if not (move_label := self._stated.move_label):
            return []
        with self.budget.spending():
            return [[move_label(*arc) for arc in pairwise(answer.path)]]

    def _why_none(self) -> str:
        if self.unsolvable:
            return self.unsolvable
        with self.budget.spending():
            return claims.why_no_solution(self.problem, self.algorithm, self.max_depth, self.budget)

    def _guarantee(self) -> str | None:
        """What may be claimed for the first answer, if anything.

        Routes have no cycles, and a file's own search may accept a shorter path with one.
        """
        with self.budget.spending():
            return None if self._routes else claims.guarantee_of(self.problem, self.algorithm)


def count_of(answers: int | str) -> int:
    if answers == "all":
        return sys.maxsize
    if not (isinstance(answers, int) and answers > 0):
        raise InputError(
            _("the number of answers is 1 or more, or 'all', not {answers}", answers=repr(answers))
        )
    return answers


def _depth_limit(algorithm: Algorithm, max_depth: int | None) -> float | None:
    if max_depth is None:
        return algorithm.max_depth
    if algorithm.max_depth is None:
        *others, last = (row.name for row in ALGORITHMS.values() if row.max_depth is not None)
        raise InputError(
            _(
                "{algorithm} takes no depth limit (--max-depth); {others} and {last} do",
                algorithm=algorithm.name,
                others=", ".join(others),
                last=last,
            )
        )
    if max_depth < 0:
        raise InputError(_("the depth limit cannot be negative: {depth}", depth=max_depth))
    return max_depth
