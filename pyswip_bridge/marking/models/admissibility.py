"""Whether a heuristic is admissible: on its author's model or, if there is none, the teacher's."""

from collections.abc import Callable
from typing import NamedTuple

from pyswip_bridge.heuristics.distances import nearest_drop, overestimated, true_distances
from pyswip_bridge.language import _
from pyswip_bridge.marking.hints import not_defined
from pyswip_bridge.marking.models.estimates import (
    Heuristic,
    as_estimate,
    is_a_stub,
    lacking_clauses,
    named_heuristic,
    outcomes_in_child,
    outcomes_on,
    possible_heuristics,
    serves_a_search,
)
from pyswip_bridge.marking.models.model import SubmittedModel
from pyswip_bridge.marking.models.reference import Reference
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.readers.names import HEURISTIC
from pyswip_bridge.readers.prolog.reader import STATE, H
from pyswip_bridge.search.limits import MAX_AUDITED_STATES
from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.search.states import as_term
from pyswip_bridge.search.walk import StateGraph
from pyswip_bridge.search.words import number
from pyswip_bridge.student.python.submission import PythonSubmission
from pyswip_bridge.student.submission import Ending, Outcome, Submission, Text, Verdict
from pyswip_bridge.verify.difference import shortened


class Judgement(NamedTuple):
    mark: Mark
    estimates: list[Cost] | None = None  # of each state, if it passes


class _Space(NamedTuple):
    """The states that a heuristic is judged on."""

    graph: StateGraph
    distances: list[Cost]
    label: Callable[[int], str]


def on_own_model(
    submission: Submission,
    model: SubmittedModel,
    entry: str | None = None,
    most_states: int = MAX_AUDITED_STATES,
) -> Judgement:
    """The judgement of the file's heuristic, or the one that `entry` names, on its own model."""
    walk, in_child = model.walk, None
    others = set(submission.defined) - model.helpers
    if any(name.endswith("/3") or HEURISTIC.fit(name) for name in others):
        walk.extend(most_states)  # a heuristic may take the goal as an argument
    goal = _only_goal(walk)
    if isinstance(submission, PythonSubmission) and model.heuristic and not entry:
        in_child, candidates = submission, [Heuristic(model.heuristic, model.heuristic)]
    else:
        possible = _candidates(submission, entry, walk.states[0], goal)
        candidates = [
            each for each in possible if each.is_certain or each.entry not in model.helpers
        ]
    tried = []
    for heuristic in candidates:
        walk.extend(most_states)
        if in_child:
            outcomes = list(outcomes_in_child(in_child, len(walk.arcs)))
        else:
            outcomes = list(outcomes_on(submission, heuristic, walk.states[: len(walk.arcs)]))
        if not any(each.answers for each in outcomes) and serves_a_search(submission, heuristic):
            message = _(
                "{entry} cannot read a state such as {state}, though the file's search works with "
                "it; let it take the whole state",
                entry=heuristic.entry,
                state=model.label(0),
            )
            tried.append(Judgement(Mark(Verdict.REVIEW, message, entry=heuristic.entry)))
        elif not is_a_stub(submission, heuristic, outcomes):
            space = _Space(walk, true_distances(walk), model.label)
            tried.append(_judged(space, heuristic, outcomes))
    return _best(tried, submission, entry)


def on_reference(
    submission: Submission,
    texts: list[Text],
    reference: Reference,
    entry: str | None,
    *,
    may_borrow: bool,
) -> Judgement:
    """The judgement of the heuristic of a file that has no model, on the teacher's states.

    The teacher's clauses are lent only where a handout, which lacks them, gives no verdict.
    """
    states, goal = reference.graph.states, _only_goal(reference.graph)
    if submission.language == "prolog":
        states = reference.terms
        goal = None if goal is None else as_term(reference.problem, goal)
    candidates = _candidates(submission, entry, states[0], goal)
    lacking = lacking_clauses(submission, candidates) if may_borrow else []
    if lacking and reference.is_stored:
        message = _(
            "it calls {names}, and a handout has none of the teacher's clauses; copy them into "
            "your file",
            names=", ".join(lacking),
        )
        return Judgement(Mark(Verdict.REVIEW, message, entry=candidates[0].entry))
    if lacking:
        submission.load(texts, reference.problem.prolog_context())
    tried = []
    for heuristic in candidates:
        outcomes = list(outcomes_on(submission, heuristic, states))
        if not is_a_stub(submission, heuristic, outcomes):
            space = _Space(reference.graph, reference.distances, reference.label)
            doubt = _doubt(reference, heuristic, outcomes)
            tried.append(Judgement(doubt) if doubt else _judged(space, heuristic, outcomes))
    if lacking:
        submission.load(texts)  # no other part may see the teacher's clauses
    return _best(tried, submission, entry)


def _doubt(reference: Reference, heuristic: Heuristic, outcomes: list[Outcome]) -> Mark | None:
    """A review, if its failure on the teacher's states may not be its author's fault."""
    if any(each.answers or each.end == Ending.UNDEFINED for each in outcomes):
        return None
    message = _(
        "{entry} cannot read the reference's states, such as {state}, and the file has no "
        "model of its own; add the start, the moves and the goal",
        entry=heuristic.entry,
        state=reference.label(0),
    )
    return Mark(Verdict.REVIEW, message, outcomes[0].error or None, entry=heuristic.entry)


def _only_goal(graph: StateGraph) -> State | None:
    return graph.states[min(graph.goals)] if len(graph.goals) == 1 else None


def _candidates(
    submission: Submission, entry: str | None, start: State, goal: State | None
) -> list[Heuristic]:
    named = named_heuristic(submission, entry)
    if entry and not named:
        return []
    found = [named] if named else possible_heuristics(submission, start, goal)
    if goal is not None and isinstance(submission, PythonSubmission):
        return [_given_the_goal_if_needed(submission, each, start, goal) for each in found]
    return found


def _given_the_goal_if_needed(
    submission: Submission, heuristic: Heuristic, start: State, goal: State
) -> Heuristic:
    """As heuristic(state, goal), if only that call gives the start an estimate."""
    calls = heuristic, heuristic._replace(arguments=(STATE, goal, H))
    answered = (each for each in calls if next(outcomes_on(submission, each, [start])).answers)
    return next(answered, heuristic)


def _best(tried: list[Judgement], submission: Submission, entry: str | None) -> Judgement:
    if tried:
        return min(tried, key=lambda each: list(Verdict).index(Verdict(each.mark.verdict)))
    if entry and not named_heuristic(submission, entry):
        message = not_defined(entry, submission)
        return Judgement(Mark(Verdict.ERROR, message))
    call = "h(State, H)" if submission.language == "prolog" else "h(state)"
    return Judgement(Mark(Verdict.FAIL, _("the heuristic is missing: write {call}", call=call)))


def _judged(space: _Space, heuristic: Heuristic, outcomes: list[Outcome]) -> Judgement:
    # A state with no answer counts as 0, as one does that a table of estimates leaves out.
    h = [as_estimate(outcome.answers[0]) or 0 if outcome.answers else 0 for outcome in outcomes]
    mark = _first_error(space, outcomes) or _first_fault(space, h) or _no_fault(space, h)
    if not any(outcome.answers or outcome.end != Ending.DONE for outcome in outcomes):
        mark = Mark(Verdict.FAIL, _("h has no answer for any state"), case=space.label(0))
    if mark.verdict != Verdict.PASS and not heuristic.is_certain:
        hint = _("If {entry} is the heuristic, name it h.", entry=heuristic.entry)
        mark = mark._replace(verdict=Verdict.REVIEW, hint=hint)
    mark = mark._replace(entry=heuristic.entry)
    return Judgement(mark, h if mark.verdict == Verdict.PASS else None)


def _first_error(space: _Space, outcomes: list[Outcome]) -> Mark | None:
    for state, outcome in enumerate(outcomes):
        if outcome.end == Ending.ENDLESS:
            fault = _("a run that does not end")
        elif outcome.end != Ending.DONE:
            fault = outcome.error
        elif outcome.answers and as_estimate(outcome.answers[0]) is None:
            fault = _("{value} is not a number", value=shortened(outcome.answers[0]))
        else:
            continue
        return Mark(Verdict.ERROR, _("at {state}: {fault}", state=space.label(state), fault=fault))
    return None


def _first_fault(space: _Space, h: list[Cost]) -> Mark | None:
    def failed(message: str, state: int, expected: str) -> Mark:
        got = f"h = {number(h[state])}"
        return Mark(Verdict.FAIL, message, case=space.label(state), expected=expected, got=got)

    if over := overestimated(h, space.distances):
        message = _(
            "not admissible: h overestimates on {count:,} of {states:,} states",
            count=len(over),
            states=len(h),
        )
        return failed(message, over[0], f"h ≤ {number(space.distances[over[0]])}")
    if min(h) < 0:
        return failed(_("an estimate is negative"), h.index(min(h)), "h ≥ 0")
    if not any(h) and space.graph.is_whole:
        return Mark(Verdict.FAIL, _("h is 0 for every state"))
    return None


def _no_fault(space: _Space, h: list[Cost]) -> Mark:
    if not space.graph.is_whole:
        message = _(
            "no fault was found on {count:,} states, but its model has more than that",
            count=len(h),
        )
        return Mark(Verdict.REVIEW, message)
    if not space.graph.goals:
        return Mark(Verdict.REVIEW, _("its model reaches no goal, so no estimate can be judged"))
    if drop := nearest_drop(space.graph, h, space.distances):
        source, target, _cost = drop
        message = _(
            "admissible, but not consistent: from {state} to {other}, h falls from {h} to {next_h}",
            state=space.label(source),
            other=space.label(target),
            h=number(h[source]),
            next_h=number(h[target]),
        )
        return Mark(Verdict.PASS, message)
    return Mark(Verdict.PASS, _("admissible and consistent"))
