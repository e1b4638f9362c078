"""Turns what a search's calls propose into a problem, if further runs of the file bear it out."""

from functools import partial
from itertools import pairwise
from math import inf

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.python.goal import Goal
from pyswip_bridge.readers.python.playback import HeldRun, OwnSearch
from pyswip_bridge.readers.python.rules import Rule
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.readers.python.user_code import described, under_the_name
from pyswip_bridge.search.problem import Move, Problem, State
from pyswip_bridge.search.walk import plain_walk

_STATES_OFFERED = 100  # the nearest to the start, to see whether the search takes every move


def confirmed_problem(search: Search) -> Problem:
    """Raises InputError, with what to change in the file."""
    if search.goal is None:
        raise InputError(
            _(
                "its search was not seen to reach a goal; let it solve a problem that has a "
                "solution, and test for the goal with a function of the state alone"
            )
        )
    if not search.has_steady_moves():
        raise InputError(
            _(
                "what {successor} gives depends on more than the state; leave the visited "
                "states to the search",
                successor=search.successor_name,
            )
        )
    search.moves(search.start)  # costs that cannot be read are refused here
    model, own_search = _Model(search, search.goal), OwnSearch(search)
    model.learn_guards()
    path = model.path_to_goal()
    if path is None or not own_search.accepts(path):
        raise InputError(
            _(
                "its search does not stop at {state}, which passes the test {test}; test for the "
                "goal with a function of the state alone",
                state=repr(model.goal),
                test=search.goal.test.name,
            )
        )
    for state, child in pairwise(search.answer or []):
        if child != state and child not in model.children(state):
            raise InputError(
                _(
                    "its answer goes from {state} to {child}, which is no move; let its search "
                    "return the path",
                    state=repr(state),
                    child=repr(child),
                )
            )
    return Problem(
        search.start,
        under_the_name(search.successor_name, model.successors),
        search.is_goal,
        name=search.demonstration.path,
        playback=own_search,
        has_costs=search.has_costs,
    )


def _is_cut_at_one_depth(tree: dict[State, list[State]], expanded: set[State]) -> bool:
    """Whether just the first levels were expanded, as under a depth limit."""
    level, above = [next(iter(tree))], set()
    while level and expanded.issuperset(level):
        above.update(level)
        level = [child for state in level for child in tree[state]]
    return above == expanded and len(above) > 1


class _Model:
    """The successor function's moves, less those to states that the search turns down."""

    def __init__(self, search: Search, goal: Goal) -> None:
        self._search, self._space = search, search.space
        self.goal = search.space.state(goal.value)
        self._guards: list[Rule] = []

    def successors(self, state: State) -> list[Move]:
        return [
            (child, cost)
            for child, cost in self._search.moves(state)
            if cost != inf and all(self._passes(guard, child) for guard in self._guards)
        ]

    def children(self, state: State) -> list[State]:
        return [child for child, _cost in self.successors(state)]

    def _passes(self, guard: Rule, state: State) -> bool:
        """A guard says of a state what it says of the goal."""
        try:
            return bool(guard(self._space.value(state)) == guard(self._space.value(self.goal)))
        except Exception:  # such as an index off the board, which another guard forestalls
            return False

    def learn_guards(self) -> None:
        """Offers the search a tree of moves with no goal in it. It should expand every state."""
        search = self._search
        while True:
            tree = self._tree()
            held = HeldRun(search, tree)
            expanded = held.expanded
            left_out = [
                (state, child)
                for state in tree
                for child in tree[state]
                if state in expanded and child not in expanded
            ]
            if expanded and expanded <= tree.keys() and not left_out:
                return
            guards = list(filter(partial(self._explains, expanded, left_out), search.around.tests))
            if not guards and expanded and _is_cut_at_one_depth(tree, expanded):
                return
            if not guards:
                raise InputError(self._why_not_all_moves(left_out, held.call.error))
            self._guards += guards

    def _explains(self, expanded: set[State], left_out: list[Move], test: Rule) -> bool:
        passes = partial(self._passes, test)
        taken = {*expanded, *self._search.expanded} - {self._search.start}
        return (
            test not in self._guards
            and all(map(passes, taken))
            and not all(passes(child) for _state, child in left_out)
        )

    def _why_not_all_moves(self, left_out: list[Move], error: BaseException | None) -> str:
        successor = self._search.successor_name
        if isinstance(error, LookupError):
            return _(
                "its search fails on a state that it can reach: {error}", error=described(error)
            )
        if not left_out:
            return _(
                "its search does not take its moves from {successor} alone, or runs differently "
                "each time",
                successor=successor,
            )
        return _(
            "its search passes over the move from {state} to {child}; let {successor} give only "
            "the moves that are allowed",
            state=repr(left_out[0][0]),
            child=repr(left_out[0][1]),
            successor=successor,
        )

    def _tree(self) -> dict[State, list[State]]:
        """The states nearest to the start, each under its first parent, and no goal."""

        def onward(state: State) -> list[State]:
            try:
                children = self.children(state) if len(walk.states) < _STATES_OFFERED else []
                return [child for child in children if not self._search.is_goal(child)]
            except Exception:  # a guard that is yet to be learnt keeps the search from here
                return []

        walk = plain_walk(self._search.start, onward)
        walk.extend()
        tree: dict[State, list[State]] = {state: [] for state in walk.states}
        for child, parent in walk.parents().items():
            tree[walk.states[parent]].append(walk.states[child])
        return tree

    def path_to_goal(self) -> list[State] | None:
        """The shortest to the goal that the search reached, by moves that it was seen to make."""
        search = self._search
        made: dict[State, list[State]] = {state: [] for state in [*search.expanded, self.goal]}
        for state, children in zip(search.expanded, search.made, strict=True):
            made[state] += [child for child in children if child in made]
        walk = plain_walk(search.start, lambda state: made[state], lambda state: state == self.goal)
        walk.extend()
        return walk.path_to_a_goal()
