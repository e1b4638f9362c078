"""A student's statement of a problem, read inside the child as `solve` would read it."""

import sys
from itertools import islice
from types import ModuleType
from typing import Any

from pyswip_bridge.language import _
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.python.file import problem_among
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.metered import Metered
from pyswip_bridge.search.problem import Cost, Problem, State

_MOST_MOVES = 10_000


class Model:
    """Outside the child, a state is known by its number."""

    def __init__(self, names: dict[str, Any], text: str) -> None:
        problem = problem_among(names, text, _("the file"), Options())
        self.states = [problem.start]
        self._numbers = {problem.start: 0}
        self._rules = Metered(problem, Budget(None, None))

    def about(self, number: int) -> tuple[bool, list[tuple[int, State, Cost]]]:
        state = self.states[number]
        moves = list(islice(self._rules.moves(state), _MOST_MOVES))
        for child, _cost in moves:
            if self._numbers.setdefault(child, len(self.states)) == len(self.states):
                self.states.append(child)
        numbered = [(self._numbers[child], child, cost) for child, cost in moves]
        return bool(self._rules.is_goal(state)), numbered


def lend_problem() -> None:
    """Of this package, a model may import Problem and nothing else."""
    package = sys.modules["pyswip_bridge"] = ModuleType("pyswip_bridge")
    vars(package)["Problem"] = Problem
