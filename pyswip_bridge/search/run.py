"""One search: an algorithm, an engine, a problem and limits."""

import sys
from itertools import pairwise
from math import inf
from typing import TypedDict

from pyswip_bridge.errors import InputError, LimitReached
from pyswip_bridge.language import _
from pyswip_bridge.search import python_engine
from pyswip_bridge.search.algorithms import ALGORITHMS, Algorithm, find_algorithm
from pyswip_bridge.search.limits import MAX_EXPANSIONS, TIMEOUT, Budget, collecting_rarely
from pyswip_bridge.search.metered import require_problem
from pyswip_bridge.search.problem import Answer, Answers, Problem
from pyswip_bridge.search.results import Result, Status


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

    def answers(self) -> Answers:
        if self.unsolvable:
            return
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
        try:
            for answer in self.answers():
                labels += self._labels(answer)
                found.append(answer)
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
            self._guarantee() if found else None,
            self.budget.seconds,
            self.problem,
            labels,
        )

    def _start(self) -> Answers:
        if self.engine == "python":
            return python_engine.answers(self.problem, self.algorithm, self.max_depth, self.budget)
        from pyswip_bridge.search.prolog_engine import PrologSearch  # slow to import

        return PrologSearch(self.problem, self.algorithm).answers(self.max_depth, self.budget)

    def _labels(self, answer: Answer) -> list[list[str | None]]:
        if not (move_label := self.problem.move_label):
            return []
        with self.budget.spending():
            return [[move_label(*arc) for arc in pairwise(answer.path)]]

    def _why_none(self) -> str:
        if self.unsolvable:
            return self.unsolvable
        with self.budget.spending():
            is_stuck = self.budget.expanded <= 1 and not any(
                True for _move in self.problem.successors(self.problem.start)
            )
        if is_stuck:
            return _(
                "the start, {start}, has no successors",
                start=self.problem.label(self.problem.start),
            )
        if self.max_depth is not None and self.max_depth < inf:
            return _(
                "none within depth {depth} (--max-depth); a deeper one may exist",
                depth=self.max_depth,
            )
        if self.budget.ruled_out and not self._is_safe():
            return _(
                "the heuristic rules out {state} with an infinite estimate, and no goal can be "
                "reached without such a state",
                state=self.problem.label(self.budget.ruled_out[0]),
            )
        return _("no goal can be reached from the start")

    def _is_safe(self) -> bool:
        is_admissible = self.problem.heuristic in (None, self.problem.admissible)
        return is_admissible or not self.algorithm.informed

    def _guarantee(self) -> str | None:
        return self.algorithm.promise if self._is_safe() else None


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
