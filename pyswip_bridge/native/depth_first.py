"""Figure 11.7: depth-first search with a cycle check."""

from collections.abc import Callable, Iterator
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]


def depth_first(start: Node, successors: Rule, is_goal: Rule) -> Paths:
    """решить/2. Each path has its goal first."""

    def descend(path: list[Node], node: Node) -> Paths:
        """вглубину/3. As in the book, `path` does not hold `node` yet."""
        if is_goal(node):
            yield [node, *path]
        for child in successors(node):
            if child not in path:
                yield from descend([node, *path], child)

    yield from descend([], start)
