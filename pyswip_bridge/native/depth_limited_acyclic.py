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

    def descend(before: list[Node], node: Node, left: int) -> Paths:
        """без_циклов/4"""
        if is_goal(node):  # без_циклов 1
            yield [node]
        if left > 0:  # без_циклов 2
            path = [node, *before]
            for child in successors(node):
                if child not in path:
                    for rest in descend(path, child, left - 1):
                        yield [node, *rest]

    yield from descend([], start, max_depth)
