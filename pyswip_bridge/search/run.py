"""One search: an algorithm, an engine, a problem and limits."""

from collections.abc import Callable
from typing import Any, TypedDict

from pyswip_bridge.errors import InputError, LimitReached
from pyswip_bridge.search import python_engine
from pyswip_bridge.search.algorithms import ALGORITHMS, Algorithm, find_algorithm
from pyswip_bridge.search.limits import MAX_EXPANSIONS, TIMEOUT, Budget, collecting_rarely
from pyswip_bridge.search.problem import Answer, Answers, Problem, State, unchanged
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
            raise InputError(f"the engine is python or prolog, not {engine!r}")
        require_problem(problem)
        self.problem = problem.twin if engine == "prolog" and problem.twin else problem
        self.algorithm = find_algorithm(algorithm)
        self.engine = engine
        self.max_depth = _depth_limit(self.algorithm, max_depth)
        self.budget = Budget(max_expansions, timeout)
        self.unsolvable = problem.unsolvable
        self.listing: Any = None  # a function or a Program, to run in place of the usual one
        self.from_term: Callable[[Any], State] = unchanged

    def answers(self) -> Answers:
        if self.unsolvable:
            return
        found = self._python_answers() if self.engine == "python" else self._prolog_answers()
        while True:
            with self.budget.spending(), python_engine.naming_faults(self.problem):
                answer = next(found, None)
            if answer is None:
                return
            yield answer

    @collecting_rarely()
    def result(self, wanted: int | str) -> Result:
        if wanted != "all" and not (isinstance(wanted, int) and wanted > 0):
            raise InputError(f"the number of answers is 1 or more, or 'all', not {wanted!r}")
        found: list[Answer] = []
        status: Status
        try:
            for answer in self.answers():
                found.append(answer)
                if len(found) == wanted:
                    break
            status, reason = ("solved", None) if found else ("no-solution", self._why_none())
        except LimitReached as limit:
            status, reason = "limit", str(limit)
        return Result(
            status,
            found,
            self.budget.expanded(),
            self.algorithm.name,
            self.engine,
            reason,
            self._guarantee() if found else None,
            self.budget.seconds,
            self.problem,
        )

    def _python_answers(self) -> Answers:
        listing = self.listing or self.algorithm.function
        return python_engine.answers(self.problem, listing, self.max_depth, self.budget)

    def _prolog_answers(self) -> Answers:
        # Imported late, so that the Python engine starts quickly.
        from pyswip_bridge.search import callback_rules, prolog_engine

        problem = self.problem
        listing = self.listing or prolog_engine.loaded_listing(self.algorithm)
        if not problem.prolog:
            with python_engine.naming_faults(problem):
                problem = callback_rules.with_callback_rules(problem, self.algorithm.informed)
        assert problem.prolog
        problem.prolog.load()  # before the clock starts
        self.from_term = problem.prolog.from_term
        return prolog_engine.answers(problem, self.algorithm, listing, self.max_depth, self.budget)

    def _why_none(self) -> str:
        if self.unsolvable:
            return self.unsolvable
        with self.budget.spending():
            is_stuck = self.budget.expanded() <= 1 and not any(
                True for _ in self.problem.successors(self.problem.start)
            )
        if is_stuck:
            return f"the start, {self.problem.text(self.problem.start)}, has no successors"
        if self.max_depth is not None and self.max_depth < float("inf"):
            return f"none within depth {self.max_depth} (--max-depth); a deeper one may exist"
        return "no goal can be reached from the start"

    def _guarantee(self) -> str | None:
        is_safe = self.problem.heuristic in (None, self.problem.admissible)
        return self.algorithm.promise if is_safe or not self.algorithm.informed else None


def require_problem(problem: object) -> None:
    if not isinstance(problem, Problem):
        raise InputError(f"{problem!r} is no Problem; make one with load_problem({problem!r})")
    with python_engine.naming_faults(problem):
        hash(problem.start)


def _depth_limit(algorithm: Algorithm, max_depth: int | None) -> float | None:
    if max_depth is None:
        return algorithm.max_depth
    if algorithm.max_depth is None:
        *others, last = (row.name for row in ALGORITHMS.values() if row.max_depth is not None)
        raise InputError(
            f"{algorithm.name} takes no depth limit (--max-depth); "
            f"{', '.join(others)} and {last} do"
        )
    if max_depth < 0:
        raise InputError(f"the depth limit cannot be negative: {max_depth}")
    return max_depth
