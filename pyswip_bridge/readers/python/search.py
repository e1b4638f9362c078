"""One search that a file ran, and what its calls propose about the problem."""

from functools import cached_property

from pyswip_bridge.errors import InputError
from pyswip_bridge.readers.python.answer import path_in
from pyswip_bridge.readers.python.costs import cost_of_moves
from pyswip_bridge.readers.python.costs_apart import CostOf
from pyswip_bridge.readers.python.demonstration import Demonstration, Record
from pyswip_bridge.readers.python.expansions import Expansions
from pyswip_bridge.readers.python.goal import goal_of
from pyswip_bridge.readers.python.instrument import Kind
from pyswip_bridge.readers.python.recorder import Stopped
from pyswip_bridge.readers.python.rules import Rule, Surroundings, sample_of
from pyswip_bridge.readers.python.space import Space
from pyswip_bridge.readers.python.totals import adds_only_costs, running_totals
from pyswip_bridge.search.problem import Cost, Move, State

_NODES_TRIED = 6  # from each end of the search, to learn which of their fields matter


class Search:
    """Nothing here is confirmed: that is the job of confirm.py."""

    def __init__(self, demonstration: Demonstration, record: Record, found: Expansions) -> None:
        self.demonstration, self.record, self.expansions = demonstration, record, found
        self.call = found.search
        self.name = self.call.origin.name  # empty for a loop at the top of the file
        self.successor_name = found.calls[0].origin.name
        self.is_finished = not isinstance(self.call.error, Stopped)
        self.error = self.call.error if isinstance(self.call.error, Exception) else None
        self.space = Space(found)
        self.around = Surroundings(record.recorder, found, self.space)
        self.goal = goal_of(found, self.space, self.around)
        self.reached_goal = self.goal is not None
        expanded = [found.signature.state_in(call) for call in found.calls]
        if self.space.fields:
            nodes = [*expanded[:_NODES_TRIED], *expanded[-_NODES_TRIED:]]
            nodes += [self.goal.value] if self.goal else []
            self.space.drop_bookkeeping(nodes, self.goal or (lambda _node: False))
            self.around = Surroundings(record.recorder, found, self.space)
        self.start = self.space.start
        self.expanded = [self.space.state(each) for each in expanded]
        self.made = [[*map(self.space.state, children)] for children in found.children]
        self.met = {self.start}.union(*self.made)

    def children(self, state: State) -> list[State]:
        """What the successor function gives, in its order, though the search may refuse some."""
        return [self.space.state(child) for child in self.space.children(self.space.value(state))]

    def moves(self, state: State) -> list[Move]:
        """The children with their costs. Raises InputError if the costs cannot be read."""
        space, cost, value = self.space, self._cost, self.space.value(state)
        return [
            (space.state(child), cost(value, move) if cost else 1)
            for move in space.moves(value)
            if (child := space.signature.child(value, move)) is not None
        ]

    @property
    def takes_plain_states(self) -> bool:
        """Whether its successor function takes one state and gives states, as ours does."""
        space, signature = self.space, self.space.signature
        takes_more = space.fields or space.visited_positions or len(signature.positions) > 1
        return not (takes_more or signature.step or signature.in_argument is not None)

    def has_steady_moves(self) -> bool:
        """Whether the successor function, asked again, gives what it gave the search.

        It may have left out a node's parent or the visited states, or been left unfinished.
        """
        space = self.space
        knows_the_past = space.fields or space.visited_positions or space.signature.extends_paths
        may_lack = self.met if knows_the_past else set()
        expansions = zip(self.expansions.calls, self.expanded, self.made, strict=True)
        for call, state, made in sample_of([*expansions]):
            then, now = set(made), set(self.children(state))
            is_unfinished = call.is_lazy or isinstance(call.error, Stopped)
            if not (then <= now and (is_unfinished or now - then <= may_lack)):
                return False
        return True

    @property
    def has_costs(self) -> bool:
        return self._cost is not None

    @property
    def adds_up_costs(self) -> bool:
        """Whether it does, even if they cannot be read."""
        try:
            return self.has_costs
        except InputError:
            return True
        except Exception:  # the file's code failed, which confirm.py reports
            return False

    @cached_property
    def sums_only_costs(self) -> bool:
        """Whether its running total is of the moves' costs alone, unlike `total + cost + 5`."""
        costs = {cost for state in set(self.expanded) for _child, cost in self.moves(state)}
        return adds_only_costs(self.around, costs)

    @cached_property
    def _cost(self) -> CostOf | None:
        return cost_of_moves(self.space, self.expansions.calls, self.around)

    def is_goal(self, state: State) -> bool:
        return self.goal is not None and self.goal(self.space.value(state))

    def estimate(self, state: State) -> Cost | None:
        return self.heuristic(self.space.value(state)) if self.heuristic else None

    @cached_property
    def answer(self) -> list[State] | None:
        """The states that it returned, the start first. They need not make a path."""
        return path_in(self.call.result, self.space, self.met.__contains__)

    @property
    def names(self) -> list[str]:
        """The functions that make up the search, from the outermost to the one that expands."""
        callers = reversed([*self.expansions.calls[-1].callers()])
        names = [call.origin.name for call in callers if call.number >= self.call.number]
        return [name for name in dict.fromkeys(names) if name]

    @property
    def goal_test_name(self) -> str | None:
        """The function that says whether a state is a goal, unless the search does so itself."""
        if self.goal is None:
            return None
        condition = self.goal.passing.origin
        functions = [
            test.name
            for test in self.around.tests
            if test.calls[0].origin.kind is Kind.FUNCTION and condition.is_or_calls(test.name)
        ]
        return functions[0] if functions else None

    @cached_property
    def heuristic(self) -> Rule | None:
        """The outermost function from a state to a number that behaves like an estimate."""
        rules = list(filter(self._is_an_estimate, self.around.measures))
        # A lambda is most often the key of a sort, which only passes the estimate on.
        rules = [rule for rule in rules if not rule.name.startswith("lambda ")] or rules
        origins = {rule.calls[0].origin for rule in rules}
        outermost = [
            rule
            for rule in rules
            if not any(call.origin in origins for call in rule.calls[0].callers())
        ]
        return outermost[0] if outermost else None

    @property
    def is_informed(self) -> bool:
        """Whether it has a heuristic that is not always 0, as that of a uniform-cost search is."""
        return self.heuristic is not None and any(call.result for call in self.heuristic.calls)

    @property
    def heuristic_name(self) -> str | None:
        return self.heuristic.name if self.heuristic else None

    def _is_an_estimate(self, rule: Rule) -> bool:
        """It is 0 at the goal, or the search adds it to something. A state's index is neither."""
        last = rule.calls[-1]
        if last.origin not in self.around.outside_moves:
            state = self.space.state(self.around.state_in(rule, last))
            parent = self.space.signature.state_in(self.around.last_expansion(last))
            if state == self.space.plain(parent):
                return False  # it helps to make the moves, as the place of the blank does
        following = self.record.recorder.calls[last.end : last.end + 1]
        for call in following:
            if call.origin.kind is Kind.ADDITION and last.result in call.arguments:
                return call.origin not in running_totals(self.around)  # or else it is a cost
        try:
            return self.goal is not None and rule(self.goal.value) == 0
        except Exception:  # it cannot take every state
            return False
