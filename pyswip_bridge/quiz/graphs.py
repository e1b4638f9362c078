"""Random graphs of one size, in layers, which can be drawn with no two arcs crossing."""

import random
from dataclasses import dataclass, replace
from itertools import pairwise

from pyswip_bridge.student.graphs import Graph

START, GOAL = "S", "T"
_LETTERS = "ABCDEFGH"
_LAYERS = [(3, 3, 2), (2, 3, 3), (3, 2, 3)]
_ARCS = 16  # few enough to follow by hand
_DEAREST_ARC = 15  # ties are rare, and sums can still be done in the head
_DEAREST_SHORT_CUT = 4  # cheap enough to beat the direct arc now and then
_LEAST_SHARE = 0.4  # of the true distance in an estimate, so that h still guides the search


@dataclass(frozen=True, kw_only=True)
class Layered(Graph):
    layers: list[list[str]]


def random_graph(chance: random.Random, with_cycle: bool) -> Layered:
    """A graph with its arcs in alphabetical order, and with consistent estimates."""
    names = iter(chance.sample(_LETTERS, len(_LETTERS)))
    layers = [[START], *([next(names) for _ in range(size)] for size in chance.choice(_LAYERS))]
    ends = [pair for near, far in pairwise(layers) for pair in _ladder(chance, near, far)]
    outer = [*layers[-1], layers[-2][0], layers[-2][-1]]
    ends += [(node, GOAL) for node in chance.sample(outer, 2)]
    if with_cycle:
        source, target = chance.choice([pair for pair in ends if GOAL not in pair])
        ends.append((target, source))
    costs = {pair: chance.randint(1, _DEAREST_ARC) for pair in ends}
    # Short cuts within a layer make a node cheaper than it first seemed.
    neighbours = [pair for layer in layers[1:] for pair in pairwise(layer)]
    for pair in chance.sample(neighbours, min(_ARCS - len(ends), len(neighbours))):
        costs[pair if chance.random() < 0.5 else pair[::-1]] = chance.randint(1, _DEAREST_SHORT_CUT)
    arcs = tuple(sorted((source, target, cost) for (source, target), cost in costs.items()))
    graph = Layered(START, arcs, (GOAL,), layers=[*layers, [GOAL]])
    return replace(graph, estimates=_estimates(chance, graph))


def _ladder(chance: random.Random, near: list[str], far: list[str]) -> list[tuple[str, str]]:
    """Arcs between two layers that reach every node of the far one, and never cross."""
    i = j = 0
    pairs = [(near[0], far[0])]
    while (i, j) != (len(near) - 1, len(far) - 1):
        steps = [(i + 1, j), (i, j + 1), (i + 1, j + 1)]
        i, j = chance.choice([(a, b) for a, b in steps if a < len(near) and b < len(far)])
        pairs.append((near[i], far[j]))
    return pairs


def _estimates(chance: random.Random, graph: Graph) -> dict[str, int]:
    """A random share of each true distance, lowered until h falls by no more than an arc costs."""
    distances = graph.distances(weighted=True)
    h = {
        node: round(distances[node] * chance.uniform(_LEAST_SHARE, 1))
        if node in distances
        else chance.randint(1, _DEAREST_ARC)
        for node in graph.moves
    }
    h = {node: max(1, estimate) for node, estimate in sorted(h.items())} | {GOAL: 0}
    while steep := [(a, cost + h[b]) for a, b, cost in graph.arcs if h[a] > cost + h[b]]:
        h |= steep
    return h
