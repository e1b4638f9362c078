"""What a search's run on its author's own problem shows of its path, and what it has met."""

from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from itertools import pairwise
from math import isclose

from pyswip_bridge.student.graphs import without_repeats
from pyswip_bridge.student.submission import Ending, OwnRun

Moves = Mapping[str, list[tuple[str, float]]]
_ROUND = 100  # expansions in a row along moves, by which going round a cycle is known
ROUNDING = 1e-9


def path_among(lists: Iterable[list[str]], expansions: list[str], moves: Moves) -> list[str] | None:
    """The first list that follows moves from the start to where the search stopped, start first.

    It may be written either way round, leave out the start, or name a state twice running.
    """
    start, passed = expansions[0], set(expansions) - {expansions[-1]}
    for states in lists:
        for ordered in (states, states[::-1]):
            path = without_repeats([start, *ordered])
            if len(path) > 1 and path[-1] not in passed and is_walk(path, moves):
                return path
    return None


def is_walk(states: list[str], moves: Moves) -> bool:
    """Whether a move leads from each of the states to the next."""
    return all(child in dict(moves.get(state, [])) for state, child in pairwise(states))


def goes_round(run: OwnRun) -> bool:
    """Whether it was stopped while it went round and round a cycle."""
    last = run.expansions[-_ROUND:]
    is_stopped = run.end in (Ending.ENDLESS, Ending.EXPANSIONS) and len(last) == _ROUND
    return is_stopped and len(set(last)) < len(last) and is_walk(last, run.moves)


def has_unit_costs(run: OwnRun) -> bool:
    return all(cost == 1 for moves in run.moves.values() for _child, cost in moves)


def _cost_of_move(run: OwnRun, state: str, child: str) -> float:
    return min(cost for other, cost in run.moves[state] if other == child)


def cost_of_answer(run: OwnRun) -> float:
    return sum(_cost_of_move(run, *move) for move in pairwise(run.answer or []))


def is_shortest(run: OwnRun, by_cost: bool) -> bool:
    """Whether no better way to the end of its answer lies among the states that it expanded."""
    path = run.answer or []
    least: dict[str, float] = {}
    waiting: list[tuple[float, str]] = [(0, path[0])]
    while path[-1] not in least:
        spent, state = heappop(waiting)
        if state not in least:
            least[state] = spent
            for child, _cost in run.moves.get(state, []):
                cost = _cost_of_move(run, state, child) if by_cost else 1
                heappush(waiting, (spent + cost, child))
    return isclose(least[path[-1]], cost_of_answer(run) if by_cost else len(path) - 1)


def has_met_a_dead_end(run: OwnRun) -> bool:
    """Whether it has expanded a state that is not on its path."""
    return run.answer is not None and not {*run.expansions} <= {*run.answer}


def has_met_a_cycle(run: OwnRun) -> bool:
    """Whether a move led back to a state that lay earlier on its path."""
    path = run.answer or []
    return any(
        child in path[:place]
        for place, state in enumerate(path[:-1])
        for child, _cost in run.moves[state]
    )


def has_looked_past_the_goal(run: OwnRun) -> bool:
    """Whether it went on with another state when a move to its goal had already been made."""
    if not run.answer:
        return False
    goal = run.answer[-1]
    others = [state for state in run.expansions if state != goal]
    return any(goal in dict(run.moves[state]) for state in others[:-1])


def has_rerouted_its_path(run: OwnRun) -> bool:
    """Whether its answer is cheaper than the way by which each of its states was first made."""
    if not run.answer:
        return False
    first_costs: dict[str, float] = {run.expansions[0]: 0}
    for state in filter(first_costs.__contains__, run.expansions):
        for child, _cost in run.moves[state]:
            first_costs.setdefault(child, first_costs[state] + _cost_of_move(run, state, child))
    return cost_of_answer(run) + ROUNDING < first_costs.get(run.answer[-1], 0)
