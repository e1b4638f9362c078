"""Is a reply right? Judged from what the exercise asks, with none of the listings' code."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from pyswip_bridge.homework.cases import Case
from pyswip_bridge.homework.child import frozen
from pyswip_bridge.homework.tasks import Task
from pyswip_bridge.native.show_blocks import picture
from pyswip_bridge.verify.difference import shortened

Path = tuple[Any, ...]
_COLOURS = re.compile(r"\x1b\[[\d;]*m")


class Fault(NamedTuple):
    slip: str | None  # a key of hints.HINTS, where the fault is a usual one
    expected: str
    got: str


def fault(task: Task, case: Case, reply: dict[str, Any]) -> Fault | None:
    if task.asks == "picture":
        return _picture_fault(case, reply)
    answers = [frozen(answer) for answer in reply.get("answers", [])]
    wanted = _best_paths(task, case) if task.asks in ("cheapest", "fewest moves") else None
    shown = wanted if wanted is not None else sorted(_paths(task, case, case.max_depth), key=repr)
    expected = _listed([path[::-1] if task.order == "goal first" else path for path in shown])
    if "error" in reply:
        return Fault(None, expected, reply["error"])
    if reply.get("endless"):
        return Fault(_why_endless(task, case), expected, "a search that does not end")
    if not all(isinstance(answer, tuple) for answer in answers):
        return Fault(None, expected, _listed(answers))
    forwards, backwards = answers, [answer[::-1] for answer in answers]
    readings = {"start first": [forwards], "goal first": [backwards]}.get(
        task.order, [forwards, backwards]
    )
    slips = [_slip(task, case, paths, wanted) for paths in readings]
    if "" in slips:
        return None
    if any(_slip(task, case, paths, wanted) == "" for paths in (forwards, backwards)):
        slips = ["reversed"]
    return Fault(next(filter(None, slips), None), expected, _listed(answers))


def _slip(task: Task, case: Case, paths: list[Path], best: list[Path] | None) -> str | None:
    """Empty if the paths, start first, are right; None if they are wrong in no usual way."""
    if best is not None:
        if not (paths and best):
            return None if paths or best else ""
        if not _is_walk(case, paths[0]):
            return None
        return "" if _length(task, case, paths[0]) == _length(task, case, best[0]) else "not best"
    if not all(_is_walk(case, path) for path in paths):
        return None
    limit = case.max_depth
    found = set(paths)
    if task.asks == "acyclic paths":  # whether a self-loop may be followed is left open
        found = {tuple(node for node, _ in groupby(path)) for path in paths}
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


def _paths(task: Task, case: Case, limit: int | None) -> set[Path]:
    """Every path that the task asks for, grown a move at a time."""
    found: set[Path] = set()
    level = {(*case.before[::-1], case.start)}
    while level and (limit is None or len(next(iter(level))) <= limit + 1):
        found |= {path for path in level if path[-1] in case.goals}
        level = {
            (*path, to)
            for path in level
            for source, to, _ in case.arcs
            if source == path[-1] and (task.asks == "all paths" or to not in path)
        }
    return found


def _best_paths(task: Task, case: Case) -> list[Path]:
    """One best path, or none."""
    weighted = task.asks == "cheapest"
    distance, path = case.distances(weighted), [case.start]
    if case.start not in distance:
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


def _is_walk(case: Case, path: Path) -> bool:
    given = (*case.before[::-1], case.start)
    arcs = {arc[:2] for arc in case.arcs}
    steps = pairwise(path[len(case.before) :])
    return path[: len(given)] == given and path[-1] in case.goals and arcs.issuperset(steps)


def _length(task: Task, case: Case, path: Path) -> int:
    costs = {(a, b): cost if task.asks == "cheapest" else 1 for a, b, cost in case.arcs}
    return sum(costs[step] for step in pairwise(path))


def _why_endless(task: Task, case: Case) -> str:
    reached = {case.start}
    for _ in case.arcs:  # a walk longer than the number of arcs goes round a cycle
        reached = {to for source, to, _ in case.arcs if source in reached}
    if not any(source in reached for source, _, _ in case.arcs):
        return "endless"
    return "too deep" if task.asks == "all paths" else "no cycle check"


def _listed(paths: list[Any]) -> str:
    return ", ".join(map(shortened, paths[:6])) + ", ..." * (len(paths) > 6) or "no answer"


def _picture_fault(case: Case, reply: dict[str, Any]) -> Fault | None:
    expected, printed = "\n".join(picture(case.start)), reply.get("printed", "")
    if reply.get("endless"):
        return Fault("endless", expected, "a run that does not end")
    if "error" in reply:
        return Fault(None, expected, reply["error"])
    stacks = [stack for stack in case.start if stack]
    blocks = {block for stack in stacks for block in stack}
    lines = _COLOURS.sub("", printed).expandtabs().splitlines()
    untitled = [line for line in lines if blocks.issuperset(re.findall(r"[^\W\d_]", line))]
    for reading in (untitled, lines):  # words beside the blocks may be a title or a margin
        seen = list(_stacks_seen(reading, blocks))
        names = [tuple(block for _, block in stack) for stack in seen]
        rows = sorted({row for stack in seen for row, _ in stack})
        if names == stacks and all([row for row, _ in s] == rows[-len(s) :] for s in seen):
            return None
    is_upside_down = names != stacks and names == [stack[::-1] for stack in stacks]
    slip = "upside down" if is_upside_down else "hanging" if names == stacks else None
    return Fault(slip, expected, printed[:500].rstrip() or "nothing printed")


def _stacks_seen(lines: list[str], blocks: set[str]) -> Iterator[list[tuple[int, str]]]:
    """For each column that holds blocks, left to right: the row and name of each, top first."""
    marks = sorted(
        (word.start() + place, row, block)
        for row, line in enumerate(lines)
        for word in re.finditer(r"[^\W_]+", line)
        if blocks.issuperset(word[0])
        for place, block in enumerate(word[0])
    )
    for _, column in groupby(marks, key=lambda mark: mark[0]):
        yield [(row, block) for _, row, block in column]
