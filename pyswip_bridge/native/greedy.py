"""Greedy best-first search, which opens each state once."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]


def greedy(
    start: Node, successors: Rule, is_goal: Rule, heuristic: Rule
) -> Paths:
    """greedy/2, шагнуть/3 and оценить/4. Each path has its goal first."""
    seen = {start}
    # The least h goes first. Of equal h, the newest does: `age` counts down.
    age = 0
    heap: list[Any] = [(0, age, start, [])]
    while heap:
        _, _, node, before = heappop(heap)
        path = [node, *before]
        if is_goal(node):
            yield path
        for child, _ in successors(node):
            if child not in seen and (h := heuristic(child)) < inf:
                seen.add(child)
                age -= 1
                heappush(heap, (h, age, child, path))
