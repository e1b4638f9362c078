"""Works out at which node of the search tree each step of a listing happens."""

from dataclasses import dataclass, field

from pyswip_bridge.search.problem import Cost, State

ABOUT_A_CHILD = ("generate", "cycle", "seen")
# A depth-first search does these things at a node, in this order.
_PHASES = {"generate": 0, "goal": 1, "expand": 2, "depth-cut": 2, "bound": 2, "dead-end": 3}


@dataclass(slots=True, eq=False)
class Node:
    number: int
    parent: "Node | None"
    state: State
    depth: int
    g: Cost | None = None
    h: Cost | None = None
    f: Cost | None = None
    phase: int = -1
    subtrees: list["Node"] = field(default_factory=list)  # those that may be taken up


class SearchTree:
    """Each successor is a node of its own, even if an equal one stands beside it."""

    def __init__(self, is_depth_first: bool) -> None:
        self._is_depth_first = is_depth_first
        self._count = 0
        self._path: list[Node] = []  # from the root to where the search is
        self._root_level = 0
        self._opened: dict[State, list[Node]] = {}

    def place(self, kind: str, state: State, level: int | None, g: Cost | None) -> Node:
        if kind == "restart" or not self._path:
            self._path, self._root_level = [self._new(None, state)], level or 0
            self._opened = {state: self._path[:]}
        if level is None:
            return self._in_graph(kind, state, g)
        depth = level - self._root_level
        if self._is_depth_first:
            return self._on_stack(kind, state, depth)
        return self._in_subtree(kind, state, depth, g)

    def _in_graph(self, kind: str, state: State, g: Cost | None) -> Node:
        if kind in ABOUT_A_CHILD:
            child = self._new(self._path[0], state)
            if kind == "generate":
                self._opened.setdefault(state, []).append(child)
            return child
        *older, latest = self._opened[state]
        self._path = [next(node for node in older if node.g == g) if kind == "stale" else latest]
        return self._path[0]

    def _on_stack(self, kind: str, state: State, depth: int) -> Node:
        phase = _PHASES.get(kind, -1)
        node = self._path[depth] if depth < len(self._path) else None
        if node is None or (depth > 0 and (node.state != state or node.phase >= phase)):
            node = self._new(self._path[depth - 1], state)
        node.phase = phase
        self._path[depth:] = [node]
        return node

    def _in_subtree(self, kind: str, state: State, depth: int, g: Cost | None) -> Node:
        if kind in ABOUT_A_CHILD:
            child = self._new(self._path[depth - 1], state)
            if kind == "generate":
                self._path[depth - 1].subtrees.append(child)
            return child
        if depth == len(self._path):
            self._path.append(_taken(self._path[-1].subtrees, state, g))
        node = self._path[depth]
        del self._path[depth + 1 :]
        if kind == "forget":
            node.subtrees.clear()
        if kind in ("bound", "forget"):  # it goes back, ahead of those with an equal f
            self._path.pop()
            self._path[-1].subtrees.insert(0, node)
        return node

    def _new(self, parent: Node | None, state: State) -> Node:
        self._count += 1
        return Node(self._count - 1, parent, state, parent.depth + 1 if parent else 0)


def _taken(subtrees: list[Node], state: State, g: Cost | None) -> Node:
    alike = [node for node in subtrees if node.state == state and g in (None, node.g)]
    best = min(alike, key=lambda node: node.f or 0)
    subtrees.remove(best)
    return best
