"""One watched search as an OwnRun, and its further runs."""

from functools import cached_property

from pyswip_bridge.readers.python.demonstration import Demonstration, Record
from pyswip_bridge.readers.python.expansions import by_origin, common_caller
from pyswip_bridge.readers.python.instrument import Kind
from pyswip_bridge.readers.python.recorder import Call, Stopped
from pyswip_bridge.readers.python.values import frozen
from pyswip_bridge.student.disturbance import Disturbance
from pyswip_bridge.student.python.frontier.answer import Arrival, arrival_in, gives_its_path
from pyswip_bridge.student.python.frontier.cycles import refused_ways_back
from pyswip_bridge.student.python.frontier.disturbed import Disturbed
from pyswip_bridge.student.python.frontier.estimates import Heuristic, heuristic_in
from pyswip_bridge.student.python.frontier.memory import Kept, kept_in
from pyswip_bridge.student.python.frontier.nodes import Layout, Node
from pyswip_bridge.student.python.frontier.watch import Tree
from pyswip_bridge.student.python.words import words_of
from pyswip_bridge.student.submission import Ending, OwnRun

_UNSEEN_GOAL = "goal"  # stands for a goal that was tested as it was made, and never waited
_MOST_OUTCOMES = 3  # of a recursion that gives no path: found, not found, and cut off


class WatchedSearch:
    """`rivals` are the numbers of the calls at which the file's searches begin."""

    def __init__(
        self, demonstration: Demonstration, record: Record, passes: list[Tree], rivals: list[int]
    ) -> None:
        self._demonstration, self._record, self._passes = demonstration, record, passes
        self._tree = passes[-1]
        self._layout = Layout([node for tree in passes for node in tree.made])
        ends = min((n for n in rivals if n >= self._tree.ends), default=len(record.recorder.calls))
        self._arrival = arrival_in(self._tree, record, ends)
        self._heuristic = self._heuristic_of_its_run()
        # A search puts in its frontier only the moves that it has use for, so the runs pool them.
        self._moves: dict[str, dict[str, float]] = {}

    def _heuristic_of_its_run(self) -> Heuristic | None:
        if self._tree.is_recursive or not self._arrival:
            return None
        calls = self._tree.calls_in(self._record)
        found = heuristic_in(calls, self._tree.made, self._arrival.node, self._layout.views)
        if found:
            self._layout.leave_out_figures(found.view)
        return found

    def is_within(self, call: Call) -> bool:
        return call.number <= self._tree.begins < call.end

    @property
    def has_a_goal(self) -> bool:
        """Whether it stopped with nodes still waiting, or gave a path. A traversal does neither."""
        return bool(self.run.answer or (self._arrival and not self._tree.is_exhausted))

    @property
    def has_a_switch(self) -> bool:
        """Whether it tests the same words or numbers at every turn, as it would test a mode."""
        calls = self._tree.calls_in(self._record)
        return any(
            origin.kind is Kind.CONDITION
            and len(tests) >= len(self._tree.taken)
            and {type(each) for each in tests[0].arguments} in ({str}, {int})
            and all(test.arguments == tests[0].arguments for test in tests)
            for origin, tests in by_origin(calls).items()
        )

    @property
    def _has_hidden_order(self) -> bool:
        """Whether it sorts its frontier by something other than a heuristic that was seen."""
        return not (self._heuristic or all(tree.is_in_order for tree in self._passes))

    @property
    def names(self) -> tuple[str, ...]:
        """Its functions, from the outermost. One that is inside another goes by both names."""
        first, last = self._passes[0].call, self._tree.call
        calls = [last] if first is last else [common_caller(first, last), last]
        outer = [call.outer_name for call in calls if call.caller]
        return tuple(dict.fromkeys([*outer, last.origin.name]))

    @cached_property
    def run(self) -> OwnRun:
        return self._run(self._record, self._passes, self._arrival, None)

    def further_run(self, change: Disturbance) -> OwnRun | None:
        """None if nothing of it can be changed, or if it does not bear the change."""
        if self._has_hidden_order:
            return None
        watch = Disturbed(self._demonstration.path, self._passes[0], self._heuristic, change)
        record = self._demonstration.run(watch)
        passes = watch.passes()
        tree = passes[-1]
        later = (each.begins for each in watch.trees if each.begins >= tree.ends and each.branches)
        arrival = arrival_in(tree, record, min(later, default=len(watch.calls)))
        is_cut_off = tree.is_recursive and not arrival  # from its goal, by the forced dead end
        if isinstance(tree.error, Exception) or is_cut_off:
            return None
        return self._run(record, passes, arrival, change)

    def _run(
        self,
        record: Record,
        passes: list[Tree],
        arrival: Arrival | None,
        change: Disturbance | None,
    ) -> OwnRun:
        """The search as one record has it: the first, or that of a further run."""
        tree = passes[-1]
        expanded = [node for each in passes for node in self._expanded(each, arrival)]
        moves = self._moves_of(expanded)
        is_given = bool(arrival and gives_its_path(tree, record, self._layout, arrival))
        kept, answer = self._kept(record, passes), None
        # Visits with no dead end among them look like a path, and a recursion is soon given one.
        if arrival and is_given and (kept is Kept.MORE or tree.is_recursive):
            answer = [*map(self._name, arrival.node.branch())]
            for node, earlier in refused_ways_back(tree, record, self._layout, arrival.node):
                moves[self._name(node)].append((self._name(earlier), 1))
            if arrival.tested is not None:
                moves[answer[-1]].append((_UNSEEN_GOAL, 1))
                answer.append(_UNSEEN_GOAL)
        return OwnRun(
            routines=self.names,
            end=Ending.EXPANSIONS if isinstance(tree.error, Stopped) else Ending.DONE,
            error="",
            expansions=[*map(self._name, expanded)],
            moves=moves,
            estimates=self._estimates(record, passes, change),
            answer=answer,
            has_succeeded=arrival is not None,
            keeps_no_way=kept is Kept.VISITS and not is_given,
            has_hidden_costs=True,
            has_hidden_order=self._has_hidden_order,
        )

    def _name(self, node: Node) -> str:
        """The text of its state."""
        return repr(self._layout.state(node))

    def _expanded(self, tree: Tree, arrival: Arrival | None) -> list[Node]:
        """The nodes that it took before its goal, less those that it threw away as met before."""
        taken = tree.taken
        if arrival and arrival.node in taken:
            taken = taken[: taken.index(arrival.node) + 1]
        first = {self._name(node): node for node in reversed(taken)}
        return [node for node in taken if node.children or first[self._name(node)] is node]

    def _moves_of(self, expanded: list[Node]) -> dict[str, list[tuple[str, float]]]:
        """By each of their states, the moves from it that any run has shown."""
        if self._tree.is_recursive:  # each run takes the moves of another node away
            self._moves = {}
        for node in expanded:
            onward = self._moves.setdefault(self._name(node), {})
            onward |= dict.fromkeys(map(self._name, node.children), 1)
        return {name: [*self._moves[name].items()] for name in map(self._name, expanded)}

    def _kept(self, record: Record, passes: list[Tree]) -> Kept:
        """The most that it keeps anywhere: in its nodes, its variables or its calls."""
        tree = passes[-1]
        if self._layout.holds_the_way or not tree.notes or _may_unwind_a_path(tree, record):
            return Kept.MORE
        orders = [tree.taken, tree.made, [node for each in passes for node in each.taken]]
        path = tree.taken[-1].branch()
        return max(kept_in(notes, orders, self._layout.views, path) for notes in tree.notes)

    def _estimates(
        self, record: Record, passes: list[Tree], change: Disturbance | None
    ) -> dict[str, float]:
        """By each state, what the search was told by its heuristic in that run."""
        if not (heuristic := self._heuristic):
            return {}
        table = heuristic.table(record.recorder.calls[passes[0].begins : passes[-1].ends])
        nodes = [node for tree in passes for node in tree.made]
        subjects = {self._name(node): words_of(heuristic.view(node)) for node in nodes}
        return {
            name: change.estimate(repr(words), table[words]) if change else table[words]
            for name, words in subjects.items()
            if words in table
        }


def _may_unwind_a_path(tree: Tree, record: Record) -> bool:
    """Whether a recursion returns or prints anything on its way back from its last call."""
    if not tree.is_recursive:
        return False
    calls = tree.calls_in(record)
    results = {frozen(call.result) for call in calls if call.origin == tree.call.origin}
    # One value that is handed back unchanged, such as the goal, does not grow into a path.
    others = [each for each in results if not isinstance(each, (int, type(None)))]
    return len(results) > _MOST_OUTCOMES or len(others) > 1 or tree.prints_on_its_way_back
