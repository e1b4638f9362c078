"""What a path costs. The listings give only paths, so this serves both engines."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import dropwhile, islice, pairwise

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.search.problem import Cost, Move, Problem, State

MOST_MOVES = 100_000  # looked through for a cheaper arc, since successors may be endless


def path_costs(
    problem: Problem,
    moves: Callable[[State], Iterable[Move]],
    only_cost: Callable[[], Cost | None] = lambda: None,
    *,
    may_be_endless: bool = True,
) -> Callable[[list[State]], Cost]:
    """A function from a path to its cost. Of parallel arcs, the cheapest counts.

    If the search has seen only one cost, which `only_cost` then gives, no rule is asked.
    A search that takes all of a state's moves at once has shown that they are not endless.
    """
    most = MOST_MOVES if may_be_endless else None

    @lru_cache(maxsize=1024)  # one answer shares most of its arcs with the next
    def arc_cost(state: State, child: State) -> Cost:
        onwards = islice(dropwhile(lambda move: move[0] != child, moves(state)), most)
        if costs := [cost for other, cost in onwards if other == child]:
            return min(costs)
        raise InputError(
            _(
                "the move from {state} to {other} is gone when it is asked for again; "
                "a rule must give the same moves each time",
                state=problem.label(state),
                other=problem.label(child),
            )
        )

    def path_cost(path: list[State]) -> Cost:
        if (only := only_cost()) is not None:
            return sum(only for _ in pairwise(path))
        return sum(arc_cost(*arc) for arc in pairwise(path))

    return path_cost
