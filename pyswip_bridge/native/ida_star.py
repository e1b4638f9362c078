"""IDA* (Korf, 1985): depth-first search under a rising bound on f."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]


def ida_star(
    start: Node, successors: Rule, is_goal: Rule, heuristic: Rule
) -> Paths:
    """ida_star/3 and проход/4. Each path has its goal first."""
    next_bound: float = 0  # the least f past the bound

    def within(path: list[Node], f: float, g: float) -> Paths:
        """в_пределе/5. f never falls along a path."""
        nonlocal next_bound
        node = path[0]
        if f == bound and is_goal(node):  # so this path is new in this pass
            yield path
        for child, cost in successors(node):
            if child not in path:
                g1 = g + cost
                h = heuristic(child)
                f1 = max(f, g1 + h)
                if f1 <= bound:
                    yield from within([child, *path], f1, g1)
                elif f1 < next_bound:
                    next_bound = f1

    while next_bound < inf:
        bound, next_bound = next_bound, inf
        yield from within([start], 0, 0)
