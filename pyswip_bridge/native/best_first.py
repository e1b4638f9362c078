"""Best-first search, by the lab manual's rules for expo and prolong."""

from bisect import insort_left, insort_right
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from math import inf
from operator import attrgetter
from typing import Any

Node = Any
Rule = Callable[[Node], Any]
Paths = Iterator[list[Node]]
Growth = Generator[list[Node], None, int]  # yields paths, and returns Yes
PAST_LIMIT, NEVER = 0, -1  # where Prolog has Yes = 1, we yield a path


@dataclass
class Tree:
    node: Node
    f: float
    g: float
    subtrees: list["Tree"]  # in order of f; a leaf has none


by_f = attrgetter("f")


def best_first(
    start: Node, successors: Rule, is_goal: Rule, heuristic: Rule
) -> Paths:
    """эврпоиск/2. Each path has its goal first."""

    def expo(before: list[Node], tree: Tree, limit: float) -> Growth:
        """expo/6. The tree grows in place."""
        path, subtrees = [tree.node, *before], tree.subtrees
        if not subtrees:  # a leaf
            if is_goal(tree.node):  # rule 1
                yield path
            for child, cost in successors(tree.node):  # rule 2
                if child not in path:
                    g = tree.g + cost
                    h = heuristic(child)
                    leaf = Tree(child, g + h, g, [])
                    insort_right(subtrees, leaf, key=by_f)
            if not subtrees:  # rule 3
                return NEVER
            tree.f = optf(subtrees)
        while subtrees and tree.f <= limit:  # rule 4
            best = subtrees.pop(0)
            limit1 = min(limit, optf(subtrees))
            yes = yield from expo(path, best, limit1)
            prolong(tree, best, yes)
        if not subtrees:  # rule 5
            return NEVER
        return PAST_LIMIT  # rule 6

    yield from expo([], Tree(start, 0, 0, []), inf)


def prolong(tree: Tree, grown: Tree, yes: int) -> None:
    """prolong/7: rule 2 puts the subtree back, rule 3 drops it."""
    if yes == PAST_LIMIT:
        insort_left(tree.subtrees, grown, key=by_f)
    tree.f = optf(tree.subtrees)


def optf(subtrees: list[Tree]) -> float:
    """optf/2"""
    return subtrees[0].f if subtrees else inf
