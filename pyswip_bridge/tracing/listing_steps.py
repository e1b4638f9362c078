"""Finds the node at which each step of one of our listings happens.

A probe reports a state and, in a tree search, how long the path to it is.
"""

from collections import defaultdict

from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.tracing.tree import ABOUT_A_CHILD, Node, SearchTree, Status

# A depth-first search does these things at a node, in this order.
_PHASES = {"generate": 0, "goal": 1, "expand": 2, "depth-cut": 2, "bound": 2, "dead-end": 3}


class NodeFinder:
    def __init__(self, tree: SearchTree, is_depth_first: bool) -> None:
        self._tree, self._is_depth_first = tree, is_depth_first
        self._path: list[Node] = []  # to where the search is; in a graph search, that node alone
        self._root_level = 0
        self._phases: dict[Node, int] = {}
        self._subtrees: dict[Node, list[Node]] = defaultdict(list)  # that may yet be taken up

    def node_of(self, kind: str, state: State, level: int | None, g: Cost | None) -> Node:
        """The node of a step, which is added to the tree if it is new."""
        if kind == "restart" or not self._path:
            self._path, self._root_level = [self._tree.add(None, state)], level or 0
        if level is None:
            return self._in_graph(kind, state, g)
        depth = level - self._root_level
        if self._is_depth_first:
            return self._on_stack(kind, state, depth)
        return self._in_subtree(kind, state, depth, g)

    def _in_graph(self, kind: str, state: State, g: Cost | None) -> Node:
        if kind in ABOUT_A_CHILD:
            return self._tree.add(self._path[0], state)
        if kind == "stale":
            return next(node for node in self._tree.open_nodes(state) if node.g == g)
        if kind != "dead-end":  # of a state's nodes, the newest is the cheapest
            self._path = self._tree.open_nodes(state)[-1:]
        return self._path[0]

    def _on_stack(self, kind: str, state: State, depth: int) -> Node:
        phase = _PHASES.get(kind, -1)
        node = self._path[depth] if depth < len(self._path) else None
        if node is None or (depth > 0 and (node.state != state or self._phases[node] >= phase)):
            node = self._tree.add(self._path[depth - 1], state)
        self._phases[node] = phase
        self._path[depth:] = [node]
        return node

    def _in_subtree(self, kind: str, state: State, depth: int, g: Cost | None) -> Node:
        if kind in ABOUT_A_CHILD:
            parent = self._path[depth - 1]
            child = self._tree.add(parent, state)
            if kind == "generate":
                self._subtrees[parent].append(child)
            return child
        if depth == len(self._path):
            self._path.append(self._take_subtree(self._path[-1], state, g))
        node = self._path[depth]
        del self._path[depth + 1 :]
        if kind in ("bound", "forget"):  # it goes back, ahead of those with an equal f
            self._path.pop()
            self._subtrees[self._path[-1]].insert(0, node)
        return node

    def _take_subtree(self, parent: Node, state: State, g: Cost | None) -> Node:
        alike = [
            node
            for node in self._subtrees[parent]
            if node.state == state and g in (None, node.g) and node.status is not Status.FORGOTTEN
        ]
        best = min(alike, key=lambda node: node.f or 0)
        self._subtrees[parent].remove(best)
        return best
