"""A* as graph search, which opens a state again for a cheaper path."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]


def a_star(
    start: Node, successors: Rule, is_goal: Rule, heuristic: Rule
) -> Paths:
    """a_star/3, выбрать/2 and открыть/4. Each path has its goal first."""
    best = {start: 0}  # the least g found for each state
    # The least f goes first. Of equal f, the newest does: `age` counts down.
    age = 0
    heap: list[Any] = [(0, age, 0, start, [])]
    while heap:
        _, _, g, node, before = heappop(heap)
        if g > best[node]:  # a cheaper way there has turned up since
            continue
        path = [node, *before]
        if is_goal(node):
            yield path
        for child, cost in successors(node):
            g1 = g + cost
            if g1 < best.get(child, inf) and (h := heuristic(child)) < inf:
                best[child] = g1
                age -= 1
                heappush(heap, (g1 + h, age, g1, child, path))
