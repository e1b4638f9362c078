"""cross_check: a Python function against a Prolog goal."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, fields
from itertools import islice
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.bridge.terms import Term, Var, prolog_text, with_leaves
from pyswip_bridge.errors import PrologError, PrologTimeoutError
from pyswip_bridge.language import _, later, plural
from pyswip_bridge.search import alarm
from pyswip_bridge.verify.difference import Difference, first_difference, shortened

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
        raise TypeError(_("inputs is a list of cases; put this one case in a list"))
    if isinstance(inputs, Iterable):
        failure = next(filter(None, map(check.failure, inputs)), None)
    else:
        failure = _smallest_failure(check, inputs, examples)
    if failure:
        raise failure
    if not check.count:
        raise CrossCheckError(_("there were no cases, so nothing was checked"))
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
        parsed = program.parse(goal)
        (found,) = program.all("term_variables(Goal, All)", Goal=parsed)
        self.variables = [each.name for each in found["All"] if not each.name.startswith("_")]
        # Renamed, so that they share nothing with a variable in a case.
        self._fresh = {each: Var() for each in found["All"]}
        self._call = with_leaves(parsed, lambda leaf: self._fresh.get(leaf, leaf))
        self._module = program.attach(Path(__file__).with_suffix(".pl"))
        self.most = 1 if options.first_only else options.max_answers + 1
        self.count = 0

    def failure(self, case: Case) -> CrossCheckError | None:
        if not (isinstance(case, Mapping) and set(case) <= set(self.variables)):
            raise TypeError(
                _(
                    "a case gives values to some of {names}, unlike {case}",
                    names=self.variables,
                    case=repr(case),
                )
            )
        self.count += 1
        outputs = [name for name in self.variables if name not in case]
        sides: list[Any] = []
        for answers in (self._prolog_answers, self._python_answers):
            try:
                sides.append(answers(case, outputs))
            except (Exception, SystemExit, _OutOfTime) as error:
                sides.append(error)
        errors = [side for side in sides if isinstance(side, BaseException)]
        finding = _("a side gave no result") if errors else self._mismatch(*sides)
        if not finding:
            return None
        failure = CrossCheckError(self._report(case, sides, finding))
        failure.case, failure.__cause__ = case, errors[0] if errors else None
        return failure

    def _prolog_answers(self, case: Case, outputs: list[str]) -> list[Any]:
        wanted = [self._fresh[Var(name)] for name in outputs]
        with self.program.query(
            "Module:answer(Goal, Variables, Values, Truth), Found = Wanted",
            Module=self._module,
            Goal=Term(":", self.program.module, self._call),
            Variables=[self._fresh[Var(name)] for name in case],
            Values=[*case.values()],
            Wanted=wanted,
            timeout=self.options.timeout,
        ) as answers:
            if outputs:
                return [*map(_value_of, islice(answers, self.most))]
            truth: bool | str = False
            for answer in answers:
                if answer["Truth"] == "true":
                    return [True]
                truth = "undefined"
            return [truth]

    def _python_answers(self, case: Case, outputs: list[str]) -> list[Any]:
        deadline = time.monotonic() + self.options.timeout

        def look_at_clock() -> None:
            if time.monotonic() > deadline:
                raise _OutOfTime(_("Time limit exceeded"))

        # The function may change its arguments, and the report needs them as they were.
        arguments = deepcopy([case[name] for name in self.variables if name in case])
        with alarm.every(0.05, look_at_clock):
            result = self.function(*arguments)
            if isinstance(result, Iterator):
                found = list(islice(result, self.most if outputs else 1))
                result = _yielded_truth(found[0]) if found else None
            else:
                found = [] if result is None else [result]
        look_at_clock()
        return found if outputs else [False if result is None else result]

    def _mismatch(self, prolog: list[Any], python: list[Any]) -> str | None:
        options = self.options
        if max(len(prolog), len(python)) > options.max_answers:
            return plural(
                "more than {count:,} answer; pass first_only or max_answers",
                "more than {count:,} answers; pass first_only or max_answers",
                options.max_answers,
            )
        if options.any_order:
            prolog, python = _unmatched(prolog, python, options.tolerance)
            if prolog or python:
                return _(
                    "only in Prolog: {prolog}; only in Python: {python}",
                    prolog=shortened(prolog),
                    python=shortened(python),
                )
        for count, pair in enumerate(zip(prolog, python, strict=False), 1):
            if found := first_difference(*pair, options.tolerance):
                return _first_difference_text(count, found)
        if len(prolog) != len(python):
            return _(
                "the number of answers is {prolog} in Prolog, {python} in Python",
                prolog=len(prolog),
                python=len(python),
            )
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
        return _(
            "{name} does not match {goal}\n"
            "  input:  {given}\n"
            "  Prolog: {prolog}\n"
            "  Python: {python}\n"
            "  {finding}\n"
            "To reproduce:\n"
            "  {call}",
            name=name,
            goal=self.goal,
            given=", ".join(f"{key} = {shortened(value)}" for key, value in case.items()),
            prolog=prolog,
            python=python,
            finding=finding,
            call=f"cross_check({name}, program, {self.goal!r}, inputs=[{{{values}}}]{options})",
        )


def _value_of(answer: dict[str, Any]) -> Any:
    found = answer["Found"]
    value = tuple(found) if found[1:] else found[0]
    return value if answer["Truth"] == "true" else Term("undefined", value)


def _yielded_truth(value: Any) -> Any:
    """A bare yield, or a witness, is success. A 0 could mean either, so it matches neither."""
    is_bare = value is None or (isinstance(value, tuple) and not value)
    return True if is_bare or value else value


def _first_difference_text(count: int, found: Difference) -> str:
    text = (
        later("first difference in answer {count}, at {place}: Prolog has {left}, Python {right}")
        if found.place
        else later("first difference in answer {count}: Prolog has {left}, Python {right}")
    )
    return _(text, count=count, **found._asdict())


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
        return _("stopped: {reason}", reason=side)
    if isinstance(side, BaseException):
        return _("raised {kind}: {message}", kind=type(side).__name__, message=side)
    return " ; ".join(map(shortened, side[:10])) + " ; ..." * (len(side) > 10) or _("no answer")


def _python_text(value: Any) -> str:
    if isinstance(value, Term):
        return f"Term({', '.join(map(_python_text, [value.name, *value.args]))})"
    if isinstance(value, (list, tuple)):
        items = ", ".join(map(_python_text, value))
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    if type(value) is int:
        return prolog_text(value)  # in hex, past the digits that Python prints
    return f"float('{value}')" if repr(value) in ("inf", "-inf", "nan") else repr(value)
