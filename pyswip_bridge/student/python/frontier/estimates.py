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
        return words_of([call.arguments[position] for position in self.positions])

    def table(self, calls: list[Call]) -> dict[Words, float]:
        return {self.subject_of(call): call.result for call in calls if call.origin == self.origin}


def heuristic_in(
    calls: list[Call], nodes: list[Node], goal: Node, views: list[View]
) -> Heuristic | None:
    """The first function or table that gave each child a number, and always the same one."""
    for origin, own in by_origin(calls).items():
        if origin.kind is Kind.ADDITION or not all(is_number(call.result) for call in own):
            continue
        columns = zip(*(call.arguments for call in own), strict=False)
        positions = [n for n, given in enumerate(columns) if any(a != given[0] for a in given)]
        for view in views:
            heuristic = Heuristic(origin, positions, view)
            table = heuristic.table(own)
            if (
                table.get(words_of(view(goal))) == 0
                and all(words_of(view(node)) in table for node in nodes if node.parent)
                and all(table[heuristic.subject_of(call)] == call.result for call in own)
                and _explains_priorities({n: table[words_of(view(n))] for n in nodes if n.parent})
            ):
                return heuristic
    return None


def _explains_priorities(estimates: dict[Node, float]) -> bool:
    """Whether each node begins with its h, or holds its depth + h. Other costs cannot be seen."""
    return all(node.parts[0] == h for node, h in estimates.items()) or all(
        any(is_number(part) and isclose(part, len(node.branch()) - 1 + h) for part in node.parts)
        for node, h in estimates.items()
    )
