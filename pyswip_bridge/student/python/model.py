"""A student's statement of a problem, read inside the child as `solve` would read it."""

import sys
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from types import ModuleType
from typing import Any, NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.python.file import NoSearch, PythonFile
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.readers.python.values import frozen
from pyswip_bridge.search.problem import Move, Problem, State
from pyswip_bridge.student.python.disturbed import moves_of
from pyswip_bridge.student.python.unmet_goal import problem_with_no_solution


class NoMoves(InputError):
    """The submission has no successor function and runs no search."""


class Model(NamedTuple):
    problem: Problem  # named after its successor function
    is_one_of_several: bool  # the file solves others too, and nothing says which is meant


def read_model(
    names: dict[str, Any], text: str, path: str, seconds: float, expects_costs: bool
) -> Model:
    """Raises InputError, with what to add to the file."""
    file = PythonFile(path, text, names, seconds)
    try:
        problem = file.load(_("the file"), Options())
    except NoSearch as error:
        raise NoMoves(str(error)) from None
    except InputError:
        unsolvable = _with_no_solution(file.reading.searches)
        if unsolvable is None:
            raise
        problem = unsolvable
    is_named = "successors" in names and frozen(names.get("start")) == frozen(problem.start)
    if not _has_a_plain_heuristic(problem):
        problem = replace(problem, heuristic=None)
        with suppress(InputError):  # its search may show one under another name
            observed = file.observed(_("the file"), Options())
            is_the_same = not is_named or len(file.reading.by_problem) == 1
            if is_the_same and (observed.has_costs or not problem.has_costs):
                problem = observed
            elif observed.start == problem.start:
                problem = replace(problem, heuristic=observed.heuristic)
    if expects_costs and not problem.has_costs:
        with suppress(InputError):
            problem = _with_numbers_for_costs(problem, file.reading.chosen()[0])
    problem = replace(problem, name=getattr(problem.successors, "__name__", problem.name))
    return Model(problem, not is_named and len(file.reading.by_problem) > 1)


def _with_numbers_for_costs(problem: Problem, search: Search) -> Problem:
    """Each move gets the number that it comes with, though no search was seen to add that up."""

    @wraps(problem.successors)
    def successors(state: State) -> list[Move]:
        allowed = dict(problem.successors(state))
        return [(child, cost) for child, cost in moves_of(search, state) if child in allowed]

    return replace(problem, successors=successors) if search.start == problem.start else problem


def _with_no_solution(searches: list[Search]) -> Problem | None:
    """The problem of a file in which no search can meet its goal. One with a heuristic is best."""
    if any(search.reached_goal for search in searches):
        return None
    informed_first = sorted(searches, key=lambda search: not search.heuristic)
    return next(filter(None, map(problem_with_no_solution, informed_first)), None)


def _has_a_plain_heuristic(problem: Problem) -> bool:
    try:
        return problem.heuristic is not None and problem.heuristic(problem.start) is not None
    except TypeError:  # it takes the goal as well
        return False
    except Exception:  # the fault is the heuristic's, and is reported when that is judged
        return True


def lend_problem() -> None:
    """Of this package, a model may import Problem and nothing else."""
    package = sys.modules["pyswip_bridge"] = ModuleType("pyswip_bridge")
    vars(package)["Problem"] = Problem
