"""Greedy best-first search, which opens each state once."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]
Pair = tuple[Node, "Pair | None"]  # a path, held as Prolog holds a list


def greedy(
    start: Node, successors: Rule, is_goal: Rule, heuristic: Rule
) -> Paths:
    """greedy/2. Each path has its goal first."""
    seen = {start}
    # The least h goes first. Of equal h, the newest does: `age` counts down.
    age = 0
    heap: list[Any] = [(0, age, start, None)]
    while heap:
        _, _, node, before = heappop(heap)  # ближайший/2
        path = (node, before)  # [Верш|Путь]
        if is_goal(node):  # шагнуть 1
            yield as_list(path)
        for child, _ in successors(node):  # шагнуть 2
            if child not in seen and (h := heuristic(child)) < inf:
                seen.add(child)  # оценить 1
                age -= 1
                heappush(heap, (h, age, child, path))


def as_list(path: Pair | None) -> list[Node]:
    nodes = []
    while path:
        node, path = path
        nodes.append(node)
    return nodes
