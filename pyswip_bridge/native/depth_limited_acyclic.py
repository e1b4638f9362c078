"""Exercise 11.2: the cycle check and the depth limit together."""

from pyswip_bridge.native.common import Path, Search, unwind
from pyswip_bridge.search.problem import Answer, Answers, Cost, Space, State


def solve(space: Space, max_depth: int) -> Answers:
    """вглубину3/3"""
    return unwind(acyclic(space, Path(), space.start, 0, max_depth))


def acyclic(space: Space, path: Path, node: State, g: Cost, left: int) -> Search:
    """без_циклов/4"""
    path.push(node)
    if space.is_goal(node):
        yield Answer([*path], g)
    if left > 0:
        for child, cost in space.successors(node):
            if child not in path:
                yield acyclic(space, path, child, g + cost, left - 1)
    path.drop()
