"""A watched program's calls as the steps of a trace.

A call names only a state. Where that state waits at several nodes, the program's method says which.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.search.results import Step
from pyswip_bridge.student.methods import METHODS
from pyswip_bridge.student.spelling import Spelled
from pyswip_bridge.student.submission import Event


@dataclass(slots=True, eq=False)
class _Node:
    number: int
    parent: "_Node | None"
    state: State
    depth: int
    g: Cost
    h: Cost | None = None
    children: list["_Node"] = field(default_factory=list)

    def path(self) -> list[State]:
        states, node = [], self
        while node.parent:
            states.append(node.state)
            node = node.parent
        return [node.state, *reversed(states)]


class Steps:
    def __init__(self, spelled: Spelled, language: str, method: str | None, target: State) -> None:
        self.steps: list[Step] = []
        self._spelled, self._language, self._method = spelled, language, method
        self._target = target  # of a search that is told its goal
        self._nodes: list[_Node] = []
        self._waiting: dict[State, list[_Node]] = defaultdict(list)
        self._closed: dict[State, _Node] = {}
        self._expansions: dict[int, _Node] = {}
        self._latest: _Node | None = None  # the node that was expanded last
        self._in_hand: _Node | None = None  # one that the last call gave or tested
        self._root: _Node | None = None
        self._taken: set[int] = set()

    def add(self, event: Event) -> None:
        try:
            state = self._spelled.state(event.node)
        except KeyError:  # it asks about something that is no state
            return
        if event.kind == "move":
            self._generate(self._expansions[event.origin], state, event.figure, event.line)
        elif event.kind == "done":
            self._in_hand = None
            if not self._spelled.moves[state]:
                self._step("dead-end", self._expansions[event.origin], event.line)
        elif event.kind == "reach":
            if not self._waiting[self._target]:
                self._generate(self._find(state, event), self._target, event.figure, event.line)
        elif event.kind == "expand":
            self._expansions[event.origin] = self._expand(self._find(state, event), event.line)
        else:
            self._ask_about(self._find(state, event), event)

    def finish(self, goal: State | None) -> list[Step]:
        """A search that is told its goal makes no call to test it."""
        if goal is not None and not any(s.kind == "goal" and s.state == goal for s in self.steps):
            event = Event("goal", goal, None, 0, 0)
            self._ask_about(self._find(goal, event), event)
        return self._with_unused_marked()

    def walked(self) -> list[State] | None:
        """The path to the goal that the search came upon last."""
        found = (s for s in reversed(self.steps) if s.kind == "goal" or s.state == self._target)
        step = next(found, None)
        return self._nodes[step.node].path() if step else None

    def cycle(self) -> list[State] | None:
        """The cycle that the search was going round when it was stopped, if it was."""
        path = self._latest.path() if self._latest else []
        places = [place for place, state in enumerate(path) if state == path[-1]]
        if len(places) < 3:
            return None
        cycle = path[places[-2] : places[-1]]
        first = cycle.index(min(cycle, key=path.index))
        return [*cycle[first:], *cycle[: first + 1]]

    def _expand(self, node: _Node, line: int | None) -> _Node:
        if node in self._waiting[node.state]:
            self._waiting[node.state].remove(node)
        self._forget_below(node)
        self._closed[node.state] = self._latest = node
        self._in_hand = None
        self._taken.add(node.number)
        self._step("expand", node, line)
        return node

    def _ask_about(self, node: _Node, event: Event) -> None:
        if event.kind == "estimate":
            node.h = event.figure
        if event.kind == "goal" or (event.kind == "test" and self._keeps_one_path):
            self._taken.add(node.number)
        if event.kind != "estimate" or self._keeps_one_path:
            self._in_hand = node
        self._step(event.kind, node, event.line)

    @property
    def _keeps_one_path(self) -> bool:
        return self._method is None or METHODS[self._method].keeps_one_path

    def _generate(self, parent: _Node, state: State, cost: Cost, line: int | None) -> _Node:
        node = self._in_hand = self._new(parent, state, parent.g + cost)
        parent.children.append(node)
        self._step("generate", node, line)
        return node

    def _find(self, state: State, event: Event) -> _Node:
        if self._in_hand and self._in_hand.state == state:
            return self._in_hand
        goes_in_passes = self._method is not None and METHODS[self._method].repeats == "passes"
        is_new_pass = goes_in_passes and event.kind != "estimate"
        if self._root is None or (state == self._root.state and is_new_pass):
            return self._restart(state, event.line)
        moves = self._spelled.moves[self._latest.state] if self._latest else []
        if self._latest and all(child.state != state for child in self._latest.children):
            # It took the list of successors whole, without going through it.
            costs = [cost for child, cost in moves if child == state]
            if costs and (self._keeps_one_path or not self._waiting[state]):
                return self._generate(self._latest, state, min(costs), event.line)
        waiting = self._waiting[state]
        if self._method == "rbfs" and event.kind != "estimate" and state in self._closed:
            waiting = [node for node in waiting if node.h is not None]  # it skipped the others
        if waiting:
            return self._choose(waiting, event)
        return self._closed.get(state) or self._from_earlier(state, event.line)

    def _choose(self, nodes: list[_Node], event: Event) -> _Node:
        if self._method == "rbfs" and event.kind != "estimate":
            return min(reversed(nodes), key=lambda node: node.g)
        if self._keeps_one_path or event.kind == "estimate":
            return nodes[-1]
        if self._method in ("a-star", "uniform-cost"):
            return min(nodes, key=lambda node: node.g)
        if self._closed.get(nodes[0].state):  # it may have skipped those that close a cycle
            nodes = [node for node in nodes if node.path().count(node.state) == 1] or nodes
        return nodes[0]

    def _from_earlier(self, state: State, line: int | None) -> _Node:
        for node in self._closed.values():
            if costs := [cost for child, cost in self._spelled.moves[node.state] if child == state]:
                return self._generate(node, state, min(costs), line)
        assert self._root
        return self._root

    def _restart(self, state: State, line: int | None) -> _Node:
        is_first = self._root is None
        self._waiting.clear()
        self._closed.clear()
        self._latest = None
        self._root = self._new(None, state, 0)
        if not is_first:
            self._step("restart", self._root, line)
        return self._root

    def _forget_below(self, top: _Node) -> None:
        below, top.children = top.children, []
        for node in below:
            below += node.children
            if node in self._waiting[node.state]:
                self._waiting[node.state].remove(node)
            if self._closed.get(node.state) is node:
                del self._closed[node.state]

    def _new(self, parent: _Node | None, state: State, g: Cost) -> _Node:
        node = _Node(len(self._nodes), parent, state, parent.depth + 1 if parent else 0, g)
        self._nodes.append(node)
        self._waiting[state].append(node)
        return node

    def _step(self, kind: str, node: _Node, line: int | None) -> None:
        lines = (line, None) if self._language == "prolog" else (None, line)
        place = node.number, node.parent.number if node.parent else None, node.depth
        rule = f"line {line or '?'}"
        self.steps.append(Step(kind, node.state, rule, *place, node.g, node.h, None, None, *lines))

    def _with_unused_marked(self) -> list[Step]:
        """A successor that is never taken, of a state that has been expanded, was skipped."""
        steps = []
        expanded: set[State] = set()
        for step in self.steps:
            if step.kind == "restart":
                expanded = set()
            elif step.kind == "expand":
                expanded.add(step.state)
            elif (
                step.kind == "generate" and step.state in expanded and step.node not in self._taken
            ):
                step = step._replace(kind="unused")
            steps.append(step)
        return steps
