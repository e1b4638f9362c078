"""cross_check: a Python function against a Prolog goal."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.language import _, plural
from pyswip_bridge.verify.port_report import findings, outcome_text, report
from pyswip_bridge.verify.port_runs import Case, Options, Outcome, OutOfTime, Port


class CrossCheckError(AssertionError):
    """The check did not pass. `case` is the input on which it failed, if there was one."""

    case: Case | None = None


def cross_check(
    function: Callable[..., Any],
    program: Program,
    goal: str,
    inputs: Any,
    *,
    convert: Callable[[Any], Any] | None = None,
    same_errors: bool = False,
    any_order: bool = False,
    first_only: bool = False,
    tolerance: float = Options.tolerance,
    timeout: float = Options.timeout,
    max_answers: int = Options.max_answers,
    examples: int = 100,
) -> int:
    """Raise an AssertionError unless the two agree on every case; return how many were tried.

    `inputs` is a list of cases, such as {"A": 1, "B": 2}, or a Hypothesis strategy of them.
    The function gets a case's values in the goal's order. It returns the remaining variable's
    value (a tuple for several, a bool for none), or None for no answer, or yields many.
    `convert` turns each of its answers into what Prolog should give. With `same_errors`,
    a case on which both sides raise counts as agreement.
    """
    __tracebackhide__ = True
    if isinstance(inputs, Mapping):
        raise TypeError(_("inputs is a list of cases; put this one case in a list"))
    options = Options(
        convert=convert,
        same_errors=same_errors,
        any_order=any_order,
        first_only=first_only,
        tolerance=tolerance,
        timeout=timeout,
        max_answers=max_answers,
    )
    is_listed = isinstance(inputs, Iterable)
    check = _Check(Port(function, program, goal, options), is_listed=is_listed)
    failure = check.first_failure(inputs) if is_listed else check.smallest_failure(inputs, examples)
    if failure := failure or check.nothing_compared():
        raise failure
    return check.case_count


class _Check:
    """Tries cases, and keeps count of them."""

    def __init__(self, port: Port, *, is_listed: bool) -> None:
        self._port, self._is_listed = port, is_listed
        self.case_count = 0
        self._has_compared_an_answer = False
        self._has_timed_out = False
        self._latest: tuple[Case, Outcome] | None = None  # a case, and what Prolog did with it

    def first_failure(self, cases: Iterable[Case]) -> CrossCheckError | None:
        return next(filter(None, map(self._failure, cases)), None)

    def smallest_failure(self, strategy: Any, examples: int) -> CrossCheckError | None:
        import hypothesis  # an optional extra
        from hypothesis.errors import NoSuchExample, Unsatisfiable

        failures: list[CrossCheckError] = []

        def fails(case: Case) -> bool:
            if failure := self._failure(case):
                failures.append(failure)
            if self._has_timed_out:
                raise OutOfTime  # shrinking would wait that long again and again
            return failure is not None

        settings = hypothesis.settings(
            max_examples=examples, derandomize=True, database=None, deadline=None
        )
        with suppress(NoSuchExample, Unsatisfiable, OutOfTime):
            hypothesis.find(strategy, fails, settings=settings)
        return failures[-1] if failures else None  # Hypothesis runs the smallest case last

    def nothing_compared(self) -> CrossCheckError | None:
        """The failure of a check that a function which does nothing would pass, if this is one."""
        if self._latest is None:
            return CrossCheckError(_("there were no cases, so nothing was checked"))
        if self._has_compared_an_answer:
            return None
        case, outcome = self._latest
        return CrossCheckError(
            plural(
                "{goal} had no answer, in Prolog or in Python, on the {count:,} case that was "
                "tried, so nothing was compared. Add cases that have an answer.\n"
                "  The last was {case}: {outcome}",
                "{goal} had no answer, in Prolog or in Python, on any of the {count:,} cases that "
                "were tried, so nothing was compared. Add cases that have an answer.\n"
                "  The last was {case}: {outcome}",
                self.case_count,
                goal=self._port.goal,
                case=f"{case!r:.300}",
                outcome=outcome_text(outcome),
            )
        )

    def _failure(self, case: Case) -> CrossCheckError | None:
        prolog, python = self._port.run(case)
        self.case_count += 1
        self._latest = case, prolog
        self._has_timed_out |= prolog.timed_out or python.timed_out
        self._has_compared_an_answer |= self._is_an_answer(case, prolog)
        if not (found := findings(prolog, python, self._port.options)):
            return None
        failure = CrossCheckError(report(self._port, case, prolog, python, found))
        failure.case, failure.__cause__ = case, prolog.error or python.error
        return failure

    def _is_an_answer(self, case: Case, outcome: Outcome) -> bool:
        """Whether the case tests anything.

        A false or an error counts only in a list, whose author chose the case for it.
        """
        if outcome.error:
            return self._is_listed
        if self._port.outputs(case):
            return bool(outcome.answers)
        return self._is_listed or outcome.answers != [False]
