"""Iterative deepening: depth-first search to depth 0, 1, 2, ..."""

from pyswip_bridge.native.common import Path, Search, unwind
from pyswip_bridge.search.problem import Answer, Answers, Cost, Space, State


def solve(space: Space, max_depth: float) -> Answers:
    """с_углублением/3 and углублять/4"""
    depth, reached = 0, True
    while reached and depth <= max_depth:
        reached = yield from unwind(descend(space, Path(), space.start, 0, depth))
        depth += 1


def descend(space: Space, path: Path, node: State, g: Cost, left: int) -> Search:
    """спуск/3. It returns whether any path was long enough."""
    path.push(node)
    reached = left == 0
    if reached:
        if space.is_goal(node):
            yield Answer([*path], g)
    else:
        for child, cost in space.successors(node):
            if child not in path:
                reached |= yield descend(space, path, child, g + cost, left - 1)
    path.drop()
    return reached
