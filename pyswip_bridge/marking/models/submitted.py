"""The model that a submission states. Its rules run in the sandbox, and it is walked once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.terms import Term, prolog_text, variables_of
from pyswip_bridge.errors import InputError, LimitReached, PrologError, PrologStackError, Undecided
from pyswip_bridge.language import _
from pyswip_bridge.marking.models.playback import Doubts
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.prolog import roles
from pyswip_bridge.readers.prolog.file import read_rules
from pyswip_bridge.readers.prolog.playback import playback_for
from pyswip_bridge.readers.prolog.reader import COST, NEXT, STATE, Goal, Reader, bound, text_of
from pyswip_bridge.readers.prolog.walk import PrologWalk
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.problem import PrologRules, State
from pyswip_bridge.search.walk import Walk
from pyswip_bridge.search.words import printable
from pyswip_bridge.student.prolog.messages import refusal
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.python.submission import PythonSubmission, error_text
from pyswip_bridge.student.python.values import unpacked
from pyswip_bridge.student.submission import Ended, Ending, Submission, Verdict

_Rules = tuple[State, Goal, Goal, Goal | None]  # the start, step, goal test and estimate


class NoMovesError(InputError):
    """Nothing in the file looks like a successor."""


class NotWrittenError(NoMovesError):
    """The file defines nothing, or its model is as the starter left it."""

    def __init__(self) -> None:
        super().__init__(_("the model is missing: the file has no start and no moves"))


@dataclass(eq=False)
class SubmittedModel:
    """Extending the walk raises Ended if the student's rules fail."""

    walk: Walk
    spell: Callable[[State], str]
    successor: str  # as the row shows it
    heuristic: str | None = None  # of a Python model
    helpers: frozenset[str] = frozenset()  # the predicates that its moves and goal test use
    borrows_start: bool = False  # the file has no start, and was given the teacher's
    doubts: Doubts | None = None  # of a Prolog model, whose text may have been misread
    comparisons: dict[Any, Any] = field(default_factory=dict)  # with each teacher's graph

    def label(self, number: int) -> str:
        return printable(self.spell(self.walk.states[number]))


def model_of(
    submission: Submission, options: Options | None = None, default_start: Any = None
) -> SubmittedModel:
    """The loaded submission's model. Raises InputError if it cannot be read with certainty."""
    if SubmittedModel not in submission.cache:
        try:
            submission.cache[SubmittedModel] = _read(
                submission, options or Options(), default_start
            )
        except InputError as error:
            submission.cache[SubmittedModel] = error
    found: SubmittedModel | InputError = submission.cache[SubmittedModel]
    if isinstance(found, InputError):
        raise found
    return found


def _read(submission: Submission, options: Options, default_start: Any) -> SubmittedModel:
    if isinstance(submission, PrologSubmission):
        return _in_prolog(submission, options, default_start)
    assert isinstance(submission, PythonSubmission)
    return _in_python(submission)


@contextmanager
def reading(submission: PrologSubmission) -> Iterator[Reader]:
    """The reader of the loaded file, whose queries keep to the submission's time."""
    try:
        with Budget(None, submission.seconds).spending():
            if Reader not in submission.cache:
                submission.cache[Reader] = Reader(submission.program, _("the file"))
            yield submission.cache[Reader]
    except LimitReached:
        raise submission.late() from None
    except PrologError as error:
        raise Ended(Verdict.ERROR, refusal(error)) from None


def _in_prolog(
    submission: PrologSubmission, options: Options, default_start: Any
) -> SubmittedModel:
    options, borrows_start, other_reading = replace(options, heuristic="none"), False, None
    with reading(submission) as reader:
        if not submission.defined or _has_stubs(reader):
            raise NotWrittenError
        try:
            start, step, goal, _no_estimate = read_rules(reader, options)
        except Undecided as undecided:
            start, step, goal, _no_estimate = _by_starters_names(reader, options, undecided)
            # A search that we could not read may hold a part of the model.
            if any(each.step is None for each in reader.searches):
                other_reading = without_file_name(undecided)
        except InputError:
            start, step, goal, _no_estimate = _from_another_start(reader, options, default_start)
            borrows_start = True
        helpers = frozenset(map(prolog_text, reader.used_by(Term(",", step, goal))))
        playback = playback_for(reader, options, start, step, goal)
        # In the reader's copy an unknown predicate fails. In this one it raises, as in swipl.
        cleared = "module_with([], Home), must_be_safe(Home:Rules)"
        home = submission.ask(cleared, Rules=Term(",", step, goal))["Home"]
    module = submission.program.attach(Path(__file__).with_suffix(".pl"))
    cost = COST if COST in variables_of(step) else 1
    move = Term("move", Term("step", STATE, NEXT, cost, Term(":", home, step)))
    is_goal = Term("goal", Term("test", STATE, Term(":", home, goal)))
    rules = PrologRules(
        submission.program, Term(":", module, move), Term(":", module, is_goal), None
    )

    def query(call: Term) -> Any:
        try:
            return submission.ask("once(call(Call, Found))", Call=call)["Found"]
        except PrologStackError:
            raise Ended(Verdict.LIMIT, _("its moves run out of stack")) from None
        except PrologError as error:
            raise _prolog_fault(error, submission, step, goal) from None

    walk = PrologWalk(rules, start, past_goals=False, query=query)
    doubts = Doubts(walk, step, playback, other_reading, partial(reading, submission))
    return SubmittedModel(
        walk,
        prolog_text,
        text_of(step),
        helpers=helpers,
        borrows_start=borrows_start,
        doubts=doubts,
    )


def without_file_name(error: InputError) -> str:
    """The reader's message, for a row that names the file already."""
    return str(error).removeprefix(_("the file") + ": ")


def _by_starters_names(reader: Reader, options: Options, undecided: Undecided) -> _Rules:
    """Of several readings, a file that follows the starter means the one with its names."""
    if not {"старт", "после", "цель"} <= {name for name, _arity in reader.defined}:
        raise _unread(reader, options, undecided)
    named = replace(
        options,
        start=options.start or "старт",
        successor=options.successor or "после",
        goal=options.goal or "цель",
    )
    return read_rules(reader, named)


def _from_another_start(reader: Reader, options: Options, start: Any) -> _Rules:
    try:
        return read_rules(reader, options, start)
    except InputError as error:
        raise _unread(reader, options, error) from None


def _unread(reader: Reader, options: Options, error: InputError) -> InputError:
    """The error, as a NoMovesError if nothing in the file looks like a successor."""
    has_step = any(search.step is not None for search in reader.searches)
    if has_step or options.successor or roles.fitting(reader, roles.SUCCESSOR):
        return error
    return NoMovesError(str(error))


def _has_stubs(reader: Reader) -> bool:
    """Whether the file's start and successor are there, but can never succeed."""
    starts, steps = (roles.fitting(reader, role) for role in (roles.START, roles.SUCCESSOR))
    return bool(starts and steps) and all(reader.answers(0, call) == [] for call in starts + steps)


def _prolog_fault(
    error: PrologError, submission: PrologSubmission, step: Goal, goal: Goal
) -> Ended:
    """What submitted.pl threw, in words."""
    if not (isinstance(error.term, Term) and error.term.name == "model_fault"):
        return Ended(Verdict.ERROR, error.message)
    state, fault = error.term.args
    verdict = Verdict.ERROR
    match fault:
        case "raised":
            rules = Term(";", Term("once", goal), step)
            outcome = submission.run_with_lines(bound(state, rules))
            if outcome.end is Ending.UNDEFINED:  # it is so in any state
                return Ended(verdict, outcome.error)
            words = outcome.error
        case Term("unbound", (child,)):
            words = _("a move leads to {other}, which is not ground", other=prolog_text(child))
        case Term("cost", (cost,)):
            words = _("a move costs {cost}, which is no number from 0 up", cost=prolog_text(cost))
        case _:
            verdict, words = Verdict.LIMIT, _("its moves or its goal test do not end")
    return Ended(verdict, _("at {state}: {fault}", state=prolog_text(state), fault=words))


class _ChildWalk(Walk):
    """Follows the walk that the child makes of a Python model; see student/python/model_walk.py."""

    def __init__(self, submission: PythonSubmission, start: State) -> None:
        self._submission, self._states = submission, [start]
        super().__init__(self._states)

    def _expand(self, numbers: range) -> None:
        reply = self._submission.ask("model", step="expand", first=numbers.start, stop=numbers.stop)
        if "error" in reply:
            raise Ended(Verdict.ERROR, _python_fault(reply))
        self._states += map(unpacked, reply["new_states"])
        self.arcs += ([(target, cost) for target, cost in arcs] for arcs in reply["arcs"])
        self.goals.update(reply["goals"])


def _in_python(submission: PythonSubmission) -> SubmittedModel:
    reply = submission.ask("model", step="read")
    if "error" in reply:
        raise InputError(_python_fault(reply))
    if "not_written" in reply:
        raise NotWrittenError
    if "no_moves" in reply:
        raise NoMovesError(reply["no_moves"])
    walk = _ChildWalk(submission, unpacked(reply["start"]))
    return SubmittedModel(walk, _python_text, reply["successor"], reply["heuristic"])


def _python_text(state: State) -> str:
    return state if isinstance(state, str) else repr(state)


def _python_fault(reply: dict[str, Any]) -> str:
    return error_text(reply["error"]).replace("InputError: ", "", 1)
