"""Iterative deepening: depth-first search to depth 0, 1, 2, ..."""

from collections.abc import Callable, Iterator
from math import inf
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]


def iterative_deepening(
    start: Node, successors: Rule, is_goal: Rule
) -> Paths:
    """Paths come shortest first, each with its goal first."""
    yield from deepen(start, successors, is_goal, inf)


def deepen(
    start: Node, successors: Rule, is_goal: Rule, max_depth: float
) -> Paths:
    """с_углублением/3 and углублять/5"""

    def descend(path: list[Node], left: int) -> Paths:
        """спуск/3: extends a path by exactly `left` moves"""
        node = path[0]
        if left == 0:
            yield path
        else:
            for child in successors(node):
                if child not in path:
                    yield from descend([child, *path], left - 1)

    depth, reached = 0, True
    while reached and depth <= max_depth:
        reached = False  # if no path is this long, none is longer
        for path in descend([start], depth):
            reached = True
            if is_goal(path[0]):
                yield path
        depth += 1
