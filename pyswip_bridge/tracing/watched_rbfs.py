"""Which node a watched RBFS means when it names a state, worked out by the method's own rule."""

from math import inf

from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.tracing.tree import Node


class BackedUpValues:
    def __init__(self) -> None:
        self._on_expansion: dict[Node, Cost] = {}  # each node's value then; its children inherit it

    def note_expansion(self, node: Node) -> None:
        """Call this while the node still has its children of last time."""
        self._on_expansion[node] = self._value(node) if node.parent else 0

    def best_node(self, state: State, latest: Node) -> Node | None:
        """Of the state's nodes that branch off the path to `latest`, the one that is next.

        That is the one of least value, and of those the deepest. None if there is no such node.
        """
        branches, on_path = list(latest.children), latest
        while on_path.parent:
            branches += [node for node in on_path.parent.children if node is not on_path]
            on_path = on_path.parent
        nodes = (node for node in branches if node.state == state)
        return min(nodes, key=self._value, default=None)

    def _value(self, top: Node) -> Cost:
        """The least f on the edge of its subtree. A successor with no estimate was skipped."""
        least: Cost = inf
        below = [top]
        while below:
            node = below.pop()
            if node in self._on_expansion:
                below += node.children
            elif node.parent and node.g is not None and node.h is not None:
                least = min(least, max(self._on_expansion.get(node.parent, 0), node.g + node.h))
        return least
