"""A networkx graph as a Problem. networkx itself is never imported."""

from collections.abc import Mapping
from math import inf
from numbers import Real
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.graph import both_ways, graph_problem
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.problem import Problem


def load(graph: Any, options: Options) -> Problem:
    """`weight` names the arcs' cost attribute; `heuristic` is a mapping or a node attribute."""
    options.allow_only("heuristic weight undirected", _("a networkx graph"))
    directed = graph if graph.is_directed() else graph.to_directed(as_view=True)
    weight = options.weight
    if callable(weight):
        arcs = [(a, b, weight(a, b, data)) for a, b, data in directed.edges(data=True)]
    else:  # networkx's own rule for "weight"; any other name must be there
        arcs = list(directed.edges(data=weight or "weight", default=None if weight else 1))
    for source, target, cost in arcs:
        if not (isinstance(cost, (int, Real)) and 0 <= float(cost) < inf):
            raise InputError(
                _(
                    "the arc from {source} to {target} costs {cost}; "
                    "a cost must be a finite number that is not negative",
                    source=source,
                    target=target,
                    cost=repr(cost),
                )
            )
    if options.undirected:
        arcs = both_ways(arcs)
    estimates = options.heuristic
    if estimates in (None, "none"):
        estimates = {}
    elif not isinstance(estimates, Mapping):
        estimates = {node: h for node, h in graph.nodes(data=estimates) if h is not None}
        if not estimates:
            raise InputError(_("no node has the attribute {name}", name=repr(options.heuristic)))
    goals = list(options.goal) if isinstance(options.goal, (list, set)) else [options.goal]
    return graph_problem(_("the graph"), arcs, options.start, goals, estimates, graph)
