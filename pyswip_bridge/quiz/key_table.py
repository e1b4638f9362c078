"""A key's OPEN and CLOSED, as the rules on the sheet give them.

A listing holds entries that it will drop only when their turn comes. A student never writes those.
"""

from functools import partial
from itertools import pairwise

from pyswip_bridge.quiz.variants import Variant
from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.tracing.frontier import Frontier
from pyswip_bridge.tracing.text import open_and_closed
from pyswip_bridge.tracing.tree import Node

Entries = list[tuple[State, Cost | None]]


def key_table(variant: Variant) -> list[list[str]]:
    """A heading, and a row for each node that is taken."""
    match variant.trace.order:
        case "heap":
            return open_and_closed(variant.trace, _without_stale_entries)
        case "stack":
            return open_and_closed(variant.trace, partial(_without_skipped_successors, variant))
    return open_and_closed(variant.trace)


def _without_stale_entries(frontier: Frontier, taken: Node) -> Entries:
    best: dict[State, Node] = {}
    for node in [taken, *frontier.tree.closed, *frontier.waiting]:
        best.setdefault(node.state, node)
    return [(node.state, node.f) for node in frontier.waiting if best[node.state] is node]


def _without_skipped_successors(variant: Variant, frontier: Frontier, _taken: Node) -> Entries:
    algorithm, graph = variant.trace.result.algorithm, variant.graph
    costs = {(source, target): cost for source, target, cost in graph.arcs}
    entries: Entries = []
    for node in frontier.waiting:
        path = node.path()
        if node.state in path[:-1] and algorithm != "depth-limited":  # which lets cycles be
            continue
        if algorithm != "ida-star" or node.parent is None:
            entries.append((node.state, None))
            continue
        f = sum(costs[arc] for arc in pairwise(path)) + graph.estimates[node.state]
        if f <= (node.bound or 0):
            entries.append((node.state, f))
    return entries
