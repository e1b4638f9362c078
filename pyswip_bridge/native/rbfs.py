"""Recursive best-first search (Korf, 1993)."""

from bisect import insort_left, insort_right
from math import inf
from operator import itemgetter

from pyswip_bridge.native.common import Path, Search, unwind
from pyswip_bridge.search.problem import Answer, Answers, Cost, Space, State

# ff, the least f on the edge of the forgotten subtree; state; f; g
Node = tuple[Cost, State, Cost, Cost]
by_ff = itemgetter(0)


def solve(space: Space) -> Answers:
    """rbfs/3"""
    return unwind(explore(space, Path(), (0, space.start, 0, 0), inf))


def explore(space: Space, path: Path, top: Node, limit: Cost) -> Search:
    """раскрыть/4, лучший/4 and потомок/4. It returns the new ff."""
    ff, node, f, g = top
    path.push(node)
    if ff == f and space.is_goal(node):  # never explored before
        yield Answer([*path], g)
    children: list[Node] = []
    for child, cost in space.successors(node):
        if child not in path:
            h = space.h(child)
            f1 = max(f, g + cost + h)
            insort_right(children, (max(ff, f1), child, f1, g + cost), key=by_ff)
    while least(children) <= limit and least(children) < inf:
        best = children.pop(0)
        limit1 = min(limit, least(children))
        ff1 = yield explore(space, path, best, limit1)
        insort_left(children, (ff1, *best[1:]), key=by_ff)
    path.drop()
    return least(children)


def least(children: list[Node]) -> Cost:
    """наименьшая/2"""
    return children[0][0] if children else inf
