"""A* as graph search, which opens a state again for a cheaper path."""

from heapq import heappop, heappush
from math import inf

from pyswip_bridge.native.common import Chain, unchain
from pyswip_bridge.problem import Answer, Answers, Cost, Space, State


def solve(space: Space) -> Answers:
    """a_star/3, выбрать/2 and открыть/4"""
    start, successors, is_goal, heuristic = space
    # Least f first, then least h, then the newest. An entry ends as a Chain does.
    heap: list[Chain] = [(0, 0, 0, 0, start, None)]
    best: dict[State, Cost] = {start: 0}
    age = 0
    while heap:
        _, _, _, g, node, _ = path = heappop(heap)
        if g > best[node]:
            continue
        if is_goal(node):
            yield Answer(unchain(path), g)
        for child, cost in successors(node):
            g1 = g + cost
            g0 = best.get(child)
            if (g0 is None or g1 < g0) and (h := heuristic(child)) != inf:
                best[child] = g1
                age -= 1
                heappush(heap, (g1 + h, h, age, g1, child, path))
