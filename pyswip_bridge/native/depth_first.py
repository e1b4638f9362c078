"""Figure 11.7: depth-first search with a cycle check."""

from pyswip_bridge.native.common import Path, Search, unwind
from pyswip_bridge.search.problem import Answer, Answers, Cost, Space, State


def solve(space: Space) -> Answers:
    """решить/2"""
    return unwind(depth_first(space, Path(), space.start, 0))


def depth_first(space: Space, path: Path, node: State, g: Cost) -> Search:
    """вглубину/3. As in the book, `path` does not hold `node` yet."""
    if space.is_goal(node):
        yield Answer([*path, node], g)
    for child, cost in space.successors(node):
        if child not in path:
            path.push(node)
            yield depth_first(space, path, child, g + cost)
            path.drop()
