"""Works out at which node of the search tree each step happens."""

from dataclasses import dataclass, field

from pyswip_bridge.search.problem import Cost, State

_SKIPPED = ("cycle", "seen")
_ABOUT_A_CHILD = ("generate", *_SKIPPED)


@dataclass(slots=True)
class Node:
    number: int
    parent: "Node | None"
    depth: int
    g: Cost | None = None
    h: Cost | None = None
    f: Cost | None = None
    children: dict[tuple[State, bool], "Node"] = field(default_factory=dict)


class SearchTree:
    def __init__(self) -> None:
        self._count = 0
        self._path: list[Node] = []  # from the root to where the search is
        self._root_level = 0
        self._latest: dict[State, Node] = {}

    def place(self, kind: str, state: State, level: int | None) -> Node:
        if kind == "restart" or not self._path:
            self._path, self._root_level = [self._new(None)], level or 0
            self._latest = {state: self._path[0]}
        if level is None:
            return self._place_in_graph(kind, state)
        depth = level - self._root_level
        node = self._child(self._path[depth - 1], kind, state) if depth else self._path[0]
        self._path[depth:] = [node]
        if kind == "forget":
            node.children.clear()
        return node

    def _place_in_graph(self, kind: str, state: State) -> Node:
        if kind not in _ABOUT_A_CHILD:
            self._path = [self._latest[state]]
            return self._path[0]
        node = self._child(self._path[0], kind, state)
        if kind == "generate":
            self._latest[state] = node
        return node

    def _child(self, parent: Node, kind: str, state: State) -> Node:
        key = state, kind in _SKIPPED
        if key not in parent.children:
            parent.children[key] = self._new(parent)
        return parent.children[key]

    def _new(self, parent: Node | None) -> Node:
        self._count += 1
        return Node(self._count - 1, parent, parent.depth + 1 if parent else 0)
