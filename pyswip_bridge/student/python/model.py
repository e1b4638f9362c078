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
from pyswip_bridge.search.problem import Problem


class NoMoves(InputError):
    """The submission has no successor function and runs no search."""


def read_model(names: dict[str, Any], text: str, path: str) -> Problem:
    """Named after its successor function. Raises InputError, with what to add to the file."""
    file = PythonFile(path, text, names)
    try:
        problem = file.load(_("the file"), Options())
    except NoSearch as error:
        raise NoMoves(str(error)) from None
    if not _has_a_plain_heuristic(problem):
        with suppress(InputError):  # its search may show one under another name
            problem = file.observed(_("the file"), Options())
    return replace(problem, name=getattr(problem.successors, "__name__", problem.name))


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
