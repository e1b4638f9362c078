"""Finds the fault in a run, from what the exercise asks, with none of the listings' code."""

from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

from pyswip_bridge.language import _
from pyswip_bridge.marking.hints import Slip
from pyswip_bridge.marking.task import Task
from pyswip_bridge.search.problem import State
from pyswip_bridge.student.graphs import Graph, without_repeats
from pyswip_bridge.student.methods import METHODS, Misstep, departure
from pyswip_bridge.student.submission import Ending, Record
from pyswip_bridge.verify.difference import shortened

Path = tuple[Any, ...]
_MISSTEPS = {
    Misstep.EARLY: Slip.OUT_OF_TURN,
    Misstep.LEAP: Slip.LEAP,
    Misstep.AGAIN: Slip.AGAIN,
    Misstep.STRAY: Slip.STRAY,
}
_EXPANSIONS_SHOWN = 12
_PATHS_SHOWN = 6


class Fault(NamedTuple):
    slip: Slip
    expected: str
    got: str
    expansion: int | None = None  # how many came before the one at fault, if it is one


def method_fault(method: str, tree: Graph, expansions: list[State]) -> Fault | None:
    """The first expansion that the method would not make, if there is one."""
    if not (found := departure(METHODS[method], tree, expansions)):
        return None
    before = ", ".join(map(str, found.before[-_EXPANSIONS_SHOWN:]))
    if found.misstep is Misstep.EARLY:
        expected = _("after {before}, it expands {node}", before=before, node=found.due)
    elif found.misstep is Misstep.AGAIN:
        expected = _(
            "after {before}, it does not expand {node} again", before=before, node=found.node
        )
    else:
        expected = _("after {before}, it goes on from the path that it is on", before=before)
    got = _("it expands {node}", node=found.node)
    return Fault(_MISSTEPS[found.misstep], expected, got, len(found.before))


def answer_fault(
    task: Task, case: Graph, record: Record, given: list[Any], *, writes_goal_first: bool
) -> Fault | None:
    """What is wrong with the answers, if anything is.

    Unless the task fixes the order, the expected paths are shown as the program writes its own.
    """
    answers = [*map(_frozen, given)]
    best = None if task.asks.endswith("paths") else _best_paths(task, case)
    if record.end is Ending.DONE:
        slip = _answers_slip(task, case, answers, best)
        if slip is Slip.NONE:
            return None
        got = _listed(answers)
    elif record.end is Ending.ENDLESS:
        slip, got = _why_endless(task, case), _("a search that does not end")
    else:
        slip, got = Slip.ERROR, record.error
    shown = best if best is not None else sorted(_paths(task, case, case.max_depth), key=repr)
    is_goal_first = writes_goal_first if task.order == "either" else task.order == "goal first"
    return Fault(slip, _listed([path[::-1] if is_goal_first else path for path in shown]), got)


def _answers_slip(task: Task, case: Graph, answers: list[Any], best: list[Path] | None) -> Slip:
    if not all(isinstance(answer, tuple) and answer for answer in answers):
        return Slip.OTHER
    forwards, backwards = (
        _slip_in_all(task, case, paths) if best is None else _slip_in_first(task, case, paths, best)
        for paths in (answers, [answer[::-1] for answer in answers])
    )
    allowed = {"start first": [forwards], "goal first": [backwards]}.get(
        task.order, [forwards, backwards]
    )
    if Slip.NONE in (forwards, backwards):
        return Slip.NONE if Slip.NONE in allowed else Slip.REVERSED
    return next((slip for slip in allowed if slip is not Slip.OTHER), Slip.OTHER)


def _frozen(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    return f"<{value['object']}>" if isinstance(value, dict) else value


def _slip_in_first(task: Task, case: Graph, paths: list[Path], best: list[Path]) -> Slip:
    """The slip in the first path, for a task that asks for one. Paths are written start first."""
    if not paths:
        return Slip.NO_ANSWER if best else Slip.NONE
    if not _is_walk(case, paths[0]):
        return Slip.OTHER
    if case.max_depth is not None and len(paths[0]) - 1 > case.max_depth:
        return Slip.TOO_DEEP
    direct = _without_self_loops(paths[0])
    if task.asks != "a path" and _length(task, case, direct) != _length(task, case, best[0]):
        return Slip.NOT_BEST
    return Slip.NONE


def _slip_in_all(task: Task, case: Graph, paths: list[Path]) -> Slip:
    """The slip in the paths, for a task that asks for them all. They are written start first."""
    if not all(_is_walk(case, path) for path in paths):
        return Slip.OTHER
    limit = case.max_depth
    found = set(paths)
    if task.asks == "acyclic paths":
        found = {*map(_without_self_loops, paths)}
        if any(len(set(path)) < len(path) for path in found):
            return Slip.NO_CYCLE_CHECK
    right = _paths(task, case, limit)
    if limit is not None and any(len(path) - 1 > limit for path in paths):
        return Slip.TOO_DEEP
    if found == right:
        return Slip.NONE
    if limit is not None and found == _paths(task, case, limit - 1):
        return Slip.TOO_SHALLOW
    return Slip.LOST_ANSWERS if found < right else Slip.OTHER


def _without_self_loops(path: Path) -> Path:
    """The path less its moves that change nothing. Whether to follow one is left open."""
    return tuple(without_repeats(path))


def _paths(task: Task, case: Graph, limit: int | None) -> set[Path]:
    """Every path that the task asks for, grown a move at a time."""
    found: set[Path] = set()
    level = {(*case.before[::-1], case.start)}
    while level and (limit is None or len(next(iter(level))) <= limit + 1):
        found |= {path for path in level if path[-1] in case.goals}
        level = {
            (*path, to)
            for path in level
            for source, to, _cost in case.arcs
            if source == path[-1] and (task.asks == "all paths" or to not in path)
        }
    return found


def _best_paths(task: Task, case: Graph) -> list[Path]:
    """One best path, or none."""
    weighted = task.asks == "cheapest"
    distance, path = case.distances(weighted), [case.start]
    limit = inf if case.max_depth is None else case.max_depth
    if case.start not in distance or distance[case.start] > limit:
        return []
    while distance[path[-1]]:
        path.append(
            next(
                to
                for source, to, cost in case.arcs
                if source == path[-1]
                and distance.get(to) == distance[source] - (cost if weighted else 1)
            )
        )
    return [tuple(path)]


def _is_walk(case: Graph, path: Path) -> bool:
    given = (*case.before[::-1], case.start)
    arcs = {arc[:2] for arc in case.arcs}
    steps = pairwise(path[len(case.before) :])
    return path[: len(given)] == given and path[-1] in case.goals and arcs.issuperset(steps)


def _length(task: Task, case: Graph, path: Path) -> int:
    costs = {(a, b): cost if task.asks == "cheapest" else 1 for a, b, cost in case.arcs}
    return sum(costs[step] for step in pairwise(path))


def _why_endless(task: Task, case: Graph) -> Slip:
    reached = {case.start}
    for _arc in case.arcs:  # a walk longer than the number of arcs goes round a cycle
        reached = {to for source, to, _cost in case.arcs if source in reached}
    if not any(source in reached for source, _to, _cost in case.arcs):
        return Slip.ENDLESS
    return Slip.TOO_DEEP if task.asks == "all paths" else Slip.NO_CYCLE_CHECK


def _listed(paths: list[Any]) -> str:
    texts = [*map(shortened, paths[:_PATHS_SHOWN]), *["..."] * (len(paths) > _PATHS_SHOWN)]
    return ", ".join(texts) or _("no answer")
