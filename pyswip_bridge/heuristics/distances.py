"""Each state's true distance to a goal, and where a heuristic disagrees with it."""

import random
from collections.abc import Sequence
from heapq import heappop, heappush
from math import inf

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.search.problem import Cost
from pyswip_bridge.search.states import same_cost
from pyswip_bridge.search.walk import Arc, StateGraph

# By default starts are drawn at these sevenths of the range of distances. From the farthest states,
# a weak heuristic would take too long.
_SEVENTHS = (1, 2, 3, 4)


def true_distances(graph: StateGraph) -> list[Cost]:
    """The least cost from each expanded state to a goal, or infinity if it reaches none.

    In a graph that is not whole, a true distance may be less than the one found.
    """
    if all(cost == 1 for arcs in graph.arcs for _target, cost in arcs):
        return _fewest_moves(graph)
    return _least_costs(graph)


def _fewest_moves(graph: StateGraph) -> list[Cost]:
    """Each state's distance, by breadth-first search backwards from the goals."""
    sources_of: list[list[int]] = [[] for _state in range(len(graph.states))]
    for source, arcs in enumerate(graph.arcs):
        for target, _cost in arcs:
            sources_of[target].append(source)
    distances: list[Cost] = [inf] * len(graph.arcs)
    level, distance = graph.goals, 0
    while level:
        for number in level:
            distances[number] = distance
        sources = {source for number in level for source in sources_of[number]}
        level, distance = {each for each in sources if distances[each] == inf}, distance + 1
    return distances


def _least_costs(graph: StateGraph) -> list[Cost]:
    """Each state's distance, by Dijkstra's algorithm backwards, a whole distance at a time."""
    arcs_into: list[list[Arc]] = [[] for _state in range(len(graph.states))]
    for source, arcs in enumerate(graph.arcs):
        for target, cost in arcs:
            arcs_into[target].append((source, cost))
    distances: list[Cost] = [inf] * len(graph.arcs)
    for goal in graph.goals:
        distances[goal] = 0
    waiting: dict[Cost, list[int]] = {0: list(graph.goals)}
    heap: list[Cost] = [0]
    while heap:
        distance = heappop(heap)
        for number in waiting.pop(distance):
            if distances[number] != distance:
                continue  # it has been reached more cheaply since
            for source, cost in arcs_into[number]:
                through = distance + cost
                if through < distances[source]:
                    distances[source] = through
                    if through not in waiting:
                        waiting[through] = []
                        heappush(heap, through)
                    waiting[through].append(source)
    return distances


def overestimated(h: Sequence[Cost], distances: Sequence[Cost]) -> list[int]:
    """The states whose estimate is above their distance, the nearest to a goal first."""
    over = [
        number
        for number, estimate in enumerate(h)
        if estimate > distances[number] and not same_cost(estimate, distances[number])
    ]
    return sorted(over, key=distances.__getitem__)


def nearest_drop(
    graph: StateGraph, h: Sequence[Cost], distances: Sequence[Cost]
) -> tuple[int, int, Cost] | None:
    """The move nearest to a goal over which h falls by more than it costs: source, target, cost."""
    drops = (
        (source, target, cost)
        for source, (estimate, arcs) in enumerate(zip(h, graph.arcs, strict=False))
        for target, cost in arcs
        if target < len(h) and estimate > cost + h[target]
        if not same_cost(estimate, cost + h[target])
    )
    return min(drops, key=lambda drop: distances[drop[1]], default=None)


def seeded_starts(
    distances: Sequence[Cost], count: int, seed: int, lengths: Sequence[Cost] | None = None
) -> dict[Cost, list[int]]:
    """Up to `count` states at each of these distances from a goal; by default, at four."""
    at: dict[Cost, list[int]] = {}
    for number, distance in enumerate(distances):
        at.setdefault(distance, []).append(number)
    known = sorted(at.keys() - {0, inf}) or [0]
    if absent := [length for length in lengths or [] if length not in at]:
        raise InputError(
            _(
                "no state lies {length} from a goal; the farthest lies {farthest}",
                length=absent[0],
                farthest=known[-1],
            )
        )
    chance = random.Random(seed)
    return {
        length: chance.sample(at[length], min(count, len(at[length])))
        for length in lengths or [known[len(known) * sevenths // 7] for sevenths in _SEVENTHS]
    }
