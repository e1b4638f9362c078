"""Is a run right? Judged from what the exercise asks, with none of the listings' code."""

from itertools import groupby, pairwise
from math import inf
from typing import Any, NamedTuple

from pyswip_bridge.language import _
from pyswip_bridge.marking.task import Task
from pyswip_bridge.search.problem import State
from pyswip_bridge.student.graphs import Graph
from pyswip_bridge.student.methods import METHODS, departure
from pyswip_bridge.student.submission import Record
from pyswip_bridge.verify.difference import shortened

Path = tuple[Any, ...]


class Fault(NamedTuple):
    slip: str | None  # a key of hints.HINTS, where the fault is a usual one
    expected: str
    got: str


def method_fault(method: str, tree: Graph, expansions: list[State]) -> Fault | None:
    if not (found := departure(METHODS[method], tree, expansions)):
        return None
    before = ", ".join(map(str, found.before[-12:]))
    if found.fault == "early":
        expected = _("after {before}, it expands {node}", before=before, node=found.due)
    elif found.fault == "again":
        expected = _(
            "after {before}, it does not expand {node} again", before=before, node=found.node
        )
    else:
        expected = _("after {before}, it goes on from the path that it is on", before=before)
    return Fault(found.fault, expected, _("it expands {node}", node=found.node))


def answer_fault(task: Task, case: Graph, record: Record, given: list[Any]) -> Fault | None:
    answers = [*map(_frozen, given)]
    best = None if task.asks.endswith("paths") else _best_paths(task, case)
    if record.end == "done":
        slip, got = _answers_slip(task, case, answers, best), None
    elif record.end == "endless":
        slip, got = _why_endless(task, case), _("a search that does not end")
    else:
        slip, got = "error", record.error
    if slip == "":
        return None
    shown = best if best is not None else sorted(_paths(task, case, case.max_depth), key=repr)
    expected = _listed([path[::-1] if task.order == "goal first" else path for path in shown])
    return Fault(slip, expected, got or _listed(answers))


def _answers_slip(
    task: Task, case: Graph, answers: list[Any], best: list[Path] | None
) -> str | None:
    if not all(isinstance(answer, tuple) and answer for answer in answers):
        return None
    forwards, backwards = answers, [answer[::-1] for answer in answers]
    readings = {"start first": [forwards], "goal first": [backwards]}.get(
        task.order, [forwards, backwards]
    )
    slips = [_slip(task, case, paths, best) for paths in readings]
    if "" in slips:
        return ""
    if any(_slip(task, case, paths, best) == "" for paths in (forwards, backwards)):
        return "reversed"
    return next(filter(None, slips), None)


def _frozen(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    return f"<{value['object']}>" if isinstance(value, dict) else value


def _slip(task: Task, case: Graph, paths: list[Path], best: list[Path] | None) -> str | None:
    """Empty if the paths, start first, are right; None if they are wrong in no usual way."""
    if best is not None:
        if not paths:
            return "gives up" if best and len(best[0]) > 5 else None if best else ""
        if not _is_walk(case, paths[0]):
            return None
        if case.max_depth is not None and len(paths[0]) - 1 > case.max_depth:
            return "too deep"
        if task.asks == "a path":
            return ""
        return "" if _length(task, case, paths[0]) == _length(task, case, best[0]) else "not best"
    if not all(_is_walk(case, path) for path in paths):
        return None
    limit = case.max_depth
    found = set(paths)
    if task.asks == "acyclic paths":  # whether a self-loop may be followed is left open
        found = {tuple(node for node, _run in groupby(path)) for path in paths}
        if any(len(set(path)) < len(path) for path in found):
            return "no cycle check"
    right = _paths(task, case, limit)
    if limit is not None and any(len(path) - 1 > limit for path in paths):
        return "too deep"
    if found == right:
        return ""
    if limit is not None and found == _paths(task, case, limit - 1):
        return "too shallow"
    return "lost answers" if found < right else None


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
    if distance.get(case.start, inf) > (10**9 if case.max_depth is None else case.max_depth):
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


def _why_endless(task: Task, case: Graph) -> str:
    reached = {case.start}
    for _arc in case.arcs:  # a walk longer than the number of arcs goes round a cycle
        reached = {to for source, to, _cost in case.arcs if source in reached}
    if not any(source in reached for source, _to, _cost in case.arcs):
        return "endless"
    return "too deep" if task.asks == "all paths" else "no cycle check"


def _listed(paths: list[Any]) -> str:
    return ", ".join(map(shortened, paths[:6])) + ", ..." * (len(paths) > 6) or _("no answer")
