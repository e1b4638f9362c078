"""Runs a Python listing."""

import ast
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Any

from pyswip_bridge.files import read_text
from pyswip_bridge.search import deep
from pyswip_bridge.search.algorithms import Algorithm
from pyswip_bridge.search.costs import path_costs
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.metered import Metered
from pyswip_bridge.search.problem import Answer, Answers, Problem


def answers(
    problem: Problem,
    algorithm: Algorithm,
    max_depth: float | None,
    budget: Budget,
    listing: dict[str, Any] | None = None,
) -> Answers:
    """The listing's answers, on demand.

    `listing` holds the globals of one to run in place of the algorithm's own.
    """
    function: Callable[..., Any] = (listing or _listing(algorithm.python_file))[algorithm.function]
    rules = Metered(problem, budget, hashes_states=algorithm.order == "heap")
    start = [problem.start] if algorithm.takes_path else problem.start
    if algorithm.informed:
        paths = function(start, rules.successors, rules.is_goal, rules.heuristic)
    elif algorithm.takes_costs:
        paths = function(start, rules.successors, rules.is_goal)
    else:
        depth = [] if max_depth is None else [max_depth]
        paths = function(
            start, lambda state: map(_STATE, rules.successors(state)), rules.is_goal, *depth
        )
    cost_of = path_costs(
        problem, rules.moves, rules.only_cost, may_be_endless=not algorithm.takes_costs
    )

    def found() -> Answers:
        try:
            for path in map(algorithm.start_first, deep.unwind(paths)):
                yield Answer(path, cost_of(path))
        except TypeError:
            rules.refuse_unhashable()
            raise

    return found()


_STATE = itemgetter(0)


@cache
def _listing(path: Path) -> dict[str, Any]:
    return deep.load(ast.parse(read_text(path)), path)
