"""Which algorithm a search is, told from the order in which it expands the nodes of a tree.

Each method is a rule about the next expansion. Ties and the order of successors are left open.
"""

import random
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from pyswip_bridge.language import later
from pyswip_bridge.search.problem import State
from pyswip_bridge.student.graphs import Graph

# The trees of method_trees. A test checks that these numbers tell each method from every other.
_SEED = 3
_TREE_SIZE = 15  # a full binary tree, three moves deep
_GOAL_LEAVES = (7, 14, 10, 12)  # the outermost leaves and two between, so no side is favoured
_DEAREST_ARC = 9
_ROOT_ESTIMATE = 6
_MOST_RISE, _MOST_UNIT_RISE = 6, 3  # of h along an arc; more, and h alone would order g + h
_LAST_COST = 40  # more than any other path, so that a search by cost takes the goal last


class Facts(NamedTuple):
    """Of one node of a tree."""

    parent: State | None
    depth: int
    g: float
    h: float
    last_cost: float = 0  # of the move to it
    piled: float = 0  # the costs of its path, and the estimates of all its nodes but the root

    def of_child(self, parent: State, cost: float, h: float) -> "Facts":
        return Facts(parent, self.depth + 1, self.g + cost, h, cost, self.piled + cost + h)


class Repeats(Enum):
    """When a method may expand a node again."""

    NEVER = auto()
    IN_PASSES = auto()  # each from the root
    IN_SUBTREES = auto()  # that it has forgotten


class Method(NamedTuple):
    title: str
    first: Callable[[Facts], float] | None = None  # of new nodes, the least of this goes first
    keeps_one_path: bool = False  # so it cannot leap to another branch
    repeats: Repeats = Repeats.NEVER


def _f(node: Facts) -> float:
    return node.g + node.h


METHODS = {
    "depth-first": Method(later("depth-first search"), keeps_one_path=True),
    "breadth-first": Method(later("breadth-first search"), lambda node: node.depth),
    "iterative-deepening": Method(
        later("iterative deepening"),
        lambda n: n.depth,
        keeps_one_path=True,
        repeats=Repeats.IN_PASSES,
    ),
    "a-star": Method("A*", _f),
    "uniform-cost": Method(later("uniform-cost search"), lambda node: node.g),
    "greedy": Method(later("greedy search"), lambda node: node.h),
    "ida-star": Method("IDA*", _f, keeps_one_path=True, repeats=Repeats.IN_PASSES),
    "rbfs": Method("RBFS", _f, keeps_one_path=True, repeats=Repeats.IN_SUBTREES),
    # Usual slips, so that a hint can name them.
    "g-h": Method(later("a search by g − h"), lambda node: node.g - node.h),
    "depth+h": Method(
        later("a search by depth + h, which leaves out the costs"), lambda n: n.depth + n.h
    ),
    "last cost+h": Method(
        later("a search by the last move's cost + h, which leaves out the earlier costs"),
        lambda node: node.last_cost + node.h,
    ),
    "piled h": Method(
        later("a search that takes its parent's f for g, and so piles up the estimates"),
        lambda node: node.piled,
    ),
}


class Misstep(Enum):
    EARLY = auto()  # another node had to come first
    LEAP = auto()  # to another branch
    AGAIN = auto()
    STRAY = auto()  # no expansion has led to the node


class Departure(NamedTuple):
    """The first expansion that a method would not make."""

    before: list[State]
    node: State
    misstep: Misstep
    due: State | None = None  # if it is early, what had to come first


def departure(method: Method, tree: Graph, expansions: list[State]) -> Departure | None:
    """The first expansion that the method would not make, or None if they all fit it."""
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
            return Departure(before, node, Misstep.STRAY)
        if node == tree.start and method.repeats is Repeats.IN_PASSES:
            in_this_pass = set()
        if node in in_this_pass and not _may_repeat(method, node, path):
            return Departure(before, node, Misstep.AGAIN)
        if method.keeps_one_path and node != tree.start and facts[node].parent not in path:
            return Departure(before, node, Misstep.LEAP)
        if node in waiting:
            if due := _more_urgent(method, node, waiting - {*tree.goals}, facts):
                return Departure(before, node, Misstep.EARLY, due)
            waiting = (waiting - {node}) | {child for child, _ in tree.moves[node]}
        seen.add(node)
        in_this_pass.add(node)
        path = _path_to(node, facts)
    return None


def _may_repeat(method: Method, node: State, path: list[State]) -> bool:
    if method.repeats is Repeats.IN_SUBTREES:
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
            facts[child] = facts[node].of_child(node, cost, tree.estimates.get(child, 0))
            nodes.append(child)
    return facts


def methods_of(trees: list[Graph], runs: list[list[State]]) -> list[str]:
    """The methods that fit a search's expansions of each of the trees."""
    return [
        name
        for name, method in METHODS.items()
        if not any(departure(method, *pair) for pair in zip(trees, runs, strict=True))
    ]


@cache
def method_trees(has_unit_costs: bool = False) -> list[Graph]:
    """Trees that tell the methods apart by their order of expansions.

    Their h is consistent up to the last move, and the goal lies deepest, so much comes before it.
    """
    chance = random.Random(_SEED)
    return [_tree(chance, leaf, has_unit_costs=has_unit_costs) for leaf in _GOAL_LEAVES]


def _tree(chance: random.Random, goal_leaf: int, *, has_unit_costs: bool) -> Graph:
    """A full binary tree, with the way to the goal below the leaf at that place."""
    others = [f"n{number}" for number in range(2, _TREE_SIZE + 1)]
    names = ["n1", *chance.sample(others, len(others))]
    estimates = {"n1": _ROOT_ESTIMATE, "n16": _LAST_COST - 1}
    dearest, most_rise = (1, _MOST_UNIT_RISE) if has_unit_costs else (_DEAREST_ARC, _MOST_RISE)
    arcs = []
    for place, name in enumerate(names[1:], 1):
        parent, cost = names[(place - 1) // 2], chance.randint(1, dearest)
        estimates[name] = max(1, estimates[parent] - cost) + chance.randint(0, most_rise)
        arcs.append((parent, name, cost))
    arcs += [(names[goal_leaf], "n16", 1), ("n16", "n17", 1 if has_unit_costs else _LAST_COST)]
    # No search that starts from n1 has cause to ask about n18.
    return Graph("n1", (*arcs, ("n18", "n19", 1)), ("n17",), estimates=estimates)
