"""Exercise 11.2: the cycle check and the depth limit together."""

from collections.abc import Callable, Iterator
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]


def depth_limited_acyclic(
    start: Node, successors: Rule, is_goal: Rule, max_depth: int
) -> Paths:
    """вглубину3/3. Each path has its start first."""

    def descend(path: list[Node], left: int) -> Paths:
        """без_циклов/4"""
        node = path[0]
        if is_goal(node):
            yield path[::-1]
        if left > 0:
            for child in successors(node):
                if child not in path:
                    yield from descend([child, *path], left - 1)

    yield from descend([start], max_depth)
