"""Runs one case of a cross_check: on the Prolog goal, and on the Python function."""

from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.bridge.terms import Term, Var, with_leaves
from pyswip_bridge.deadline import Deadline
from pyswip_bridge.errors import (
    ConversionError,
    PrologError,
    PrologStackError,
    PrologTimeoutError,
)
from pyswip_bridge.language import _
from pyswip_bridge.search import alarm

Case = Mapping[str, Any]

_CLOCK_INTERVAL = 0.05  # seconds between looks at the clock while the function runs


class OutOfTime(BaseException):
    """Not an Exception, so that the function under test does not swallow it."""


class ConvertError(Exception):
    """`convert` raised, which says nothing about the function under test."""


@dataclass(frozen=True, kw_only=True)
class Options:
    convert: Callable[[Any], Any] | None = None
    same_errors: bool = False
    any_order: bool = False
    first_only: bool = False
    tolerance: float = 0
    timeout: float = 10
    max_answers: int = 100_000


@dataclass(frozen=True)
class Outcome:
    """What one side did with a case. A goal with no outputs has one answer: true or false."""

    answers: list[Any] = field(default_factory=list)
    error: BaseException | None = None

    @property
    def timed_out(self) -> bool:
        return isinstance(self.error, (OutOfTime, PrologTimeoutError))

    @property
    def raised_its_own_error(self) -> bool:
        """Whether it did. A limit, a crash or a missing predicate does not count."""
        if self.timed_out or isinstance(self.error, _NOT_BEHAVIOUR):
            return False
        match self.error:
            case PrologError(term=None):  # Prolog itself has died
                return False
            case PrologError(term=Term("error", (Term("existence_error", ("procedure", _)), _))):
                return False
        return self.error is not None


_NOT_BEHAVIOUR = (ConversionError, ConvertError, MemoryError, PrologStackError, RecursionError)


class Port:
    """A Python function, and the Prolog goal that it should match."""

    def __init__(
        self, function: Callable[..., Any], program: Program, goal: str, options: Options
    ) -> None:
        self.function, self.goal, self.options = function, goal, options
        self._program = program
        parsed = program.parse(goal)
        (found,) = program.all("term_variables(Goal, All)", Goal=parsed)
        self._variables = [each.name for each in found["All"] if not each.name.startswith("_")]
        # Renamed, so that they share nothing with a variable in a case.
        self._renamed = {each: Var() for each in found["All"]}
        self._call = with_leaves(parsed, lambda leaf: self._renamed.get(leaf, leaf))
        self._module = program.attach(Path(__file__).with_suffix(".pl"))
        self._answer_limit = 1 if options.first_only else options.max_answers + 1

    def outputs(self, case: Case) -> list[str]:
        """The goal's variables to which the case gives no value."""
        return [name for name in self._variables if name not in case]

    def run(self, case: Case) -> tuple[Outcome, Outcome]:
        """Prolog's outcome, and then Python's."""
        if not (isinstance(case, Mapping) and set(case) <= set(self._variables)):
            raise TypeError(
                _(
                    "a case gives values to some of {names}, unlike {case}",
                    names=self._variables,
                    case=repr(case),
                )
            )
        return _outcome(self._prolog_answers, case), _outcome(self._python_answers, case)

    def _prolog_answers(self, case: Case) -> list[Any]:
        wanted = [self._renamed[Var(name)] for name in self.outputs(case)]
        with self._program.query(
            "Module:answer(Goal, Variables, Values, Truth), Found = Wanted",
            Module=self._module,
            Goal=Term(":", self._program.module, self._call),
            Variables=[self._renamed[Var(name)] for name in case],
            Values=[*case.values()],
            Wanted=wanted,
            timeout=self.options.timeout,
        ) as answers:
            if wanted:
                return [*map(_value_of, islice(answers, self._answer_limit))]
            truth: bool | str = False
            for answer in answers:
                if answer["Truth"] == "true":
                    return [True]
                truth = "undefined"
            return [truth]

    def _python_answers(self, case: Case) -> list[Any]:
        # The function may change its arguments, and the report needs them as they were.
        arguments = deepcopy([case[name] for name in self._variables if name in case])
        deadline = Deadline(self.options.timeout)

        def check_time() -> None:
            if deadline.has_passed():
                raise OutOfTime(_("Time limit exceeded"))

        with alarm.every(_CLOCK_INTERVAL, check_time):
            result = self.function(*arguments)
            answers = self._values(result) if self.outputs(case) else [self._truth(result)]
        check_time()
        return answers

    def _values(self, result: Any) -> list[Any]:
        if isinstance(result, Iterator):
            return [self._converted(each) for each in islice(result, self._answer_limit)]
        return [] if result is None else [self._converted(result)]

    def _truth(self, result: Any) -> Any:
        """A yielded value as success or failure.

        A bare yield, or a witness, is success. A yielded 0 may mean either, so it stays 0.
        """
        if not isinstance(result, Iterator):
            return False if result is None else self._converted(result)
        for yielded in result:
            if yielded is None or (isinstance(yielded, tuple) and not yielded):
                return True
            witness = self._converted(yielded)
            return True if witness else witness
        return False

    def _converted(self, answer: Any) -> Any:
        if self.options.convert is None:
            return answer
        try:
            return self.options.convert(answer)
        except Exception as error:
            raise ConvertError(
                _(
                    "convert raised {error} on {answer}",
                    error=repr(error),
                    answer=f"{answer!r:.300}",
                )
            ) from error


def _outcome(answers_to: Callable[[Case], list[Any]], case: Case) -> Outcome:
    try:
        return Outcome(answers_to(case))
    except (Exception, SystemExit, OutOfTime) as error:
        return Outcome(error=error)


def _value_of(answer: dict[str, Any]) -> Any:
    found = answer["Found"]
    value = tuple(found) if len(found) > 1 else found[0]
    return value if answer["Truth"] == "true" else Term("undefined", value)
