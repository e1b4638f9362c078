"""Tells by a run whether a search finds the goal, and keeps the path to itself."""

import re
from itertools import pairwise

from pyswip_bridge.student.entries import Entry, Finder, inference_limit
from pyswip_bridge.student.graphs import Graph
from pyswip_bridge.student.submission import Bounds, Ending, OwnRun, Routine

# Each node of the way has a dead end on either side, which looks better than the way does. So
# whatever the method, a list of its visits has dead ends between the nodes of the way.
_WAY = ["n1", "n2", "n3", "n4", "n5", "n6"]
_DEAD_END = r"n\d\d"
_COSTS = [7001, 7002, 7003, 7004, 7005]  # unlike any count, as they may serve as names of moves
_COMB = Graph(
    _WAY[0],
    tuple(
        arc
        for (node, onward), cost in zip(pairwise(_WAY), _COSTS, strict=True)
        for arc in [(node, f"{node}1", 1), (node, onward, cost), (node, f"{node}2", 1)]
    ),
    (_WAY[-1],),
    estimates=dict.fromkeys(_WAY[:-1], 1),
)


def gives_no_path(finder: Finder, miss: Entry) -> bool:
    """Whether it gets to the goal, and yet nothing that it returns or prints spells out the way."""
    is_prolog = finder.submission.language == "prolog"  # Python can keep a path in any variable
    if not is_prolog or miss.misfits or not _is_all_there_is(miss.routine, finder.routines):
        return False
    bounds = Bounds(inference_limit=inference_limit(_COMB))
    record = finder.submission.run(miss.call, _COMB.space, bounds)
    if record.end is not Ending.DONE or not record.outputs or record.expanded < len(_COSTS):
        return False
    said = f"{record.outputs} {record.printed}"
    stretches = re.split(_DEAD_END, said)
    names_the_way = any(all(node in stretch for node in _WAY[1:-1]) for stretch in stretches)
    return not names_the_way and not all(str(cost) in said for cost in _COSTS)


def shows_no_path(finder: Finder, run: OwnRun) -> bool:
    """Whether a run in place is of such a search, and its visits are no path there either."""
    is_a_path = all(child in dict(run.moves[state]) for state, child in pairwise(run.expansions))
    if run.answer or is_a_path:
        return False
    misses = [miss for each, miss in finder.near_misses.items() if each.name in run.routines]
    return any(gives_no_path(finder, miss) for miss in misses)


def _is_all_there_is(search: Routine, routines: list[Routine]) -> bool:
    """Whether no other routine could give the path: by another search, or from what it stores."""
    others = [each for each in routines if each.name not in {search.name, *search.reaches}]
    return all(search.name in each.reaches and not search.stores for each in others)
