"""The mark that a search earns in place, on its author's own problem."""

from pyswip_bridge.language import _
from pyswip_bridge.marking.hints import Slip, usual_hint
from pyswip_bridge.marking.method_names import is_instead, title_of
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.marking.task import Task
from pyswip_bridge.student.entries import FEWEST_EXPANDED
from pyswip_bridge.student.in_place import goes_round, has_unit_costs, is_shortest, methods_in_place
from pyswip_bridge.student.submission import Ending, OwnRun, Verdict
from pyswip_bridge.student.unread import how_to_untie

_STATES_SHOWN = 12


def mark_in_place(task: Task, run: OwnRun) -> Mark:
    """It is left for review unless that one problem settles the matter."""
    if run.end is Ending.ERROR:
        return Mark(Verdict.ERROR, run.error)
    own_problem = _("its own problem")
    if goes_round(run) and task.method == "depth-first":
        got = _("a search that does not end")
        return Mark(Verdict.FAIL, hint=usual_hint(Slip.NO_CYCLE_CHECK), case=own_problem, got=got)
    methods = methods_in_place(run)
    wanted = task.method
    if wanted == "uniform-cost" and has_unit_costs(run):
        wanted = "breadth-first"  # with such costs they are one search
    if doubt := _doubt(task, run, methods, wanted):
        return Mark(Verdict.REVIEW, doubt)
    if wanted not in methods:
        order = _("it expands {node}", node=_listed(run.expansions))
        instead = _(
            "Its order of expansions is not that of {wanted}.", wanted=title_of(task.method)
        )
        if len(methods) == 1 and len({*run.expansions}) >= FEWEST_EXPANDED:
            instead = is_instead(methods[0], task.method)
        return Mark(Verdict.FAIL, hint=instead, case=own_problem, got=order)
    must_be_best = task.asks in ("cheapest", "fewest moves")
    if must_be_best and not is_shortest(run, by_cost=task.asks == "cheapest"):
        if run.estimates:
            message = _(
                "its path is not a best one, which may be its heuristic's fault; read the code"
            )
            return Mark(Verdict.REVIEW, message)
        got = _listed(run.answer or [])
        return Mark(Verdict.FAIL, hint=usual_hint(Slip.NOT_BEST), case=own_problem, got=got)
    return Mark(Verdict.PASS, _("it was judged on its own problem, as it cannot be given ours"))


def _doubt(task: Task, run: OwnRun, methods: list[str], wanted: str) -> str | None:
    """Why this run cannot settle the mark, and what to add to the file; or None."""
    general = how_to_untie()
    if task.strict or task.takes_depth or task.takes_path or task.method == "rbfs":
        return _("this task is judged on our graphs, which it cannot be given; {fix}", fix=general)
    if task.takes_heuristic and not (run.estimates or goes_round(run)):
        return _("it calls no heuristic that could be seen; {fix}", fix=general)
    if not (run.has_succeeded or run.answer or goes_round(run)):
        return _("it cannot be given our graphs, and finds no path on its own; {fix}", fix=general)
    if not methods:
        return _("its order on its own problem fits no method; {fix}", fix=general)
    if wanted in methods and len(methods) > 1:
        return _(
            "its own problem does not tell {methods} apart; call it on a harder start, or {fix}",
            methods=", ".join(map(title_of, methods)),
            fix=general,
        )
    if wanted in methods and not run.answer:
        return _("no path could be read from its answer; let it return the list of its states")
    return None


def _listed(states: list[str]) -> str:
    return ", ".join([*states[:_STATES_SHOWN], *["..."] * (len(states) > _STATES_SHOWN)])
