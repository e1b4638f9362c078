"""The one walk of a state space: breadth-first from the start, with the states numbered."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from pyswip_bridge.errors import LimitReached
from pyswip_bridge.language import _
from pyswip_bridge.search.costs import MOST_MOVES
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.metered import Metered
from pyswip_bridge.search.problem import Cost, Move, Problem, State
from pyswip_bridge.search.states import Numbering

Arc = tuple[int, Cost]  # a move: the number of the state that it leads to, and its cost

# States are expanded in batches, since one query to Prolog costs more than most moves do.
BATCH = 200


class StateGraph:
    """States by number, the start first and the nearer before the farther.

    The first `len(arcs)` states are expanded: their moves are known, and whether they are goals.
    """

    def __init__(self, states: Sequence[State], arcs: list[list[Arc]], goals: set[int]) -> None:
        self.states, self.arcs, self.goals = states, arcs, goals

    @property
    def is_whole(self) -> bool:
        return len(self.arcs) == len(self.states)

    def moves(self, number: int) -> list[Arc]:
        """A state's moves, less those that change nothing or repeat another."""
        return [arc for arc in dict.fromkeys(self.arcs[number]) if arc[0] != number]

    def parents(self) -> dict[int, int]:
        """For each state but the start, the one from which it was first reached."""
        parents: dict[int, int] = {}
        for number, arcs in enumerate(self.arcs):
            for target, _cost in arcs:
                if target > number:
                    parents.setdefault(target, number)
        return parents

    def depths(self) -> list[int]:
        """The fewest moves from the start to each state."""
        depths = [0]
        for parent in self.parents().values():
            depths.append(depths[parent] + 1)
        return depths

    def path_to_a_goal(self) -> list[State] | None:
        """One with the fewest moves, or None if no goal has been expanded."""
        if not self.goals:
            return None
        parents, numbers = self.parents(), [min(self.goals)]
        while numbers[-1] in parents:
            numbers.append(parents[numbers[-1]])
        return [self.states[number] for number in reversed(numbers)]


class Walk(StateGraph, ABC):
    """A graph that grows on demand. Each kind of walk asks for the moves in its own way."""

    def __init__(self, states: Sequence[State], budget: Budget | None = None) -> None:
        super().__init__(states, [], set())
        self._budget = budget or Budget(None, None)

    def extend(self, most_states: int = sys.maxsize) -> None:
        """Expand states until that many are expanded, or none is left. Raises LimitReached."""
        while len(self.arcs) < min(len(self.states), most_states):
            self._budget.check_time()
            allowed = self._budget.max_expansions - len(self.arcs)
            if allowed <= 0:
                raise self._budget.out_of_expansions()
            waiting = range(len(self.arcs), min(len(self.states), most_states))
            self._expand(waiting[: min(BATCH, allowed)])

    def moves(self, number: int) -> list[Arc]:
        self.extend(number + 1)
        return super().moves(number)

    @abstractmethod
    def _expand(self, numbers: range) -> None:
        """Add these states' moves to `arcs`, the goals among them, and the states they lead to."""


class ProblemWalk(Walk):
    """Calls a problem's Python rules. With `past_goals`, it also follows the moves from a goal."""

    def __init__(
        self, problem: Problem, budget: Budget | None = None, *, past_goals: bool = True
    ) -> None:
        self._numbering = Numbering(problem.start)
        super().__init__(self._numbering.states, budget)
        self._problem, self._past_goals = problem, past_goals
        self._rules = Metered(problem, self._budget, hashes_states=True)

    def _expand(self, numbers: range) -> None:
        numbering, rules = self._numbering, self._rules
        for number in numbers:
            state = self.states[number]
            is_goal = rules.is_goal(state)
            moves = rules.successors(state) if self._past_goals or not is_goal else []
            if not isinstance(moves, list):
                moves = self._finite(state, moves)
            try:
                self.arcs.append([(numbering[child], cost) for child, cost in moves])
            except TypeError:
                rules.refuse_unhashable()
                raise
            if is_goal:
                self.goals.add(number)

    def _finite(self, state: State, moves: Iterable[Move]) -> list[Move]:
        """The moves as a list. Raises LimitReached if they seem to be endless."""
        found = list(islice(moves, MOST_MOVES + 1))
        if len(found) > MOST_MOVES:
            label = self._problem.label(state)
            raise LimitReached(_("{state} has over {most:,} moves", state=label, most=MOST_MOVES))
        return found


def plain_walk(
    start: State,
    children: Callable[[State], Iterable[State]],
    is_goal: Callable[[State], bool] = lambda _state: False,
) -> Walk:
    """A walk of moves that have no costs."""
    return ProblemWalk(
        Problem(start, lambda state: [(each, 1) for each in children(state)], is_goal)
    )
