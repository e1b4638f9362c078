"""IDA* (Korf, 1985): depth-first search under a rising bound on f."""

from math import inf

from pyswip_bridge.native.common import Search, unwind
from pyswip_bridge.search.problem import Answer, Answers, Cost, Space, State


def solve(space: Space) -> Answers:
    """ida_star/3 and проход/3"""
    _, successors, is_goal, heuristic = space
    path: dict[State, None] = {}  # in order, with a quick `in`
    next_bound: Cost = 0

    def within(node: State, f: Cost, g: Cost) -> Search:
        """в_пределе/5"""
        nonlocal next_bound
        path[node] = None
        if f == bound and is_goal(node):  # new in this pass
            yield Answer([*path], g)
        for child, cost in successors(node):
            if child not in path:
                g1 = g + cost
                h = heuristic(child)
                f1 = g1 + h if g1 + h > f else f
                if f1 <= bound:
                    yield within(child, f1, g1)
                elif f1 < next_bound:
                    next_bound = f1
        path.popitem()

    while next_bound < inf:
        bound, next_bound = next_bound, inf
        yield from unwind(within(space.start, 0, 0))
