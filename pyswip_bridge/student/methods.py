"""Which algorithm a search is, told from the order in which it expands the nodes of a tree.

Each method is a rule about the next expansion. Ties and the order of successors are left open.
"""

import random
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from pyswip_bridge.language import later
from pyswip_bridge.search.problem import State
from pyswip_bridge.student.graphs import Graph


class Facts(NamedTuple):
    """Of one node of a tree."""

    parent: State | None
    depth: int
    g: float
    h: float


class Method(NamedTuple):
    title: str
    first: Callable[[Facts], float] | None = None  # of new nodes, the least of this goes first
    keeps_one_path: bool = False  # so it cannot leap to another branch
    repeats: str = "never"  # or: in "passes" from the root, or in "subtrees" below it


def _f(node: Facts) -> float:
    return node.g + node.h


METHODS = {
    "depth-first": Method(later("depth-first search"), None, True),
    "breadth-first": Method(later("breadth-first search"), lambda node: node.depth),
    "iterative-deepening": Method(later("iterative deepening"), lambda n: n.depth, True, "passes"),
    "a-star": Method("A*", _f),
    "uniform-cost": Method(later("uniform-cost search"), lambda node: node.g),
    "greedy": Method(later("greedy search"), lambda node: node.h),
    "ida-star": Method("IDA*", _f, True, "passes"),
    "rbfs": Method("RBFS", _f, True, "subtrees"),
    # Usual slips, so that a hint can name them.
    "g-h": Method(later("a search by g − h"), lambda node: node.g - node.h),
    "depth+h": Method(
        later("a search by depth + h, which leaves out the costs"), lambda n: n.depth + n.h
    ),
}


class Departure(NamedTuple):
    """The first expansion that a method would not make."""

    before: list[State]
    node: State
    fault: str  # early, leap, again or stray
    due: State | None = None  # if it is early, what had to come first


def departure(method: Method, tree: Graph, expansions: list[State]) -> Departure | None:
    facts = _facts(tree)
    waiting = {tree.start}
    seen: set[State] = set()
    in_this_pass: set[State] = set()
    path: list[State] = []
    for count, node in enumerate(expansions):
        before = expansions[:count]
        if node in path[-1:]:  # it looks twice
            continue
        if node not in waiting and node not in seen:
            return Departure(before, node, "stray")
        if node == tree.start and method.repeats == "passes":
            in_this_pass = set()
        if node in in_this_pass and not _may_repeat(method, node, path):
            return Departure(before, node, "again")
        if method.keeps_one_path and node != tree.start and facts[node].parent not in path:
            return Departure(before, node, "leap")
        if node in waiting:
            if due := _more_urgent(method, node, waiting - {*tree.goals}, facts):
                return Departure(before, node, "early", due)
            waiting = (waiting - {node}) | {child for child, _ in tree.moves[node]}
        seen.add(node)
        in_this_pass.add(node)
        path = _path_to(node, facts)
    return None


def _may_repeat(method: Method, node: State, path: list[State]) -> bool:
    if method.repeats == "subtrees":
        return bool(node != path[0])
    return method.keeps_one_path and node in path  # it backs up, and looks for another successor


def _more_urgent(
    method: Method, node: State, waiting: set[State], facts: dict[State, Facts]
) -> State | None:
    if not (key := method.first):
        return None
    best = min(sorted(waiting), key=lambda other: key(facts[other]), default=node)
    return best if key(facts[best]) < key(facts[node]) else None


def _path_to(node: State, facts: dict[State, Facts]) -> list[State]:
    parent = facts[node].parent
    return [node] if parent is None else [*_path_to(parent, facts), node]


def _facts(tree: Graph) -> dict[State, Facts]:
    facts = {tree.start: Facts(None, 0, 0, tree.estimates.get(tree.start, 0))}
    nodes = [tree.start]
    for node in nodes:
        for child, cost in tree.moves[node]:
            h = tree.estimates.get(child, 0)
            facts[child] = Facts(node, facts[node].depth + 1, facts[node].g + cost, h)
            nodes.append(child)
    return facts


def methods_of(runs: list[list[State]]) -> list[str]:
    """Those that fit a search's expansions of each of the telling trees."""
    return [
        name
        for name, method in METHODS.items()
        if not any(departure(method, *pair) for pair in zip(telling_trees(), runs, strict=True))
    ]


@cache
def telling_trees() -> list[Graph]:
    """Their h is consistent, and the goal lies deepest and dearest, so that much comes before."""
    chance = random.Random(3)
    return [_tree(chance, goal_side) for goal_side in (7, 14, 10, 12)]


def _tree(chance: random.Random, goal_side: int) -> Graph:
    names = ["n1", *chance.sample([f"n{number}" for number in range(2, 16)], 14)]
    estimates = {"n1": 6}
    arcs = []
    for place, name in enumerate(names[1:], 1):
        parent, cost = names[(place - 1) // 2], chance.randint(1, 9)
        estimates[name] = max(1, estimates[parent] - cost) + chance.randint(0, 6)
        arcs.append((parent, name, cost))
    last = names[goal_side]
    arcs += [(last, "n16", 1), ("n16", "n17", 40)]
    # No search that starts from n1 has cause to ask about n18.
    return Graph("n1", (*arcs, ("n18", "n19", 1)), ("n17",), estimates=estimates | {"n16": 39})
