"""Exercise 11.1: figure 11.7, with node and path in one list."""

from pyswip_bridge.native.common import Path, Search, unwind
from pyswip_bridge.search.problem import Answer, Answers, Cost, Space


def solve(space: Space) -> Answers:
    """вглубину1([Старт], Решение)"""
    candidate = Path()
    candidate.push(space.start)
    return unwind(extend(space, candidate, 0))


def extend(space: Space, path: Path, g: Cost) -> Search:
    """вглубину1/2. The cycle check leaves out the last node."""
    node = path[-1]
    if space.is_goal(node):
        yield Answer([*path], g)
    for child, cost in space.successors(node):
        if not path.had_before_last(child):
            path.push(child)
            yield extend(space, path, g + cost)
            path.drop()
