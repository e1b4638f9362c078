"""Finds a submission's heuristic, and asks it about every state of a model."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from pyswip_bridge.bridge.terms import Term, variables_of
from pyswip_bridge.marking.models.prolog_model import reading
from pyswip_bridge.readers.names import HEURISTIC
from pyswip_bridge.readers.prolog.reader import STATE, H, Reader
from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.student.entries import own_runs
from pyswip_bridge.student.further_runs import further_runs
from pyswip_bridge.student.own_order import methods_of_runs
from pyswip_bridge.student.prolog.messages import predicate_name
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.python.submission import PythonSubmission, error_text
from pyswip_bridge.student.submission import Bounds, Ending, Outcome, Submission

_STATES_IN_A_REQUEST = 5000
_RUNS_TO_SEE_AN_ESTIMATE = 4  # one for each of the first ranges of further_runs


class Heuristic(NamedTuple):
    name: str
    entry: str  # as the row shows it; a predicate's has its arity
    is_certain: bool = True  # it is named as a heuristic or seen as one, and no mere look-alike
    arguments: tuple[Any, ...] = (STATE, H)  # there may be others, as in h(State, Goal, H)

    @property
    def call(self) -> Term:
        return Term(self.name, *self.arguments)


def named_heuristic(submission: Submission, given: str | None) -> Heuristic | None:
    """The one that --entry gives, or else the first with a usual name."""
    names = [given.partition("/")[0].partition("(")[0]] if given else HEURISTIC.predicates
    suffix = "/2" if submission.language == "prolog" else ""
    defined = (name for name in names if name + suffix in submission.defined)
    return next((Heuristic(name, name + suffix) for name in defined), None)


def possible_heuristics(
    submission: Submission, start: State, goal: State | None
) -> list[Heuristic]:
    """Those under other names, or with other arguments, that give the start a number.

    If the file's A* is seen to go by some of them, the others are only their helpers.
    """
    if not isinstance(submission, PrologSubmission):
        names = filter(HEURISTIC.fit, submission.defined)
        return [Heuristic(name, name, is_certain=False) for name in names]
    with reading(submission) as reader:
        shapes = [(STATE, H)] if goal is None else [(STATE, H), (STATE, goal, H)]
        calls = [
            Term(name, *arguments)
            for name, arity, *_ in reader.relations
            for arguments in shapes
            if len(arguments) == arity
        ]
        calls = [call for call in calls if _gives_a_number(reader, call, start)]
        seen = _calls_seen(submission)
        seen = {run: call for run, call in seen.items() if _gives_a_number(reader, call, start)}
    guides = [call for run, call in seen.items() if _guides_an_a_star(submission, run)]
    # Where a run has shown how a predicate is called, our guess at its arguments gives way.
    likeliest = guides or [*calls, *seen.values()]
    by_entry = {f"{call.name}/{len(call.args)}": call for call in likeliest}
    return [
        Heuristic(call.name, entry, bool(guides) or call.name in HEURISTIC.predicates, call.args)
        for entry, call in by_entry.items()
    ]


def _calls_seen(submission: PrologSubmission) -> dict[int, Term]:
    """How each of the file's own runs, by its number, asks for an estimate, over State and H."""
    own_runs(submission)
    found = submission.ask("findall([N, C, I, O], heuristic_call(N, C, I, O), Found)")["Found"]
    calls = {}
    for number, call, place_of_state, place_of_h in found:
        arguments = [*call.args]
        arguments[place_of_state - 1], arguments[place_of_h - 1] = STATE, H
        calls[number] = Term(call.name, *arguments)
    return calls


def _guides_an_a_star(submission: PrologSubmission, number: int) -> bool:
    """Whether a search in the run of that number goes by g + h, whatever its heuristic gives.

    One that halves the number, say, or adds it to g as a cost, does not.
    """
    for run in own_runs(submission):
        if run.estimates and submission.demonstrations.number_of(run) == number:
            further = [*islice(further_runs(submission, run), _RUNS_TO_SEE_AN_ESTIMATE)]
            methods = {*methods_of_runs([run, *further])}
            if not any(run.estimates.values()):
                methods -= {"uniform-cost", "breadth-first", "greedy"}  # as they all fit it then
            if len(further) == _RUNS_TO_SEE_AN_ESTIMATE and methods == {"a-star"}:
                return True
    return False


def _gives_a_number(reader: Reader, call: Term, state: State) -> bool:
    answers = reader.answers(H, call, state)
    return bool(answers and as_estimate(answers[0]) is not None)


def lacking_clauses(submission: Submission, heuristics: list[Heuristic]) -> list[str]:
    """The predicates that they call, and to which the file neither gives nor asserts a clause."""
    if not isinstance(submission, PrologSubmission):
        return []
    calls = [each.call for each in heuristics]
    found = submission.ask("lacking_clauses(Calls, Found)", Calls=calls)["Found"]
    return [*map(predicate_name, found)]


def serves_a_search(submission: Submission, heuristic: Heuristic) -> bool:
    """Whether a search that calls it gets past the start of the file's own problem."""
    callers = {each.name for each in submission.routines() if heuristic.entry in each.reaches}
    runs = (run for run in own_runs(submission) if callers.intersection(run.routines))
    return any(len(run.moves) > 1 for run in runs)


def is_a_stub(submission: Submission, heuristic: Heuristic, outcomes: list[Outcome]) -> bool:
    """Whether it is as the starter left it: it gives None, or fails even for an unbound state."""
    if not isinstance(submission, PrologSubmission):
        return all(outcome.answers == [None] for outcome in outcomes)
    if any(outcome.answers or outcome.end != Ending.DONE for outcome in outcomes):
        return False
    with reading(submission) as reader:
        return reader.answers(H, heuristic.call) == []


def outcomes_on(
    submission: Submission, heuristic: Heuristic, states: Sequence[State]
) -> Iterator[Outcome]:
    """How the heuristic ends on each state. Its answer, if it has one, is a bare value."""
    arguments = heuristic.arguments
    place_of_state = arguments.index(STATE)
    before, after = arguments[:place_of_state], arguments[place_of_state + 1 :]
    # A Prolog answer has a value for each variable, and a goal that is given may hold some.
    outputs = (variable for each in (*before, *after) for variable in variables_of(each))
    place_of_h = [*dict.fromkeys(outputs)].index(H)
    for first in range(0, len(states), _STATES_IN_A_REQUEST):
        batch = states[first : first + _STATES_IN_A_REQUEST]
        rows = [[*before, state, *after] for state in batch]
        outcomes, _printed = submission.apply(heuristic.name, rows, Bounds())
        for outcome in outcomes:
            if outcome.answers and submission.language == "prolog":
                yield outcome._replace(answers=[outcome.answers[0][place_of_h]])
            else:
                yield outcome


def outcomes_in_child(submission: PythonSubmission, count: int) -> Iterator[Outcome]:
    """How a Python model's own heuristic ends on its first states, which stay in the child."""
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
