"""Whether a graph is a fair question on an algorithm."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise
from typing import NamedTuple

from pyswip_bridge.search import python_engine
from pyswip_bridge.search.algorithms import ALGORITHMS, Algorithm
from pyswip_bridge.search.problem import Cost, Move, State
from pyswip_bridge.student.graphs import Graph

_DEPTH_LIMIT = 4  # the moves from the start, through the three layers, to the goal
# Every variant on an algorithm takes the same number of expansions.
_EXPANSIONS = {
    "breadth-first": 8,
    "iterative-deepening": 9,
    "ida-star": 11,
    "rbfs": 8,
    "greedy": 5,
    "uniform-cost": 8,
}
_USUAL_EXPANSIONS = 6  # the same in every variant, so that all are equally long
# Each pair expands the same nodes, as long as no node is expanded twice.
_TWINS = [{"depth-first", "depth-first-path"}, {"a-star", "best-first"}]


class Key(NamedTuple):
    expanded: list[State]
    path: list[State]


def depth_limit(algorithm: Algorithm) -> int | None:
    return _DEPTH_LIMIT if algorithm.name.startswith("depth-limited") else None


def key_of(graph: Graph, algorithm: Algorithm) -> Key:
    """What the listing does. Dozens of graphs are tried for each variant, so it is run bare."""
    asked: list[State] = []

    def successors(node: State) -> list[Move]:
        asked.append(node)
        return graph.moves[node]

    problem = replace(graph.problem("quiz"), successors=successors)
    found = python_engine.paths(problem, algorithm, depth_limit(algorithm) or algorithm.max_depth)
    return Key(asked, next(found, []))


def is_fair(graph: Graph, algorithm: Algorithm, key: Key) -> bool:
    if not key.path or len(key.expanded) != _EXPANSIONS.get(algorithm.name, _USUAL_EXPANSIONS):
        return False
    twins = next((pair for pair in _TWINS if algorithm.name in pair), set())
    if twins and len(set(key.expanded)) < len(key.expanded):
        return False
    if algorithm.order == "heap" and algorithm.promise and not _finds_a_cheaper_way(graph, key):
        return False
    if algorithm.order in ("heap", "subtrees") and _has_a_tie(graph, algorithm, key):
        return False
    if algorithm.name == "greedy" and key.path == key_of(graph, ALGORITHMS["a-star"]).path:
        return False  # it should be seen to miss the cheapest path
    others = (each for name, each in ALGORITHMS.items() if name not in {algorithm.name, *twins})
    return all(key_of(graph, other).expanded != key.expanded for other in others)


def _finds_a_cheaper_way(graph: Graph, key: Key) -> bool:
    """Whether the answer reaches some node otherwise than the search first did."""
    first_parent: dict[State, State] = {}
    for node in key.expanded:
        for child, _cost in graph.moves[node]:
            first_parent.setdefault(child, node)
    return any(first_parent[child] != node for node, child in pairwise(key.path))


def _has_a_tie(graph: Graph, algorithm: Algorithm, key: Key) -> bool:
    """Whether two paths that may wait at one time have the same value, if one may be chosen."""
    paths = list(_paths(graph, [graph.start], 0, key.expanded))
    if algorithm.name == "greedy":  # it opens each node once, whatever the path
        estimates = [graph.estimates[node] for node in {path[-1] for path, _g in paths[1:]}]
        return len(set(estimates)) < len(estimates)
    if algorithm.order == "heap":  # a dearer way to a node is gone before its turn comes
        least = {path[-1]: g for path, g in sorted(paths, key=lambda each: -each[1])}
        paths = [(path, g) for path, g in paths if g == least[path[-1]]]
    h = graph.estimates if algorithm.informed else {}
    valued = [(g + h.get(path[-1], 0), path) for path, g in paths]
    cost = next(worth for worth, path in valued if path == key.path)
    return any(
        worth == other_worth <= cost and later[: len(path)] != path
        for (worth, path), (other_worth, later) in combinations(valued, 2)
    )


def _paths(
    graph: Graph, path: list[State], g: Cost, through: list[State]
) -> Iterator[tuple[list[State], Cost]]:
    """Each path comes before those that extend it."""
    yield path, g
    if path[-1] in through:
        for child, cost in graph.moves[path[-1]]:
            if child not in path:
                yield from _paths(graph, [*path, child], g + cost, through)
