"""Reads a Prolog submission's model. Its rules run in the sandbox."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.terms import Term, prolog_text
from pyswip_bridge.errors import InputError, LimitReached, PrologError, PrologStackError, Undecided
from pyswip_bridge.language import _
from pyswip_bridge.marking.models.model import Asked, NoMovesError, NotWrittenError, SubmittedModel
from pyswip_bridge.marking.models.playback import Doubts
from pyswip_bridge.marking.models.prolog_step import (
    doubt_about_costs,
    with_cost_seen,
    with_unused_number_as_cost,
    without_estimates,
)
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.prolog import roles
from pyswip_bridge.readers.prolog.file import read_rules
from pyswip_bridge.readers.prolog.playback import playback_for
from pyswip_bridge.readers.prolog.reader import COST, NEXT, STATE, Goal, Reader, bound, text_of
from pyswip_bridge.readers.prolog.step import has_cost
from pyswip_bridge.readers.prolog.walk import PrologWalk
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.problem import PrologRules, State
from pyswip_bridge.student.prolog.messages import refusal
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.submission import Ended, Ending, Verdict

_Rules = tuple[State, Goal, Goal, Goal | None]  # the start, step, goal test and estimate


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


def prolog_model(submission: PrologSubmission, options: Options, asked: Asked) -> SubmittedModel:
    """The submission's model. Raises InputError if it cannot be read with certainty."""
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
            try:
                start, step, goal, _no_estimate = read_rules(reader, options, asked.start)
                borrows_start = True
            except InputError as error:
                reader = Reader(submission.program, reader.path, submission.texts.joined)
                start, step, goal, _no_estimate = _by_its_queries(reader, options, error)
                other_reading = _(
                    "its start or its goal stands only in a query, which may be a mere example"
                )
        playback = playback_for(reader, options, start, step, goal)
        step = without_estimates(reader, step, start)
        if asked.has_costs and not has_cost(step):
            step = with_unused_number_as_cost(reader, step, start)
        if asked.has_costs and not has_cost(step):
            step = with_cost_seen(submission, reader, step, start)
        helpers = frozenset(map(prolog_text, reader.used_by(Term(",", step, goal))))
        other_reading = other_reading or doubt_about_costs(reader, step, start, asked)
        # In the reader's copy an unknown predicate fails. In this one it raises, as in swipl.
        cleared = "module_with([], Home), must_be_safe(Home:Rules)"
        home = submission.ask(cleared, Rules=Term(",", step, goal))["Home"]
    module = submission.program.attach(Path(__file__).with_suffix(".pl"))
    cost = COST if has_cost(step) else 1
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
    """The reading with the starter's names, which a file that follows the starter means."""
    if not {"старт", "после", "цель"} <= {name for name, _arity in reader.defined}:
        raise _unread(reader, options, undecided)
    named = replace(
        options,
        start=options.start or "старт",
        successor=options.successor or "после",
        goal=options.goal or "цель",
    )
    return read_rules(reader, named)


def _by_its_queries(reader: Reader, options: Options, error: InputError) -> _Rules:
    """The reading by a reader that sees the file's queries. `error` is of one that does not."""
    try:
        return read_rules(reader, options)
    except InputError:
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
    """What prolog_model.pl threw, in words."""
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
