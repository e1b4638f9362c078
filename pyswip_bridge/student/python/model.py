"""A student's statement of a problem, read inside the child as `solve` would read it."""

import sys
from contextlib import suppress
from dataclasses import replace
from types import ModuleType
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.python.file import NoSearch, PythonFile
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.search.problem import Problem
from pyswip_bridge.student.python.unmet_goal import problem_with_no_solution


class NoMoves(InputError):
    """The submission has no successor function and runs no search."""


def read_model(names: dict[str, Any], text: str, path: str, seconds: float) -> Problem:
    """Named after its successor function. Raises InputError, with what to add to the file."""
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
    if not _has_a_plain_heuristic(problem):
        problem = replace(problem, heuristic=None)
        with suppress(InputError):  # its search may show one under another name
            observed = file.observed(_("the file"), Options())
            if observed.has_costs or not problem.has_costs:
                problem = observed
            elif observed.start == problem.start:  # its search passes over the costs
                problem = replace(problem, heuristic=observed.heuristic)
    return replace(problem, name=getattr(problem.successors, "__name__", problem.name))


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
