"""Shows that a watched search met a cycle, though the move never entered its frontier."""

from collections.abc import Iterator, Sized
from itertools import pairwise
from typing import Any

from pyswip_bridge.readers.python.demonstration import Record
from pyswip_bridge.readers.python.instrument import Kind
from pyswip_bridge.student.python.frontier.nodes import Layout, Node
from pyswip_bridge.student.python.frontier.watch import Tree
from pyswip_bridge.student.python.words import words_of

_STEPS_LOOKED_AT = 30  # of a path; a cycle shows among the first few
_LONGEST_STATE = 16  # items, as in the 15-puzzle


def refused_ways_back(
    tree: Tree, record: Record, layout: Layout, goal: Node
) -> Iterator[tuple[Node, Node]]:
    """Pairs of nodes on the path, of which the first tested the state of the second, behind it."""
    path = goal.branch()[1:-1][:_STEPS_LOOKED_AT]  # any test may name the start or the goal
    states = {node: words_of(layout.state(node)) for node in path}
    by_first_call = {node.taken_at: node for node in tree.taken}
    node = tree.taken[0]
    for call in tree.calls_in(record):
        owner = call.caller if tree.is_recursive and call.caller else call
        node = by_first_call.get(owner.number, node)
        if node in states and call.origin.kind is Kind.CONDITION:
            values = [*filter(_may_be_a_state, call.arguments)]
            asked = {*map(words_of, [*values, *pairwise(values)])}  # a pair may be coordinates
            yield from ((node, each) for each in path[: path.index(node)] if states[each] in asked)


def _may_be_a_state(value: Any) -> bool:
    return not isinstance(value, Sized) or len(value) <= _LONGEST_STATE
