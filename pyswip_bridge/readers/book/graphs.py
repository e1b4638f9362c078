"""tree and routes as Problems."""

from dataclasses import replace

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.native.problems import routes, tree
from pyswip_bridge.readers.book.rules import book_rules
from pyswip_bridge.readers.graph import graph_problem
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.problem import Problem


def load(name: str, options: Options) -> Problem:
    options.allow_only("heuristic", name)
    if options.heuristic not in (None, "h", "none"):
        raise InputError(
            _(
                "{name} has the heuristics h and none, not {given}",
                name=name,
                given=repr(options.heuristic),
            )
        )
    graph = tree if name == "tree" else routes
    goals = graph.GOALS if options.goal is None else [options.goal]
    has_own_goal = goals != graph.GOALS
    # The book's estimates are distances to the book's goal.
    uses_h = options.heuristic == "h" or (options.heuristic is None and not has_own_goal)
    start = graph.START if options.start is None else options.start
    problem = graph_problem(name, graph.ARCS, start, goals, graph.H if uses_h else {})
    goal = Term("=", options.goal) if has_own_goal else "цель"
    return replace(
        problem,
        prolog=book_rules(name, goal, "h" if uses_h else None),
        admissible=None if has_own_goal else problem.heuristic,
    )
