"""Exercise 11.1: figure 11.7, with node and path in one list."""

from collections.abc import Callable, Iterator
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]


def depth_first_path(
    path: list[Node], successors: Rule, is_goal: Rule
) -> Paths:
    """вглубину1/2. It extends `path` to a goal; both run backwards."""
    node = path[0]
    if is_goal(node):
        yield path
    for child in successors(node):
        if child not in path[1:]:
            yield from depth_first_path([child, *path], successors, is_goal)
