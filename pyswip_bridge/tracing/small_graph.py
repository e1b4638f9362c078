"""A problem's own graph, for the viewer and the exam sheets to draw."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.problem import Problem, State
from pyswip_bridge.tracing.sentences import figure

_MOST_ARCS = 40


def small_graph(problem: Problem, number_of: Callable[[State], int]) -> dict[str, Any] | None:
    """None if there are too many arcs to draw."""
    states, arcs = [problem.start], []
    try:
        with Budget(None, 2).spending():
            for state in states:
                for child, cost in islice(problem.successors(state), _MOST_ARCS + 1):
                    arcs.append([number_of(state), number_of(child), figure(cost)])
                    if child not in states:
                        states.append(child)
                if len(arcs) > _MOST_ARCS:
                    return None
            nodes = [
                {
                    "state": number_of(state),
                    "h": problem.heuristic and figure(problem.heuristic(state)),
                    "isGoal": bool(problem.is_goal(state)),
                }
                for state in states
            ]
    except Exception:  # a fault in states that the search never met costs only this picture
        return None
    return {"nodes": nodes, "arcs": arcs} if arcs else None
