"""Walks a Python model inside the child. Outside it, a state is known by its number."""

from collections.abc import Callable
from typing import Any

from pyswip_bridge.search.metered import as_number
from pyswip_bridge.search.walk import ProblemWalk
from pyswip_bridge.student.python.model import NoMoves, read_model
from pyswip_bridge.student.python.values import packed, plain

Reply = dict[str, Any]


class ModelWalk:
    def __init__(self, described: Callable[[BaseException], Any]) -> None:
        """`described` puts an error of the student's code as a reply carries it."""
        self._described = described

    def read(self, names: dict[str, Any], text: str, seconds: float, expects_costs: bool) -> Reply:
        """The start, and the names of the successor and the heuristic; or why there is no model."""
        if names.get("start") is ...:  # as the starter has it
            return {"not_written": True}
        try:
            self._problem, is_one_of_several = read_model(
                names, text, names["__file__"], seconds, expects_costs
            )
        except NoMoves as error:
            return {"no_moves": str(error)}
        self._walk = ProblemWalk(self._problem, past_goals=False)
        heuristic = self._problem.heuristic
        return {
            "start": packed(self._problem.start),
            "successor": self._problem.name,
            "is_one_of_several": is_one_of_several,
            "has_costs": self._problem.has_costs,
            "heuristic": heuristic and getattr(heuristic, "__name__", "h"),
        }

    def expand(self, numbers: range) -> Reply:
        """The arcs of these states, the goals among them, and the new states that they lead to."""
        walk, known = self._walk, len(self._walk.states)
        walk.extend(numbers.stop)
        return {
            "arcs": [[(to, _for_json(cost)) for to, cost in walk.arcs[each]] for each in numbers],
            "goals": [each for each in numbers if each in walk.goals],
            "new_states": [packed(state) for state in walk.states[known:]],
        }

    def estimate(self, numbers: range) -> Reply:
        """For each of these states, what the heuristic gave and what it raised."""
        return {"estimates": [self._estimate(number) for number in numbers]}

    def _estimate(self, number: int) -> tuple[Any, Any]:
        assert self._problem.heuristic
        try:
            return _for_json(self._problem.heuristic(self._walk.states[number])), None
        except Exception as error:
            return None, self._described(error)


def _for_json(value: Any) -> Any:
    """A number as an int or a float, and anything else as plain data."""
    number = as_number(value)
    if number is None:
        return plain(value)
    return number if isinstance(number, int) else float(number)
