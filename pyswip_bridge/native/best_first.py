"""Best-first search, by the lab manual's rules for expo and prolong."""

from bisect import insort_left, insort_right
from dataclasses import dataclass
from math import inf
from operator import attrgetter

from pyswip_bridge.native.common import Path, Search, unwind
from pyswip_bridge.search.problem import Answer, Answers, Cost, Space, State

PAST_LIMIT, NEVER = 0, -1  # where Prolog has Yes = 1, we yield
by_f = attrgetter("f")


@dataclass(slots=True)
class Tree:
    node: State
    f: Cost
    g: Cost
    subtrees: list["Tree"]  # in order of f; a leaf has none


def solve(space: Space) -> Answers:
    """эврпоиск/2"""
    return unwind(expo(space, Path(), Tree(space.start, 0, 0, []), inf))


def expo(space: Space, path: Path, tree: Tree, limit: Cost) -> Search:
    """expo/6. The tree grows in place."""
    node, subtrees = tree.node, tree.subtrees
    path.push(node)
    if not subtrees:  # a leaf
        if space.is_goal(node):  # rule 1
            yield Answer([*path], tree.g)
        for child, cost in space.successors(node):  # rule 2
            if child not in path:
                g = tree.g + cost
                h = space.h(child)
                insort_right(subtrees, Tree(child, g + h, g, []), key=by_f)
        if not subtrees:
            path.drop()
            return NEVER  # rule 3
        tree.f = optf(subtrees)
    while subtrees and tree.f <= limit:  # rule 4
        best = subtrees.pop(0)
        limit1 = min(limit, optf(subtrees))
        yes = yield expo(space, path, best, limit1)
        prolong(tree, best, yes)
    path.drop()
    if not subtrees:
        return NEVER  # rule 5
    return PAST_LIMIT  # rule 6


def prolong(tree: Tree, grown: Tree, yes: int) -> None:
    """prolong/7: rule 2 puts the subtree back, rule 3 drops it."""
    if yes == PAST_LIMIT:
        insort_left(tree.subtrees, grown, key=by_f)
    tree.f = optf(tree.subtrees)


def optf(subtrees: list[Tree]) -> Cost:
    """optf/2"""
    return subtrees[0].f if subtrees else inf
