"""Figure 11.8: depth-first search with a depth limit."""

from collections.abc import Callable, Iterator
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]


def depth_limited(
    start: Node, successors: Rule, is_goal: Rule, max_depth: int
) -> Paths:
    """Each path has its start first, as in the book."""

    def descend(node: Node, left: int) -> Paths:
        """вглубину2/3. It has no cycle check."""
        if is_goal(node):  # вглубину2 1
            yield [node]
        if left > 0:  # вглубину2 2
            for child in successors(node):
                for rest in descend(child, left - 1):
                    yield [node, *rest]

    yield from descend(start, max_depth)
