"""A Problem from a list of arcs."""

from collections.abc import Iterable, Mapping
from typing import Any

from pyswip_bridge.errors import InputError, suggestion
from pyswip_bridge.search.problem import Cost, Problem, State
from pyswip_bridge.search.words import printable

Arc = tuple[State, State, Cost]


class Graph(Problem):
    look = "name"

    def label(self, state: State) -> str:
        return printable(str(state))


def graph_problem(
    name: str,
    arcs: Iterable[Arc],
    start: Any,
    goals: list[Any],
    estimates: Mapping[State, Cost],
    nodes: Iterable[State] = (),
) -> Problem:
    """A node with no estimate has 0."""
    moves: dict[State, list[tuple[State, Cost]]] = {node: [] for node in nodes}
    for source, target, cost in arcs:
        moves.setdefault(source, []).append((target, cost))
        moves.setdefault(target, [])
    for option, node in [("start", start), *(("goal", goal) for goal in goals)]:
        if node is None:
            raise InputError(f"{name} needs a {option}: give --{option} NODE")
        if node not in moves:
            raise InputError(f"the {option} {node} is not in {name}{suggestion(node, moves)}")
    return Graph(
        start,
        moves.__getitem__,
        frozenset(goals).__contains__,
        (lambda node: estimates.get(node, 0)) if estimates else None,
        name=name,
    )


def both_ways(arcs: Iterable[Arc]) -> list[Arc]:
    """Each arc and its reverse. A road that is listed in both directions counts once."""
    return list(dict.fromkeys(way for a, b, cost in arcs for way in [(a, b, cost), (b, a, cost)]))
