"""Breadth-first search that visits each state once."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]


def breadth_first(start: Node, successors: Rule, is_goal: Rule) -> Paths:
    """вширину/2, обход/4 and в_очередь/4. Each path has its goal first."""
    queue = deque([[start]])
    seen = {start}
    while queue:
        path = queue.popleft()
        node = path[0]
        if is_goal(node):
            yield path
        for child in successors(node):
            if child not in seen:
                seen.add(child)
                queue.append([child, *path])
