"""A watched program's calls as the steps of a trace.

A call names only a state. Where that state waits at several nodes, the program's method says which.
"""

from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.search.results import Step
from pyswip_bridge.student.methods import METHODS, Repeats
from pyswip_bridge.student.spelling import Spelled
from pyswip_bridge.student.submission import Event, EventKind
from pyswip_bridge.tracing.tree import Node, SearchTree
from pyswip_bridge.tracing.watched_rbfs import BackedUpValues

NO_LINE = "line ?"  # the rule of a step that no call in the listing made
_REPEATS_OF_A_STUCK_NODE = 20  # a sound search may look at one node's successors a few times


class WatchedSteps:
    def __init__(self, spelled: Spelled, language: str, method: str | None, target: State) -> None:
        self._spelled, self._language, self._method = spelled, language, method
        self._target = target  # of a search that is told its goal
        self._keeps_one_path = method is None or METHODS[method].keeps_one_path
        self._tree = SearchTree()
        self._expansions: dict[int, Node] = {}  # by the number that the events give an expansion
        self._last_expanded: dict[State, Node] = {}
        self._latest: Node | None = None  # the node that was expanded last, in this pass
        self._in_hand: Node | None = None  # one that the last call gave or tested
        self._taken: set[int] = set()
        self._backed_up = BackedUpValues() if method == "rbfs" else None

    def add(self, event: Event) -> None:
        """A call about something that the search has not reached from the start is no step."""
        if not self._spelled.knows(event.node):
            return
        state = self._spelled.state(event.node)
        if event.kind in (EventKind.MOVE, EventKind.DONE):
            if parent := self._expansions.get(event.origin):
                self._go_through_moves(parent, state, event)
        elif event.kind is EventKind.REACH:
            if not self._tree.open_nodes(self._target) and (node := self._find(state, event)):
                self._generate(node, self._target, event.figure, event.line)
        elif node := self._find(state, event):
            if event.kind is EventKind.EXPAND:
                self._expand(node, event)
            else:
                self._ask_about(node, event)

    def add_goal(self, goal: State) -> None:
        """A search that is told its goal makes no call to test it."""
        if not any(step.kind == "goal" and step.state == goal for step in self._tree.steps):
            self.add(Event(EventKind.GOAL, self._spelled.node(goal), None, 0, 0))

    def add_crash(self, line: int | None) -> None:
        node = self._in_hand or self._latest or self._tree.root or self._new_pass(line)
        self._record("crash", node, line)

    def steps(self) -> list[Step]:
        """All the steps, with `unused` for each successor that was made and never taken."""
        steps = []
        expanded: set[State] = set()
        for step in self._tree.steps:
            if step.kind == "restart":
                expanded = set()
            elif step.kind == "expand":
                expanded.add(step.state)
            is_repeat = step.kind == "generate" and step.state in expanded
            is_unused = is_repeat and step.node not in self._taken
            steps.append(step._replace(kind="unused") if is_unused else step)
        return steps

    def walked(self) -> list[State] | None:
        """The path to the goal that the search came upon last."""
        steps = reversed(self._tree.steps)
        step = next((s for s in steps if s.kind == "goal" or s.state == self._target), None)
        return self._tree.nodes[step.node].path() if step else None

    def cycle(self) -> list[State] | None:
        """The cycle that the search was going round when it was stopped, if it was."""
        path = self._latest.path() if self._latest else []
        places = [place for place, state in enumerate(path) if state == path[-1]]
        if len(places) < 3:
            return None
        cycle = path[places[-2] : places[-1]]
        first = cycle.index(min(cycle, key=path.index))
        return [*cycle[first:], *cycle[: first + 1]]

    def stuck_node(self) -> Node | None:
        """The node that the search was expanding over and over when it was stopped, if it was."""
        last = list(self._expansions.values())[-_REPEATS_OF_A_STUCK_NODE:]
        is_stuck = len(last) == _REPEATS_OF_A_STUCK_NODE and len({n.state for n in last}) == 1
        return last[-1] if is_stuck else None

    def has_left_the_start(self) -> bool:
        return bool(self._expansions)

    def _go_through_moves(self, parent: Node, state: State, event: Event) -> None:
        if event.kind is EventKind.MOVE:
            self._generate(parent, state, event.figure, event.line)
            return
        self._in_hand = None
        if not self._moves(state):
            self._record("dead-end", parent, event.line)

    def _expand(self, node: Node, event: Event) -> None:
        self._expansions[event.origin] = self._last_expanded[node.state] = self._latest = node
        self._in_hand = None
        self._taken.add(node.number)
        if self._backed_up:
            self._backed_up.note_expansion(node)
        self._record("expand", node, event.line)

    def _ask_about(self, node: Node, event: Event) -> None:
        if event.kind is EventKind.ESTIMATE:
            node.h = event.figure
        if event.kind is EventKind.GOAL or (event.kind is EventKind.TEST and self._keeps_one_path):
            self._taken.add(node.number)
        if event.kind is not EventKind.ESTIMATE or self._keeps_one_path:
            self._in_hand = node
        self._record(event.kind.value, node, event.line)

    def _generate(self, parent: Node, state: State, cost: Cost, line: int | None) -> Node:
        node = self._in_hand = self._tree.add(parent, state)
        node.g = (parent.g or 0) + cost
        self._record("generate", node, line)
        return node

    def _find(self, state: State, event: Event) -> Node | None:
        if self._backed_up and self._latest and event.kind is not EventKind.ESTIMATE:
            self._in_hand = self._backed_up.best_node(state, self._latest) or self._in_hand
        if self._in_hand and self._in_hand.state == state:
            return self._in_hand
        if state == self._spelled.problem.start and self._begins_a_pass(event):
            return self._new_pass(event.line)
        waiting = self._tree.open_nodes(state)
        if self._latest and all(child.state != state for child in self._latest.children):
            # It took the list of successors whole, without going through it.
            costs = self._costs(self._latest, state)
            if costs and (self._keeps_one_path or not waiting):
                return self._generate(self._latest, state, min(costs), event.line)
        closed = self._last_expanded.get(state)
        closed = closed if closed in self._tree.closed else None
        if waiting:
            return self._choose(waiting, event, is_repeat=closed is not None)
        return closed or self._child_of_a_closed_node(state, event.line)

    def _begins_a_pass(self, event: Event) -> bool:
        goes_in_passes = (
            self._method is not None and METHODS[self._method].repeats is Repeats.IN_PASSES
        )
        return self._tree.root is None or (goes_in_passes and event.kind is not EventKind.ESTIMATE)

    def _choose(self, nodes: list[Node], event: Event, is_repeat: bool) -> Node:
        if self._keeps_one_path or event.kind is EventKind.ESTIMATE:
            return nodes[-1]
        if self._method in ("a-star", "uniform-cost"):
            return min(nodes, key=lambda node: node.g or 0)
        if is_repeat:  # it may have skipped those that close a cycle
            nodes = [node for node in nodes if node.path().count(node.state) == 1] or nodes
        return nodes[0]

    def _child_of_a_closed_node(self, state: State, line: int | None) -> Node | None:
        for node in self._tree.closed:
            if costs := self._costs(node, state):
                return self._generate(node, state, min(costs), line)
        return None

    def _new_pass(self, line: int | None) -> Node:
        is_first = self._tree.root is None
        root = self._tree.add(None, self._spelled.problem.start)
        root.g, self._latest = 0, None
        if not is_first:
            self._record("restart", root, line)
        return root

    def _moves(self, state: State) -> list[tuple[State, Cost]]:
        return self._spelled.moves.get(state, [])

    def _costs(self, parent: Node, state: State) -> list[Cost]:
        return [cost for child, cost in self._moves(parent.state) if child == state]

    def _record(self, kind: str, node: Node, line: int | None) -> None:
        lines = (line, None) if self._language == "prolog" else (None, line)
        self._tree.record(kind, node, f"line {line}" if line else NO_LINE, lines)
