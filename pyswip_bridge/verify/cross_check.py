"""cross_check: a Python function against a Prolog goal."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, fields
from itertools import islice
from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.bridge.terms import Term, prolog_text
from pyswip_bridge.errors import PrologError, PrologTimeoutError
from pyswip_bridge.search import alarm
from pyswip_bridge.verify.difference import first_difference, shortened

Case = Mapping[str, Any]


class CrossCheckError(AssertionError):
    """The check did not pass. `case` is the input on which it failed, if there was one."""

    case: Case | None = None


class _OutOfTime(BaseException):
    """Not an Exception, so that the function under test does not swallow it."""


@dataclass(frozen=True)
class _Options:
    any_order: bool = False
    first_only: bool = False
    tolerance: float = 0
    timeout: float = 10
    max_answers: int = 100_000


def cross_check(
    function: Callable[..., Any],
    program: Program,
    goal: str,
    inputs: Any,
    *,
    any_order: bool = _Options.any_order,
    first_only: bool = _Options.first_only,
    tolerance: float = _Options.tolerance,
    timeout: float = _Options.timeout,
    max_answers: int = _Options.max_answers,
    examples: int = 100,
) -> int:
    """Raise an AssertionError unless the two agree on every case; return how many were tried.

    `inputs` is a list of cases, such as {"A": 1, "B": 2}, or a Hypothesis strategy of them.
    The function gets a case's values in the goal's order. It returns the remaining variable's
    value (a tuple for several, a bool for none), or None for no answer, or yields many.
    """
    __tracebackhide__ = True
    options = _Options(any_order, first_only, tolerance, timeout, max_answers)
    check = _Check(function, program, goal, options)
    if isinstance(inputs, Mapping):
        raise TypeError("inputs is a list of cases; put this one case in a list")
    if isinstance(inputs, Iterable):
        failure = next(filter(None, map(check.failure, inputs)), None)
    else:
        failure = _smallest_failure(check, inputs, examples)
    if failure:
        raise failure
    if not check.count:
        raise CrossCheckError("there were no cases, so nothing was checked")
    return check.count


def _smallest_failure(check: "_Check", strategy: Any, examples: int) -> CrossCheckError | None:
    import hypothesis  # an optional extra
    from hypothesis.errors import NoSuchExample, Unsatisfiable

    failures: list[CrossCheckError] = []

    def fails(case: Case) -> bool:
        if failure := check.failure(case):
            failures.append(failure)
            if isinstance(failure.__cause__, (_OutOfTime, PrologTimeoutError)):
                raise _OutOfTime  # shrinking would wait that long again and again
        return failure is not None

    settings = hypothesis.settings(
        max_examples=examples, derandomize=True, database=None, deadline=None
    )
    with suppress(NoSuchExample, Unsatisfiable, _OutOfTime):
        hypothesis.find(strategy, fails, settings=settings)
    return failures[-1] if failures else None  # Hypothesis runs the smallest case last


class _Check:
    def __init__(
        self, function: Callable[..., Any], program: Program, goal: str, options: _Options
    ) -> None:
        self.function, self.program, self.goal, self.options = function, program, goal, options
        (found,) = program.all("term_variables(Goal, All)", Goal=program.parse(goal))
        self.variables = [each.name for each in found["All"] if not each.name.startswith("_")]
        self.most = 1 if options.first_only else options.max_answers + 1
        self.count = 0

    def failure(self, case: Case) -> CrossCheckError | None:
        if not (isinstance(case, Mapping) and set(case) <= set(self.variables)):
            raise TypeError(f"a case gives values to some of {self.variables}, unlike {case!r}")
        self.count += 1
        outputs = [name for name in self.variables if name not in case]
        sides: list[Any] = []
        for answers in (self._prolog_answers, self._python_answers):
            try:
                sides.append(answers(case, outputs))
            except (Exception, SystemExit, _OutOfTime) as error:
                sides.append(error)
        errors = [side for side in sides if isinstance(side, BaseException)]
        finding = "a side gave no result" if errors else self._mismatch(*sides)
        if not finding:
            return None
        failure = CrossCheckError(self._report(case, sides, finding))
        failure.case, failure.__cause__ = case, errors[0] if errors else None
        return failure

    def _prolog_answers(self, case: Case, outputs: list[str]) -> list[Any]:
        with self.program.query(self.goal, timeout=self.options.timeout, **case) as answers:
            found = list(islice(answers, self.most if outputs else 1))
        if not outputs:
            return [bool(found)]
        return [tuple(each.values()) if outputs[1:] else each[outputs[0]] for each in found]

    def _python_answers(self, case: Case, outputs: list[str]) -> list[Any]:
        deadline = time.monotonic() + self.options.timeout

        def look_at_clock() -> None:
            if time.monotonic() > deadline:
                raise _OutOfTime("Time limit exceeded")

        # The function may change its arguments, and the report needs them as they were.
        arguments = deepcopy([case[name] for name in self.variables if name in case])
        with alarm.every(0.05, look_at_clock):
            result = self.function(*arguments)
            if isinstance(result, Iterator):
                found = list(islice(result, self.most if outputs else 1))
                result = bool(found) and found[0] is not False
            else:
                found = [] if result is None else [result]
        look_at_clock()
        return found if outputs else [result]

    def _mismatch(self, prolog: list[Any], python: list[Any]) -> str | None:
        options = self.options
        if max(len(prolog), len(python)) > options.max_answers:
            return f"more than {options.max_answers:,} answers; pass first_only or max_answers"
        if options.any_order:
            prolog, python = _unmatched(prolog, python, options.tolerance)
            if prolog or python:
                return f"only in Prolog: {shortened(prolog)}; only in Python: {shortened(python)}"
        for count, pair in enumerate(zip(prolog, python, strict=False), 1):
            if found := first_difference(*pair, options.tolerance):
                place = f"answer {count}{found.place and ', at ' + found.place}"
                return f"first difference in {place}: Prolog has {found.left}, Python {found.right}"
        if len(prolog) != len(python):
            return f"the number of answers is {len(prolog)} in Prolog, {len(python)} in Python"
        return None

    def _report(self, case: Case, sides: list[Any], finding: str) -> str:
        name = getattr(self.function, "__name__", "")
        name = name if name.isidentifier() else "function"
        prolog, python = map(_outcome_text, sides)
        values = ", ".join(f"{key!r}: {_python_text(value)}" for key, value in case.items())
        options = "".join(
            f", {each.name}={getattr(self.options, each.name)!r}"
            for each in fields(self.options)
            if getattr(self.options, each.name) != each.default
        )
        return (
            f"{name} does not match {self.goal}\n"
            f"  input:  {', '.join(f'{key} = {shortened(value)}' for key, value in case.items())}\n"
            f"  Prolog: {prolog}\n  Python: {python}\n  {finding}\n"
            f"To reproduce:\n"
            f"  cross_check({name}, program, {self.goal!r}, inputs=[{{{values}}}]{options})"
        )


def _unmatched(ours: list[Any], theirs: list[Any], tolerance: float) -> tuple[list[Any], list[Any]]:
    """Sorting by text puts partners side by side, so that most are found at the first try."""
    left_over, remaining = [], sorted(theirs, key=shortened, reverse=True)
    for answer in sorted(ours, key=shortened):
        for place in reversed(range(len(remaining))):
            if not first_difference(answer, remaining[place], tolerance):
                del remaining[place]
                break
        else:
            left_over.append(answer)
            if len(left_over) > 20:  # plenty to show
                break
    return left_over, remaining[::-1]


def _outcome_text(side: Any) -> str:
    if isinstance(side, (PrologError, _OutOfTime)):
        return f"stopped: {side}"
    if isinstance(side, BaseException):
        return f"raised {type(side).__name__}: {side}"
    return " ; ".join(map(shortened, side[:10])) + " ; ..." * (len(side) > 10) or "no answer"


def _python_text(value: Any) -> str:
    if isinstance(value, Term):
        return f"Term({', '.join(map(_python_text, [value.name, *value.args]))})"
    if isinstance(value, (list, tuple)):
        items = ", ".join(map(_python_text, value))
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if type(value) is int:
        return prolog_text(value)  # in hex, past the digits that Python prints
    return f"float('{value}')" if repr(value) in ("inf", "-inf", "nan") else repr(value)
