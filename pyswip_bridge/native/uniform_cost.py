"""Uniform-cost search: the cheapest open path goes first. It asks no h."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]


def uniform_cost(start: Node, successors: Rule, is_goal: Rule) -> Paths:
    """uniform_cost/3 and в_кучу/4. Each path has its goal first."""
    best = {start: 0}  # the least g found for each state
    # Of equal g, the newest goes first: `age` counts down.
    age = 0
    heap: list[Any] = [(0, age, start, [])]
    while heap:
        g, _, node, before = heappop(heap)
        if g > best[node]:  # a cheaper way there has turned up since
            continue
        path = [node, *before]
        if is_goal(node):
            yield path
        for child, cost in successors(node):
            g1 = g + cost
            if g1 < best.get(child, inf):
                best[child] = g1
                age -= 1
                heappush(heap, (g1, age, child, path))
