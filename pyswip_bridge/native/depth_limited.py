"""Figure 11.8: depth-first search with a depth limit."""

from pyswip_bridge.native.common import Search, unwind
from pyswip_bridge.search.problem import Answer, Answers, Cost, Space, State


def solve(space: Space, max_depth: int) -> Answers:
    """вглубину2(Старт, Решение, МаксГлуб)"""
    return unwind(limited(space, [], space.start, 0, max_depth))


def limited(space: Space, path: list[State], node: State, g: Cost, left: int) -> Search:
    """вглубину2/3. It has no cycle check."""
    if space.is_goal(node):
        yield Answer([*path, node], g)
    if left > 0:
        for child, cost in space.successors(node):
            path.append(node)
            yield limited(space, path, child, g + cost, left - 1)
            path.pop()
