"""A* as graph search, which opens a state again for a cheaper path."""

from heapq import heappop, heappush
from math import inf

from pyswip_bridge.native.common import Chain, unchain
from pyswip_bridge.search.problem import Answer, Answers, Cost, Space, State


def solve(space: Space) -> Answers:
    """a_star/3, выбрать/2 and открыть/4"""
    start, successors, is_goal, heuristic = space
    # Least f first, then the newest: a heap of f values, and a stack for each.
    heap: list[Cost] = [0]
    stacks: dict[Cost, list[Chain]] = {0: [(0, start, None)]}
    best: dict[State, Cost] = {start: 0}
    while heap:
        stack = stacks[heap[0]]
        g, node, _ = path = stack.pop()
        if not stack:
            del stacks[heappop(heap)]
        if g > best[node]:
            continue
        if is_goal(node):
            yield Answer(unchain(path), g)
        for child, cost in successors(node):
            g1 = g + cost
            g0 = best.get(child)
            if (g0 is None or g1 < g0) and (h := heuristic(child)) != inf:
                best[child] = g1
                f = g1 + h
                if f not in stacks:
                    stacks[f] = []
                    heappush(heap, f)
                stacks[f].append((g1, child, path))
