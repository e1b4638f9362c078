"""A Problem from a list of arcs."""

from collections.abc import Iterable, Mapping
from typing import Any

from pyswip_bridge.errors import InputError, suggestion
from pyswip_bridge.language import _, later
from pyswip_bridge.search.metered import checked_once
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
    """The problem of finding a way through the graph. A node with no estimate has 0."""
    moves: dict[State, list[tuple[State, Cost]]] = {node: [] for node in nodes}
    for source, target, cost in arcs:
        moves.setdefault(source, []).append((target, cost))
        moves.setdefault(target, [])
    if start is None:
        raise InputError(_("{name} needs a start: give --start NODE", name=name))
    if start not in moves:
        raise not_in(name, "start", start, suggestion(start, moves))
    for goal in goals:
        if goal is None:
            raise InputError(_("{name} needs a goal: give --goal NODE", name=name))
        if goal not in moves:
            raise not_in(name, "goal", goal, suggestion(goal, moves))
    return Graph(
        start,
        checked_once(moves),
        frozenset(goals).__contains__,
        (lambda node: estimates.get(node, 0)) if estimates else None,
        name=name,
    )


def not_in(name: Any, role: str, state: Any, advice: str) -> InputError:
    """The error for a node that the graph lacks. `role` is start or goal."""
    text = (
        later("the start {state} is not in {name}{suggestion}")
        if role == "start"
        else later("the goal {state} is not in {name}{suggestion}")
    )
    return InputError(_(text, state=state, name=name, suggestion=advice))


def both_ways(arcs: Iterable[Arc]) -> list[Arc]:
    """Each arc and its reverse. A road that is listed in both directions counts once."""
    return list(dict.fromkeys(way for a, b, cost in arcs for way in [(a, b, cost), (b, a, cost)]))
