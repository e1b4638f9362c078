"""A* as graph search, which opens a state again for a cheaper path."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]
Pair = tuple[Node, "Pair | None"]  # a path, held as Prolog holds a list


def a_star(
    start: Node, successors: Rule, is_goal: Rule, heuristic: Rule
) -> Paths:
    """a_star/3. Each path has its goal first."""
    best = {start: 0}  # the least g found for each state
    # The least f goes first. Of equal f, the newest does: `age` counts down.
    age = 0
    heap: list[Any] = [(0, age, 0, start, None)]
    while heap:
        _, _, g, node, before = heappop(heap)  # выбрать/2
        if g > best[node]:  # продолжить 1: a cheaper way has turned up
            continue
        path = (node, before)  # [Верш|Путь]
        if is_goal(node):  # продолжить 2
            yield as_list(path)
        for child, cost in successors(node):  # продолжить 3
            g1 = g + cost
            if g1 < best.get(child, inf) and (h := heuristic(child)) < inf:
                best[child] = g1  # открыть 1
                age -= 1
                heappush(heap, (g1 + h, age, g1, child, path))


def as_list(path: Pair | None) -> list[Node]:
    nodes = []
    while path:
        node, path = path
        nodes.append(node)
    return nodes
