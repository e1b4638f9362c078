"""Replays a trace on a search tree, and keeps the nodes that wait in the order of their turns.

The viewer, the OPEN/CLOSED table and the keys to exam sheets all show this one replay.
"""

from bisect import bisect_left, insort
from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cache
from itertools import islice, zip_longest
from math import inf
from typing import NamedTuple

from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.search.results import Step, Trace
from pyswip_bridge.tracing.tree import ABOUT_A_CHILD, Node, SearchTree, Status

_MOST_UNTRIED = 100  # of one node, since successors may be endless
_SECONDS_FOR_UNTRIED = 10  # in all, since a move that the search never asked for may hang
_TAKING = ("goal", "expand")


class Moment(NamedTuple):
    """The search just after a step."""

    step: Step
    node: Node
    changed: list[Node]
    is_settled: bool  # no more successors are about to join those that wait
    ends_a_turn: bool  # the search is done with the node that it took last


class Frontier:
    """Its tree also holds the successors that a depth-first search is yet to try."""

    def __init__(self, trace: Trace) -> None:
        self.tree = SearchTree()
        self.waiting: list[Node] = []  # the next one first
        self.ranks: dict[Node, tuple[Cost, ...]] = {}  # of those that wait; the least is next
        self._trace, self._order = trace, trace.order
        self._nodes: dict[int, Node] = {}  # by the number that the steps give them
        self._budget = Budget(None, _SECONDS_FOR_UNTRIED)
        self._successors = cache(self._untried)
        self._turns: dict[int, deque[int]] = defaultdict(deque)  # the steps that take each node
        for index, step in enumerate(trace.steps):
            if step.kind in _TAKING:
                self._turns[step.node].append(index)

    def follow(self) -> Iterator[Moment]:
        for step, after in zip_longest(self._trace.steps, self._trace.steps[1:]):
            node = self._node_of(step)
            self._apply(step, node)
            changed, self.tree.changed = list(self.tree.changed), {}
            for each in changed:
                self._line_up(each, step)
            yield Moment(
                step,
                node,
                changed,
                is_settled=self._is_settled(step, after),
                ends_a_turn=_ends_a_turn(step, after),
            )

    def _is_settled(self, step: Step, after: Step | None) -> bool:
        if after is None:
            return self._trace.result.status in ("solved", "no-solution")
        if _goes_on_below_a_goal(step, after):
            return False
        return self._order == "stack" or after.kind not in (*ABOUT_A_CHILD, "estimate", "test")

    def _node_of(self, step: Step) -> Node:
        if step.node not in self._nodes:
            parent = None if step.parent is None else self._nodes[step.parent]
            siblings = parent.children if parent and self._order == "stack" else []
            untried = (n for n in siblings if n.status is Status.WAITING and n.state == step.state)
            self._nodes[step.node] = next(untried, None) or self.tree.add(parent, step.state)
        return self._nodes[step.node]

    def _apply(self, step: Step, node: Node) -> None:
        self.tree.apply(step, node)
        if step.kind in _TAKING:
            self._turns[step.node].popleft()
        is_hopeless = step.f == inf and not self._turns[step.node]
        if step.kind == "generate" and self._order == "subtrees" and is_hopeless:
            self.tree.set_status(node, Status.DEAD_END)
        if step.kind == "expand" and self._order == "stack":
            # A search over whole paths, after a rejected answer, is given no move that goes back.
            left_out = node.path() if self._trace.result.has_rejections else []
            for state in self._successors(step.state):
                if state not in left_out:
                    self.tree.add(node, state)

    def _line_up(self, node: Node, step: Step) -> None:
        rank_of = self.ranks.__getitem__
        if node in self.ranks:
            del self.waiting[bisect_left(self.waiting, self.ranks[node], key=rank_of)]
            del self.ranks[node]
        if node.status is Status.WAITING:
            self.ranks[node] = self._rank(node, step)
            insort(self.waiting, node, key=rank_of)

    def _rank(self, node: Node, step: Step) -> tuple[Cost, ...]:
        """What a waiting node is sorted by.

        Where a rule leaves the order open, the trace tells which was really taken first.
        """
        turn = self._turns[step.node][0] if self._turns[step.node] else inf
        match self._order:
            case "stack":
                return -node.depth, node.number
            case "queue":
                return (node.number,)
            case "heap":
                return node.f or 0, -node.number
            case "subtrees":
                return node.f or 0, turn, node.number
        return turn, node.number

    def _untried(self, state: State) -> list[State]:
        """The successors that a depth-first search has yet to ask for, which no step lists."""
        try:
            with self._budget.spending():
                moves = self._trace.result.problem.successors(state)
                return [child for child, _ in islice(moves, _MOST_UNTRIED)]
        except Exception:  # a fault in a move that the search never asked for
            return []


def _goes_on_below_a_goal(step: Step, after: Step) -> bool:
    return step.kind == "goal" and after.node == step.node


def _ends_a_turn(step: Step, after: Step | None) -> bool:
    if after is None:
        return True
    is_new_turn = after.kind in (*_TAKING, "depth-cut", "restart", "forget")
    return is_new_turn and not _goes_on_below_a_goal(step, after)
