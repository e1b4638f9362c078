"""The mark that a search earns in place, on its author's own problem.

One run can hide a fault. So a search passes only if further runs agree with the first, and have
between them put it where the usual slips would show.
"""

from collections.abc import Callable, Iterable

from pyswip_bridge.language import _
from pyswip_bridge.marking.hints import Slip, counts_moves_only, usual_hint
from pyswip_bridge.marking.method_names import is_instead, title_of
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.marking.task import Task
from pyswip_bridge.student.entries import FEWEST_EXPANDED
from pyswip_bridge.student.in_place import (
    goes_round,
    has_looked_past_the_goal,
    has_met_a_cycle,
    has_met_a_dead_end,
    has_rerouted_its_path,
    has_unit_costs,
    is_shortest,
)
from pyswip_bridge.student.own_order import (
    fits_keeping_first_ways,
    may_fit,
    methods_in_place,
    slip_in_f,
    still_fitting,
    turns_moves_down,
)
from pyswip_bridge.student.submission import Ending, OwnRun, Verdict
from pyswip_bridge.student.unread import how_to_untie

_STATES_SHOWN = 12
_FEWEST_RUNS = 5  # the first, and one for each range of estimates
_BY_COST = ("a-star", "uniform-cost")


class _Evidence:
    """What a first run and its further runs have shown between them. Each is read only once."""

    def __init__(self, task: Task, first: OwnRun) -> None:
        self.runs, self.wanted = [first], _wanted(task, first)
        self.methods = methods_in_place(first)
        self._is_choosy = turns_moves_down(first)
        self.unseen = _to_be_shown(self.wanted, first)
        self._note_what_it_shows(first)

    def add(self, further: OwnRun) -> None:
        self.runs.append(further)
        self.methods = still_fitting(self.methods, further, is_choosy=self._is_choosy)
        self._note_what_it_shows(further)

    def _note_what_it_shows(self, run: OwnRun) -> None:
        self.unseen = {what: shows for what, shows in self.unseen.items() if not shows(run)}


def judged_in_place(task: Task, run: OwnRun, further: Iterable[OwnRun]) -> tuple[Mark, list[str]]:
    """Its mark, and the methods that it fits. Further runs are made only as they are needed."""
    evidence = _Evidence(task, run)
    if (run.has_succeeded or run.answer) and not run.keeps_no_way:
        for another in further:
            evidence.add(another)
            may_be_settled = run.answer and _still_in_doubt(evidence)
            if len(evidence.runs) >= _FEWEST_RUNS and not may_be_settled:
                break
    return _mark(task, evidence), evidence.methods


def _wanted(task: Task, run: OwnRun) -> str:
    """When each move costs 1, uniform-cost and breadth-first are one search."""
    return "breadth-first" if task.method == "uniform-cost" and has_unit_costs(run) else task.method


def _mark(task: Task, evidence: _Evidence) -> Mark:
    runs = evidence.runs
    first, own_problem = runs[0], _("its own problem")
    if first.end is Ending.ERROR:
        return Mark(Verdict.ERROR, first.error)
    if first.answer and any(run.keeps_no_way for run in runs):  # it was a path only by luck
        return Mark(Verdict.FAIL, hint=usual_hint(Slip.VISITS), case=_disturbed_problem())
    if any(run.keeps_no_way for run in runs):
        hint = _(
            "Keep each node's path or its parent, and return the states that lead to the goal."
        )
        return Mark(Verdict.FAIL, _("it keeps only where it has been, and so gives no path"), hint)
    if task.method == "depth-first" and (endless := next(filter(goes_round, runs), None)):
        case = own_problem if endless is first else _disturbed_problem()
        got = _("a search that does not end")
        return Mark(Verdict.FAIL, hint=usual_hint(Slip.NO_CYCLE_CHECK), case=case, got=got)
    if doubt := _why_it_is_not_judged(task, first):
        return Mark(Verdict.REVIEW, doubt)
    if evidence.wanted not in evidence.methods:
        return _mark_of_another_order(task, evidence)
    if task.asks == "cheapest" and task.problem_has_costs and has_unit_costs(first):
        return Mark(Verdict.REVIEW, counts_moves_only())
    doubt = _still_in_doubt(evidence)
    if doubt and len(evidence.methods) > 1:
        return Mark(Verdict.REVIEW, doubt)
    mark = _mark_of_answers(task, runs)  # a wrong answer fails, whatever else is yet to be shown
    return Mark(Verdict.REVIEW, doubt) if doubt and mark.verdict != Verdict.FAIL else mark


def _why_it_is_not_judged(task: Task, run: OwnRun) -> str | None:
    general = how_to_untie()
    if task.strict or task.takes_depth or task.takes_path or task.method == "rbfs":
        return _("this task is judged on our graphs, which it cannot be given; {fix}", fix=general)
    if task.takes_heuristic and not (run.estimates or goes_round(run)):
        return _("it calls no heuristic that could be seen; {fix}", fix=general)
    if run.has_hidden_order or (task.method == "uniform-cost" and run.has_hidden_costs):
        return _("the costs of its moves could not be seen; {fix}", fix=general)
    if not (run.has_succeeded or run.answer or goes_round(run)):
        return _("it cannot be given our graphs, and finds no path on its own; {fix}", fix=general)
    return None


def _mark_of_another_order(task: Task, evidence: _Evidence) -> Mark:
    """It fails only if its order is that of another method, or of a known slip, in every run."""
    runs, wanted, methods = evidence.runs, evidence.wanted, evidence.methods
    first = runs[0]
    order = _("it expands {node}", node=_listed(first.expansions))
    is_ruled_out = not (methods or all(may_fit(run, wanted) for run in runs))
    may_keep_first_ways = wanted in _BY_COST and is_ruled_out
    if may_keep_first_ways and all(fits_keeping_first_ways(run, wanted) for run in runs):
        hint = _("It keeps the first way to a node, even when a cheaper one turns up.")
        return Mark(Verdict.FAIL, hint=hint, case=_disturbed_problem())
    is_shown_enough = len(runs) >= _FEWEST_RUNS and wanted == "a-star"
    if not methods and is_shown_enough and (slip := slip_in_f(runs)):
        return Mark(Verdict.FAIL, hint=is_instead(slip, wanted), case=_disturbed_problem())
    if not methods:
        message = _("its order on its own problem fits no method; {fix}", fix=how_to_untie())
        return Mark(Verdict.REVIEW, message)
    instead = _("Its order of expansions is not that of {wanted}.", wanted=title_of(task.method))
    if len(methods) == 1 and len({*first.expansions}) >= FEWEST_EXPANDED:
        instead = is_instead(methods[0], task.method)
    if wanted in methods_in_place(first):
        return Mark(Verdict.FAIL, hint=instead, case=_disturbed_problem())
    return Mark(Verdict.FAIL, hint=instead, case=_("its own problem"), got=order)


def _still_in_doubt(evidence: _Evidence) -> str | None:
    """What the runs have yet to show of a search that fits the task's method; or None."""
    runs, methods = evidence.runs, evidence.methods
    if evidence.wanted not in methods:
        return None
    if len(methods) > 1:
        return _(
            "its own problem does not tell {methods} apart; {fix}",
            methods=", ".join(map(title_of, methods)),
            fix=how_to_untie(),
        )
    if not runs[0].answer:
        return _("no path could be read from its answer; let it return the list of its states")
    if len(runs) < _FEWEST_RUNS:
        return _("it could not be run often enough to be sure; {fix}", fix=how_to_untie())
    if evidence.unseen:
        return _(
            "it is right on its own problem, but that does not show {what}; {fix}",
            what=next(iter(evidence.unseen)),
            fix=how_to_untie(),
        )
    return None


def _to_be_shown(method: str, first: OwnRun) -> dict[str, Callable[[OwnRun], bool]]:
    """What some run must show of a search by that method, each with the test of a run that does."""

    def takes_a_cheaper_way(run: OwnRun) -> bool:
        return not fits_keeping_first_ways(run, method)

    tests: dict[str, Callable[[OwnRun], bool]] = {
        _("whether it leaves dead ends out of its path"): has_met_a_dead_end
    }
    if method == "depth-first":
        tests[_("whether it avoids cycles")] = has_met_a_cycle
    if method in _BY_COST:
        what = _("whether it takes a cheaper way to a node that it has already found")
        tests[what] = takes_a_cheaper_way
    if method in _BY_COST and not has_unit_costs(first):
        tests[_("whether it tests for the goal too early")] = has_looked_past_the_goal
    if method in _BY_COST:
        tests[_("whether a cheaper way that it finds gets into its path")] = has_rerouted_its_path
    return tests


def _mark_of_answers(task: Task, runs: list[OwnRun]) -> Mark:
    """A disturbed heuristic may overestimate, so a path that was found with it need not be best."""
    must_be_best = task.asks in ("cheapest", "fewest moves")
    for run in runs:
        is_first = run is runs[0]
        if not run.answer:
            if run.end is Ending.DONE:
                message = _("it gives no path when its moves are changed; read the code")
                return Mark(Verdict.REVIEW, message)
        elif must_be_best and not is_shortest(run, by_cost=task.asks == "cheapest"):
            if not run.estimates:
                case = _("its own problem") if is_first else _disturbed_problem()
                hint = usual_hint(Slip.NOT_BEST)
                return Mark(Verdict.FAIL, hint=hint, case=case, got=_listed(run.answer))
            if is_first:
                message = _(
                    "its path is not a best one, which may be its heuristic's fault; read the code"
                )
                return Mark(Verdict.REVIEW, message)
    return Mark(Verdict.PASS, _("it was judged on its own problem, as it cannot be given ours"))


def _disturbed_problem() -> str:
    return _("its own problem, with its moves and estimates changed")


def _listed(states: list[str]) -> str:
    return ", ".join([*states[:_STATES_SHOWN], *["..."] * (len(states) > _STATES_SHOWN)])
