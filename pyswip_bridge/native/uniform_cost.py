"""Uniform-cost search: the cheapest open path goes first. It asks no h."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]
Pair = tuple[Node, "Pair | None"]  # a path, held as Prolog holds a list


def uniform_cost(start: Node, successors: Rule, is_goal: Rule) -> Paths:
    """uniform_cost/3. Each path has its goal first."""
    best = {start: 0}  # the least g found for each state
    # Of equal g, the newest goes first: `age` counts down.
    age = 0
    heap: list[Any] = [(0, age, start, None)]
    while heap:
        g, _, node, before = heappop(heap)  # дешевейший/2
        if g > best[node]:  # развить 1: a cheaper way has turned up
            continue
        path = (node, before)  # [Верш|Путь]
        if is_goal(node):  # развить 2
            yield as_list(path)
        for child, cost in successors(node):  # развить 3
            g1 = g + cost
            if g1 < best.get(child, inf):  # в_кучу 1
                best[child] = g1
                age -= 1
                heappush(heap, (g1, age, child, path))


def as_list(path: Pair | None) -> list[Node]:
    nodes = []
    while path:
        node, path = path
        nodes.append(node)
    return nodes
