"""A networkx graph as a Problem. networkx itself is never imported."""

import inspect
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import inf
from numbers import Real
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.graph import Arc, both_ways, graph_problem
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.problem import Cost, Problem, State


def load(graph: Any, options: Options) -> Problem:
    """The graph's problem. `weight` and `heuristic` mean what they do in networkx."""
    options.allow_only("heuristic weight undirected", _("a networkx graph"))
    arcs = list(_arcs(graph, options.weight))
    if options.undirected:
        arcs = both_ways(arcs)
    goals = list(options.goal) if isinstance(options.goal, (list, set)) else [options.goal]
    given = options.heuristic
    estimates = {} if callable(given) else _estimates(graph, given)
    problem = graph_problem(_("the graph"), arcs, options.start, goals, estimates, graph)
    if callable(given):
        problem = replace(problem, heuristic=_of_one_node(given, goals))
    if _is_a_name_that_no_edge_has(options.weight, graph):
        note = _("a cost of 1 for each move, since no edge has {name}", name=repr(options.weight))
        problem = replace(problem, notes=(note,), has_costs=False)
    return problem


def _arcs(graph: Any, weight: Any) -> Iterator[Arc]:
    """The arcs. An edge that lacks the attribute costs 1, and one whose cost is None is hidden."""
    for source, onward in graph.adjacency():
        for target, data in onward.items():
            if callable(weight):  # on a multigraph, it is given all the parallel edges at once
                costs = [weight(source, target, data)]
            else:
                edges = data.values() if graph.is_multigraph() else [data]
                costs = [edge.get(weight, 1) for edge in edges]
            for cost in costs:
                if cost is not None:
                    yield source, target, _checked(cost, source, target)


def _checked(cost: Any, source: State, target: State) -> Any:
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
    return cost


def _is_a_name_that_no_edge_has(weight: Any, graph: Any) -> bool:
    """Whether it is. That may well be a slip, though networkx lets it pass."""
    is_named = isinstance(weight, str) and weight != Options().weight
    return is_named and not any(weight in data for *_ends, data in graph.edges(data=True))


def _estimates(graph: Any, given: Any) -> Mapping[State, Cost]:
    if given in (None, "none"):
        return {}
    if isinstance(given, Mapping):
        return given
    estimates = {node: h for node, h in graph.nodes(data=given) if h is not None}
    if not estimates:
        raise InputError(_("no node has the attribute {name}", name=repr(given)))
    return estimates


def _of_one_node(heuristic: Any, goals: list[State]) -> Any:
    """networkx's heuristic(node, target) as a function of a node: its least over the targets."""
    try:
        inspect.signature(heuristic).bind(None)
    except TypeError:
        return lambda node: min((heuristic(node, goal) for goal in goals), default=0)
    except ValueError:  # a built-in with no signature, such as a dict's __getitem__
        pass
    return heuristic
