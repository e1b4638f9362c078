"""The mark that a trial on our graphs earns: its verdict, the cause of its fault, and a replay."""

from contextlib import suppress
from dataclasses import replace

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.marking.cases import DEAR_SHORT_CUT, case_text
from pyswip_bridge.marking.hints import Slip, counts_moves_only, cut_hint, hint, source_of
from pyswip_bridge.marking.method_names import is_instead
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.marking.trial import Failure, Trial
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.results import Source
from pyswip_bridge.student.entries import Entry, expansions
from pyswip_bridge.student.graphs import CORRIDOR, PROBE, PROBE_PATH, Graph
from pyswip_bridge.student.submission import Asked, Ended, Record, Text, Verdict
from pyswip_bridge.tracing.watched import Watched

_CORRIDOR_OF_ZEROS = replace(CORRIDOR, estimates={})
_REPLAYED_STEPS = 300
_VERDICTS = {Slip.ERROR: Verdict.ERROR, Slip.ENDLESS: Verdict.LIMIT}  # any other slip fails
_REPLAY_SECONDS = 5  # a replay is only an aid, so the mark does not wait long for it


def mark_of(trial: Trial) -> Mark:
    return _mark(trial)._replace(entry=trial.entry.name)


def is_decided(trial: Trial) -> bool:
    """Whether its mark is other than `review`. Another method fails, whatever its answers are."""
    is_plainly_another = trial.is_other_method and trial.methods and not _doubt_about_call(trial)
    return bool(is_plainly_another) or _mark(trial).verdict != Verdict.REVIEW


def _mark(trial: Trial) -> Mark:
    if trial.wrong_arguments:
        return Mark(Verdict.FAIL, hint=_joined(trial.wrong_arguments, _instead(trial)))
    if not (failure := trial.failure):
        if trial.is_other_method:
            unseen = _("its answers are right, but too few of its expansions can be seen")
            return Mark(Verdict.REVIEW, unseen)
        if trial.may_owe_costs:
            return Mark(Verdict.REVIEW, counts_moves_only())
        return Mark(Verdict.PASS, "; ".join(trial.notes) or None)
    if failure.record and failure.record.undefined:
        return undefined_mark(trial.entry, failure.record)._replace(hint=_hint(trial, Slip.ERROR))
    if doubt := _doubt(trial, failure):
        return Mark(Verdict.REVIEW, doubt)
    slip = _cause(trial, failure)
    return Mark(
        _VERDICTS.get(slip, Verdict.FAIL),
        hint=_joined(_instead(trial), _cut_hint(trial, failure.case, slip) or _hint(trial, slip)),
        case=case_text(failure.case, trial.task),
        expected=failure.fault.expected,
        got=failure.fault.got,
    )


def undefined_mark(entry: Entry, record: Record) -> Mark:
    """The mark for a run that used a name which nothing defines."""
    if record.undefined == "f/2":  # in the book's IDA*, the problem defines it
        message = _(
            "it leaves f/2 to the problem, and g + h cannot be told from a node alone; add up g "
            "in the search, and call h(Node, H)"
        )
        return Mark(Verdict.REVIEW, message)
    signature = entry.call.signature
    is_the_problems = Asked.UNKNOWN_OF_THE_PROBLEM in record.asked and not signature.is_as_promised
    if signature.lacks_problem and (is_the_problems or not record.expanded):
        message = _(
            "it has no moves of its own, and leaves {name} to a file that is not here; add that "
            "file, or use после(State, Next) and цель(State)",
            name=record.undefined,
        )
        return Mark(Verdict.REVIEW, message)
    return Mark(Verdict.ERROR, record.error)


def _doubt(trial: Trial, failure: Failure) -> str | None:
    """Why the fault may lie in how we see the submission, and not in the submission."""
    if failure.fault.slip is Slip.STRAY:
        return _(
            "its answers are right, but it reads the graph ahead of its search, so the order "
            "of its expansions cannot be seen; read the code"
        )
    is_greedy = trial.task.method == "greedy" and not trial.is_other_method
    if is_greedy and failure.fault.slip is Slip.NO_CYCLE_CHECK and _has_own_names(trial):
        return _(
            "it is greedy search, but can go round a cycle for ever, as in many a textbook; if "
            "that will not do, let it skip a node that is already on the path"
        )
    return _doubt_about_call(trial)


def _has_own_names(trial: Trial) -> bool:
    return not (trial.entry.call.signature.is_as_promised or trial.task.strict)


def _doubt_about_call(trial: Trial) -> str | None:
    """Why any fault on our graphs may come of how we call it; or None."""
    if trial.entry.misfits:
        return _(
            "it goes wrong on our graphs, but {names} cannot read their nodes; add a call of the "
            "search on the file's own start, so that it can be judged there",
            names=", ".join(trial.entry.misfits),
        )
    if _has_own_names(trial) and trial.ignores_costs and not trial.solved_runs:
        return _(
            "it counts each move as 1, which is right only if its own moves have no costs; add a "
            "call of the search on the file's own start"
        )
    if Asked.ESTIMATE_OF_NO_NODE in trial.entry.probed.asked:
        return _(
            "it goes wrong on our graphs, but it asks its heuristic about more than a state, so "
            "ours cannot take its place; let the heuristic take just the state"
        )
    if not trial.task.strict and Asked.ARC_BACKWARDS in trial.entry.probed.asked:
        return _(
            "it goes wrong on our graphs, but it takes each move to go both ways, and ours do "
            "not; ask about a move in the direction in which it is made"
        )
    if _stops_at_an_estimate_of_zero(trial):
        return _(
            "it goes wrong on our graphs, but it knows its goal by an estimate of 0, which ours "
            "give to other nodes too; give it a goal test"
        )
    return None


def _stops_at_an_estimate_of_zero(trial: Trial) -> bool:
    """Whether it finds a path, but answers short of the goal once all the estimates are 0."""
    entry = trial.entry
    if trial.task.strict or not entry.reading or Asked.ESTIMATE not in entry.probed.asked:
        return False
    record = trial.submission.run(entry.call, *trial.job(_CORRIDOR_OF_ZEROS))
    return bool(record.outputs) and record.expanded < len(PROBE_PATH) - 1


def _cause(trial: Trial, failure: Failure) -> Slip:
    """The slip, told more exactly by a few more runs."""
    case, slip, reading = failure.case, failure.fault.slip, trial.entry.reading
    if reading and reading.is_visits:
        return Slip.VISITS
    if slip is Slip.TOO_SHALLOW and _is_wrong_on(
        trial, replace(case, max_depth=len(case.arcs) + 2)
    ):
        return Slip.LOST_ANSWERS  # they stay lost with depth to spare
    is_a_long_chain = len(case.arcs) >= len(PROBE_PATH) and all(
        len(moves) <= 1 for moves in case.moves.values()
    )
    if slip is Slip.NO_ANSWER and is_a_long_chain:
        return Slip.GIVES_UP
    if slip is Slip.NOT_BEST and trial.task.asks == "cheapest" and not trial.is_other_method:
        if not trial.has_unit_costs and _is_wrong_on(trial, DEAR_SHORT_CUT):
            has_looked_on = "n2" in expansions(trial.submission, trial.entry, DEAR_SHORT_CUT)
            return Slip.KEEPS_FIRST_WAY if has_looked_on else Slip.EARLY_GOAL
        if not case.is_consistent and not _is_wrong_on(trial, replace(case, estimates={})):
            return Slip.NOT_REOPENED if trial.task.method == "a-star" else slip
    return slip


def _is_wrong_on(trial: Trial, case: Graph) -> bool:
    return any(trial.answer_failures([case]))


def _cut_hint(trial: Trial, case: Graph, slip: Slip) -> str | None:
    """Names a cut only if the search, run without it, is right on its failing graph."""
    if slip not in (Slip.NO_ANSWER, Slip.LOST_ANSWERS):
        return None
    for cut, call in trial.submission.without_each_cut(trial.entry.call):
        if not any(trial.answer_failures([case], call)):
            return cut_hint(cut, slip)
    return None


def _hint(trial: Trial, slip: Slip) -> str | None:
    submission = trial.submission
    source = source_of(submission, trial.entry.call.signature.running)
    return hint(slip, source, submission.language, " ".join(trial.task.prolog))


def _instead(trial: Trial) -> str | None:
    with suppress(Ended):
        if trial.is_other_method and trial.methods:
            return is_instead(trial.methods[0], trial.task.method)
    return None


def _joined(*hints: str | None) -> str | None:
    return " ".join(filter(None, hints)) or None


def with_replay(mark: Mark, trial: Trial, texts: list[Text]) -> Mark:
    """The mark with the search's run on its smallest failing graph, for the viewer."""
    failure = None if trial.wrong_arguments else trial.failure
    case = failure.case if failure else PROBE
    bounds = trial.job(case)[1]._replace(events=2 * _REPLAYED_STEPS, stops_at_events=True)
    source = Source(texts[0].name, texts[0].text, trial.submission.language)
    try:
        method = next(iter(trial.methods), None)
        problem = case.problem(_("the failing graph"))
        replay = Watched(trial.submission, trial.entry, method, problem).trace(
            source,
            bounds,
            Budget(None, _REPLAY_SECONDS),
            case.max_depth,
            _REPLAYED_STEPS,
            case.before,
            texts[1:],
        )
    except (Ended, InputError):
        return mark
    places = [place for place, step in enumerate(replay.steps) if step.kind == "expand"]
    at_fault = failure.fault.expansion if failure else None
    wrong_step = places[at_fault] if at_fault is not None and at_fault < len(places) else None
    return mark._replace(replay=replay, wrong_step=wrong_step)
