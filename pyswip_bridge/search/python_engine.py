"""Runs a Python listing."""

import ast
from collections.abc import Callable, Iterator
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
from pyswip_bridge.search.problem import Answer, Answers, Problem, State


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
    rules = Metered(problem, budget, hashes_states=algorithm.order == "heap")
    metered = Problem(problem.start, rules.successors, rules.is_goal, rules.heuristic)
    cost_of = path_costs(
        problem, rules.moves, rules.only_cost, may_be_endless=not algorithm.takes_costs
    )

    def found() -> Answers:
        try:
            for path in paths(metered, algorithm, max_depth, listing):
                yield Answer(path, cost_of(path))
        except TypeError:
            rules.refuse_unhashable()
            raise

    return found()


def paths(
    problem: Problem,
    algorithm: Algorithm,
    max_depth: float | None,
    listing: dict[str, Any] | None = None,
) -> Iterator[list[State]]:
    """The listing's paths, each with its start first. No rule is checked, and no limit is set."""
    function: Callable[..., Any] = (listing or _listing(algorithm.python_file))[algorithm.function]
    start = [problem.start] if algorithm.takes_path else problem.start
    successors, is_goal = problem.successors, problem.is_goal
    if algorithm.informed:
        search = function(start, successors, is_goal, problem.heuristic)
    elif algorithm.takes_costs:
        search = function(start, successors, is_goal)
    else:
        depth = [] if max_depth is None else [max_depth]
        search = function(start, lambda state: map(_STATE, successors(state)), is_goal, *depth)
    return map(algorithm.start_first, deep.unwind(search))


_STATE = itemgetter(0)


@cache
def _listing(path: Path) -> dict[str, Any]:
    return deep.load(deep.compiled(ast.parse(read_text(path)), path))
