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

    def descend(path: list[Node], left: int) -> Paths:
        """вглубину2/3. It has no cycle check."""
        node = path[0]
        if is_goal(node):
            yield path[::-1]
        if left > 0:
            for child in successors(node):
                yield from descend([child, *path], left - 1)

    yield from descend([start], max_depth)
