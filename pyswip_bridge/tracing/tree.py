"""The search tree, and what each kind of step does to it."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from math import inf, isclose

from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.search.results import Step

ABOUT_A_CHILD = ("generate", "cycle", "seen")  # the kinds of step that meet a new successor


class Status(StrEnum):
    WAITING = "waiting"
    EXPANDED = "expanded"
    GOAL = "goal"
    DEAD_END = "dead-end"
    CUT = "cut"  # by a depth limit or a bound on f
    SKIPPED = "skipped"
    FORGOTTEN = "forgotten"


class FSource(StrEnum):
    """Where a node's f comes from."""

    OWN = "own"
    INHERITED = "inherited"  # from its parent
    BACKED_UP = "backed-up"  # from the best node below it


_STATUS_AFTER = {
    "expand": Status.EXPANDED,
    "goal": Status.GOAL,
    "dead-end": Status.DEAD_END,
    "depth-cut": Status.CUT,
    "cycle": Status.SKIPPED,
    "seen": Status.SKIPPED,
    "stale": Status.SKIPPED,
    "unused": Status.SKIPPED,
}


@dataclass(slots=True, eq=False)
class Node:
    """Each successor is a node of its own, even if an equal one stands beside it."""

    number: int
    parent: "Node | None"
    state: State
    depth: int
    status: Status = Status.WAITING
    g: Cost | None = None
    h: Cost | None = None
    f: Cost | None = None
    f_source: FSource = FSource.OWN
    bound: Cost | None = None  # under which the search works at this node
    children: list["Node"] = field(default_factory=list)

    def path(self) -> list[State]:
        """The states from the root to this node."""
        states, node = [self.state], self
        while node.parent:
            node = node.parent
            states.append(node.state)
        return states[::-1]


class SearchTree:
    """A recorder finds or adds the node of each step, and calls `record`. A replay calls `apply`.

    A dict whose values are None serves here as a set that keeps its order.
    """

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.nodes: list[Node] = []  # by number, the forgotten ones included
        self.root: Node | None = None
        self.closed: dict[Node, None] = {}  # in the order of their expansion
        self.changed: dict[Node, None] = {}  # since whoever reads it last emptied it
        self._open: dict[State, dict[Node, None]] = defaultdict(dict)

    def add(self, parent: Node | None, state: State) -> Node:
        """A new node, which waits. One with no parent replaces the whole tree."""
        node = Node(len(self.nodes), parent, state, parent.depth + 1 if parent else 0)
        self.nodes.append(node)
        if parent:
            parent.children.append(node)
            node.bound = parent.bound
        else:
            self._forget([self.root] if self.root else [])
            self.root = node
        self.set_status(node, Status.WAITING)
        return node

    def open_nodes(self, state: State) -> list[Node]:
        """The nodes of this state that may yet be expanded, the oldest first."""
        return list(self._open[state])

    def record(
        self,
        kind: str,
        node: Node,
        rule: str,
        lines: tuple[int | None, int | None],
        bound: Cost | None = None,
    ) -> None:
        """Keeps a step, with the node's present figures. `lines` are Prolog's and Python's."""
        step = Step(
            kind=kind,
            state=node.state,
            rule=rule,
            node=node.number,
            parent=node.parent.number if node.parent else None,
            depth=node.depth,
            g=node.g,
            h=node.h,
            f=node.f,
            bound=bound,
            prolog_line=lines[0],
            python_line=lines[1],
        )
        self.steps.append(step)
        self.apply(step, node)

    def apply(self, step: Step, node: Node) -> None:
        self._take_figures(step, node)
        if step.kind in ("expand", "forget"):  # a second expansion makes the children anew
            self._forget(node.children)
            node.children = []
        if step.kind == "expand":
            self.closed[node] = None
        self.set_status(node, _status_after(step, node))

    def set_status(self, node: Node, status: Status) -> None:
        node.status = status
        self.changed[node] = None
        if status in (Status.WAITING, Status.FORGOTTEN):
            self.closed.pop(node, None)
        if status in (Status.WAITING, Status.GOAL) and node not in self.closed:
            self._open[node.state][node] = None
        else:
            self._open[node.state].pop(node, None)

    def _take_figures(self, step: Step, node: Node) -> None:
        node.g, node.h, node.f = step.g, step.h, step.f
        if step.bound is not None:
            node.bound = step.bound
        if step.kind == "generate" and is_inherited(step):
            node.f_source = FSource.INHERITED
        elif step.kind in ("bound", "put-back", "drop", "forget") and node.children:
            node.f_source = FSource.BACKED_UP
        elif step.kind == "forget":
            node.f_source = FSource.OWN
        elif step.kind == "resume" and node.parent:  # a tree's f is that of its best subtree
            node.parent.f, node.parent.f_source = step.f, FSource.BACKED_UP
            self.changed[node.parent] = None

    def _forget(self, tops: list[Node]) -> None:
        below = list(tops)
        while below:
            node = below.pop()
            below += node.children
            self.set_status(node, Status.FORGOTTEN)


def _status_after(step: Step, node: Node) -> Status:
    if step.kind == "forget":
        return Status.DEAD_END if step.f == inf else Status.WAITING
    if step.kind == "bound" and node.status is Status.WAITING:
        return Status.CUT
    if node.status is Status.GOAL:  # it stays one, though the search goes on below it
        return Status.GOAL
    return _STATUS_AFTER.get(step.kind, node.status)


def is_inherited(step: Step) -> bool:
    """Whether f is above g + h, as it may be in IDA* and RBFS, where f never falls along a path."""
    if step.f is None or step.g is None or step.h is None:
        return False
    return step.f > step.g + step.h and not isclose(step.f, step.g + step.h)
