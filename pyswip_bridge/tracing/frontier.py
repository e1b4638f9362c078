"""What waits and what is closed after each step of a trace, and which node is next.

The viewer, the OPEN/CLOSED table and the keys to exam sheets all show this one replay.
"""

from bisect import bisect_left, insort
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from math import inf
from operator import attrgetter
from typing import NamedTuple

from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.search.results import Step, Trace
from pyswip_bridge.tracing.tree import ABOUT_A_CHILD

_MOST_UNTRIED = 100  # of one node, since successors may be endless
_TAKING = ("goal", "expand")
_STATUS_AFTER = {
    "expand": "expanded",
    "goal": "goal",
    "dead-end": "dead-end",
    "depth-cut": "cut",
    "cycle": "skipped",
    "seen": "skipped",
    "stale": "skipped",
    "unused": "skipped",
}
_by_rank = attrgetter("rank")


@dataclass(slots=True, eq=False)
class Place:
    """A node of the drawn tree. A successor that is yet to be tried has one too."""

    number: int
    parent: "Place | None"
    state: State
    depth: int
    status: str = "gone"  # or waiting, or one of _STATUS_AFTER
    g: Cost | None = None
    h: Cost | None = None
    f: Cost | None = None
    f_source: str = "own"  # or inherited from above, or backed-up from below
    rank: tuple[Cost, ...] = ()  # among those that wait, the least is next
    is_tried: bool = False
    children: list["Place"] = field(default_factory=list)


class Moment(NamedTuple):
    step: Step
    place: Place
    changed: list[Place]
    is_settled: bool  # no more successors are about to join those that wait
    ends_a_turn: bool  # the next step takes another node, or there is none


class Frontier:
    def __init__(self, trace: Trace) -> None:
        self.places: list[Place] = []
        self.waiting: list[Place] = []  # the next one first
        self.closed: dict[Place, None] = {}  # in the order of their expansion
        self._trace, self._order = trace, trace.order
        self._of_node: dict[int, Place] = {}
        self._changed: dict[Place, None] = {}
        self._root: Place | None = None
        self._budget = Budget(None, 10)
        self._successors = cache(self._untried)
        self._turns: dict[int, deque[int]] = defaultdict(deque)  # the steps that take each node
        for index, step in enumerate(trace.steps):
            if step.kind in _TAKING:
                self._turns[step.node].append(index)

    def follow(self) -> Iterator[Moment]:
        steps = self._trace.steps
        for step, after in zip(steps, [*steps[1:], None], strict=False):
            self._changed = {}
            place = self._place_of(step)
            self._note_figures(step, place)
            self._apply(step, place)
            ends_a_turn = after is None or after.kind in (*_TAKING, "depth-cut", "restart")
            if step.kind == "goal" and after and after.node == step.node:
                ends_a_turn = False
            yield Moment(step, place, [*self._changed], self._is_settled(step, after), ends_a_turn)

    def _is_settled(self, step: Step, after: Step | None) -> bool:
        if after is None:
            return self._trace.result.status in ("solved", "no-solution")
        if step.kind == "goal" and after.node == step.node:
            return False
        return self._order == "stack" or after.kind not in (*ABOUT_A_CHILD, "estimate", "test")

    def _place_of(self, step: Step) -> Place:
        if step.node not in self._of_node:
            parent = None if step.parent is None else self._of_node[step.parent]
            untried = (
                child
                for child in (parent.children if parent else [])
                if not child.is_tried and child.state == step.state
            )
            place = self._of_node[step.node] = next(untried, None) or self._new(parent, step.state)
            place.is_tried = True
            if parent is None:
                self._start_again(place)
        return self._of_node[step.node]

    def _start_again(self, root: Place) -> None:
        if self._root:
            self._forget_below(self._root)
            self._set(self._root, "gone")
        self._root = root
        self._set(root, "waiting", (0,))

    def _note_figures(self, step: Step, place: Place) -> None:
        place.g, place.h = step.g, step.h
        if step.kind == "generate" and is_inherited(step):
            self._set_f(place, step.f, "inherited")
        elif step.kind in ("bound", "put-back", "drop", "forget") and place.children:
            self._set_f(place, step.f, "backed-up")
        elif step.kind in ("generate", "forget") or place.f is None:
            self._set_f(place, step.f, "own")
        if step.kind == "resume" and place.parent:  # a tree's f is that of its best subtree
            self._set_f(place.parent, step.f, "backed-up")

    def _apply(self, step: Step, place: Place) -> None:
        if step.kind in _TAKING:
            self._turns[step.node].popleft()
        if step.kind == "forget" or (step.kind == "expand" and place.children):
            self._forget_below(place)
        if step.kind in ("generate", "forget"):
            is_hopeless = step.f == inf and not self._turns[step.node]
            self._set(place, "dead-end" if is_hopeless else "waiting", self._rank(step, place))
        elif step.kind == "bound" and self._order == "stack":
            self._set(place, "cut")
        elif step.kind in _STATUS_AFTER and place.status != "goal":
            self._set(place, _STATUS_AFTER[step.kind])
        if step.kind == "expand":
            self.closed[place] = None
        if step.kind == "expand" and self._order == "stack":
            for state in self._successors(step.state):
                child = self._new(place, state)
                self._set(child, "waiting", (-child.depth, child.number))

    def _rank(self, step: Step, place: Place) -> tuple[Cost, ...]:
        """Where a rule leaves the order open, the trace tells which was really taken first."""
        turn = self._turns[step.node][0] if self._turns[step.node] else inf
        match self._order:
            case "stack":
                return -place.depth, place.number
            case "queue":
                return (place.number,)
            case "heap":
                return step.f or 0, -place.number
            case "subtrees":
                return step.f or 0, turn, place.number
        return turn, place.number

    def _untried(self, state: State) -> list[State]:
        """A depth-first search asks for successors one by one, so its steps do not list them."""
        try:
            with self._budget.spending():
                moves = self._trace.result.problem.successors(state)
                return [child for child, _ in islice(moves, _MOST_UNTRIED)]
        except Exception:  # a fault in a move that the search never asked for
            return []

    def _forget_below(self, top: Place) -> None:
        below, top.children = top.children, []
        for place in below:
            below += place.children
            self._set(place, "gone")

    def _set(self, place: Place, status: str, rank: tuple[Cost, ...] = ()) -> None:
        if place.status == "waiting":
            del self.waiting[bisect_left(self.waiting, place.rank, key=_by_rank)]
        if status in ("waiting", "gone"):
            self.closed.pop(place, None)
        place.status, place.rank = status, rank
        if status == "waiting":
            insort(self.waiting, place, key=_by_rank)
        self._changed[place] = None

    def _set_f(self, place: Place, f: Cost | None, source: str) -> None:
        place.f, place.f_source = f, source
        self._changed[place] = None

    def _new(self, parent: Place | None, state: State) -> Place:
        place = Place(len(self.places), parent, state, parent.depth + 1 if parent else 0)
        self.places.append(place)
        if parent:
            parent.children.append(place)
        return place


def is_inherited(step: Step) -> bool:
    """IDA* and RBFS never let f fall along a path."""
    return (
        step.f is not None
        and step.g is not None
        and step.h is not None
        and step.f > step.g + step.h
    )
