"""The heuristic of a watched search: a function of a node's state that is 0 at the goal."""

from math import isclose
from typing import NamedTuple

from pyswip_bridge.readers.python.expansions import by_origin
from pyswip_bridge.readers.python.instrument import Kind, Origin
from pyswip_bridge.readers.python.recorder import Call
from pyswip_bridge.readers.python.values import is_number
from pyswip_bridge.student.python.frontier.nodes import Node, View
from pyswip_bridge.student.python.words import Words, words_of


class Heuristic(NamedTuple):
    origin: Origin
    positions: list[int]  # of the arguments that differ from call to call
    view: View  # what those arguments hold

    def subject_of(self, call: Call) -> Words:
        """The state that this call of it was given."""
        return words_of([call.arguments[position] for position in self.positions])

    def table(self, calls: list[Call]) -> dict[Words, float]:
        """By each state, the estimate that it gave in these calls."""
        return {self.subject_of(call): call.result for call in calls if call.origin == self.origin}


def heuristic_in(
    calls: list[Call], nodes: list[Node], goal: Node, views: list[View]
) -> Heuristic | None:
    """The first function or table that gave each child a number, and always the same one."""
    for origin, own in by_origin(calls).items():
        if origin.kind is Kind.ADDITION or not all(is_number(call.result) for call in own):
            continue
        positions = _positions_that_vary(own)
        children = [node for node in nodes if node.parent]
        for view in views:
            heuristic = Heuristic(origin, positions, view)
            table = heuristic.table(own)
            if (
                table.get(words_of(view(goal))) == 0
                and all(words_of(view(node)) in table for node in children)
                and all(table[heuristic.subject_of(call)] == call.result for call in own)
                and _explains_priorities({node: table[words_of(view(node))] for node in children})
            ):
                return heuristic
    return None


def _positions_that_vary(calls: list[Call]) -> list[int]:
    """Those of the arguments that are not the same in every call, as the goal is."""
    columns = enumerate(zip(*(call.arguments for call in calls), strict=False))
    return [place for place, values in columns if any(each != values[0] for each in values)]


def _explains_priorities(estimates: dict[Node, float]) -> bool:
    """Whether each node begins with its h, or holds its depth + h. Other costs cannot be seen."""
    return all(node.parts[0] == h for node, h in estimates.items()) or all(
        any(is_number(part) and isclose(part, len(node.branch()) - 1 + h) for part in node.parts)
        for node, h in estimates.items()
    )
