"""Recursive best-first search (Korf, 1993)."""

from bisect import insort_left, insort_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import inf
from operator import attrgetter
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]


@dataclass
class Branch:
    node: Node
    ff: float  # the least f on the edge of its forgotten subtree
    f: float
    g: float


by_ff = attrgetter("ff")


def rbfs(
    start: Node, successors: Rule, is_goal: Rule, heuristic: Rule
) -> Paths:
    """rbfs/3. Each path has its goal first."""

    def explore(before: list[Node], top: Branch, limit: float) -> Paths:
        """раскрыть/4, потомок/4 and лучший/4. It leaves a new top.ff."""
        path = [top.node, *before]
        if top.ff == top.f and is_goal(top.node):  # never explored before
            yield path
        children: list[Branch] = []
        for child, cost in successors(top.node):
            if child not in path:
                g = top.g + cost
                h = heuristic(child)
                f = max(top.f, g + h)
                branch = Branch(child, max(top.ff, f), f, g)
                insort_right(children, branch, key=by_ff)
        while least(children) <= limit and least(children) < inf:
            best = children.pop(0)
            limit1 = min(limit, least(children))
            yield from explore(path, best, limit1)
            insort_left(children, best, key=by_ff)
        top.ff = least(children)

    yield from explore([], Branch(start, 0, 0, 0), inf)


def least(children: list[Branch]) -> float:
    """наименьшая/2"""
    return children[0].ff if children else inf
