"""A problem's own graph, for the viewer and the exam sheets to draw."""

from collections.abc import Callable
from typing import Any

from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.problem import Problem, State
from pyswip_bridge.search.walk import ProblemWalk
from pyswip_bridge.tracing.sentences import figure

_MOST_ARCS = 40  # more cannot be read in a panel
_SECONDS = 2  # the page is worth more than this picture


def small_graph(problem: Problem, number_of: Callable[[State], int]) -> dict[str, Any] | None:
    """Its nodes, and its arcs as [from, to, cost]. None if there are too many to draw."""
    budget = Budget(None, _SECONDS)
    try:
        with budget.spending():
            walk = ProblemWalk(problem, budget)
            walk.extend(_MOST_ARCS + 1)
            if not 0 < sum(map(len, walk.arcs)) <= _MOST_ARCS:
                return None
            estimates = [problem.heuristic and figure(problem.heuristic(s)) for s in walk.states]
    except Exception:  # a fault in states that the search never met costs only this picture
        return None
    numbers = [*map(number_of, walk.states)]
    return {
        "nodes": [
            {"state": number, "h": estimates[place], "isGoal": place in walk.goals}
            for place, number in enumerate(numbers)
        ],
        "arcs": [
            [numbers[source], numbers[target], figure(cost)]
            for source, arcs in enumerate(walk.arcs)
            for target, cost in arcs
        ],
    }
