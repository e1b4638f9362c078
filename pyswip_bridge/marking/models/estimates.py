"""Finds a submission's heuristic, and asks it about every state of a model."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from pyswip_bridge.bridge.terms import Term, Var
from pyswip_bridge.marking.models.submitted import reading
from pyswip_bridge.readers.names import HEURISTIC
from pyswip_bridge.readers.prolog.reader import STATE, H
from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.student.prolog.messages import predicate_name
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.python.submission import PythonSubmission, error_text
from pyswip_bridge.student.submission import Bounds, Ending, Outcome, Submission

_STATES_IN_A_REQUEST = 5000


class Heuristic(NamedTuple):
    name: str
    entry: str  # as the row shows it; a predicate's has its arity
    is_certain: bool = True  # it is named as a heuristic, and does not merely act like one
    takes_goal: bool = False  # as in h(State, Goal, H)


def named_heuristic(submission: Submission, given: str | None) -> Heuristic | None:
    """The one that --entry gives, or else the first with a usual name."""
    names = [given.partition("/")[0].partition("(")[0]] if given else HEURISTIC.predicates
    suffix = "/2" if submission.language == "prolog" else ""
    defined = (name for name in names if name + suffix in submission.defined)
    return next((Heuristic(name, name + suffix) for name in defined), None)


def possible_heuristics(
    submission: Submission, start: State, goal: State | None
) -> list[Heuristic]:
    """Those under other names, or with the goal as an argument, that give the start a number."""
    if not isinstance(submission, PrologSubmission):
        names = filter(HEURISTIC.fit, submission.defined)
        return [Heuristic(name, name, is_certain=False) for name in names]
    found = []
    with reading(submission) as reader:
        for name, arity, *_ in reader.relations:
            is_usual = name in HEURISTIC.predicates
            if arity == 2 or (arity == 3 and goal is not None):
                call = Term(name, STATE, H) if arity == 2 else Term(name, STATE, goal, H)
                answers = reader.answers(H, call, start)
                if answers and as_estimate(answers[0]) is not None:
                    found.append(Heuristic(name, f"{name}/{arity}", is_usual, arity == 3))
    return found


def lacking_clauses(submission: Submission, heuristics: list[Heuristic]) -> list[str]:
    """The predicates that they call, and to which the file neither gives nor asserts a clause."""
    if not isinstance(submission, PrologSubmission):
        return []
    calls = [Term(each.name, *[STATE] * (3 if each.takes_goal else 2)) for each in heuristics]
    found = submission.ask("lacking_clauses(Calls, Found)", Calls=calls)["Found"]
    return [*map(predicate_name, found)]


def is_a_stub(submission: Submission, heuristic: Heuristic, outcomes: list[Outcome]) -> bool:
    """Whether it is as the starter left it: it gives None, or fails even for an unbound state."""
    if not isinstance(submission, PrologSubmission):
        return all(outcome.answers == [None] for outcome in outcomes)
    if any(outcome.answers or outcome.end != Ending.DONE for outcome in outcomes):
        return False
    with reading(submission) as reader:
        return reader.answers(H, Term(heuristic.name, STATE, H)) == []


def outcomes_on(
    submission: Submission, heuristic: Heuristic, states: Sequence[State], goal: State
) -> Iterator[Outcome]:
    """How the heuristic ends on each state. Its answer, if it has one, is a bare value."""
    rest = [goal, Var()] if heuristic.takes_goal else [Var()]
    for first in range(0, len(states), _STATES_IN_A_REQUEST):
        rows = [[state, *rest] for state in states[first : first + _STATES_IN_A_REQUEST]]
        outcomes, _printed = submission.apply(heuristic.name, rows, Bounds())
        for outcome in outcomes:
            is_wrapped = outcome.answers and submission.language == "prolog"
            yield outcome._replace(answers=outcome.answers[0]) if is_wrapped else outcome


def outcomes_in_child(submission: PythonSubmission, count: int) -> Iterator[Outcome]:
    """Likewise for a Python model's own heuristic, on its first states, which stay in the child."""
    for first in range(0, count, _STATES_IN_A_REQUEST):
        stop = min(first + _STATES_IN_A_REQUEST, count)
        reply = submission.ask("model", step="estimate", first=first, stop=stop)
        for value, error in reply["estimates"]:
            if error:
                yield Outcome([], Ending.ERROR, error_text(error))
            else:
                yield Outcome([value], Ending.DONE, "")


def as_estimate(value: Any) -> Cost | None:
    """The number that a heuristic has given, or None if it is no number."""
    if value == "inf":
        return inf
    is_number = isinstance(value, (int, float, Fraction)) and value > -inf  # which NaN is not
    return value if is_number else None
