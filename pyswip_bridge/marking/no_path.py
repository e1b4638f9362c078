"""Tells by a run whether a search finds the goal, and keeps the path to itself."""

import re
from itertools import pairwise
from typing import Any

from pyswip_bridge.marking.method_names import method_named_by
from pyswip_bridge.student.entries import Entry, Finder, inference_limit
from pyswip_bridge.student.graphs import Graph
from pyswip_bridge.student.in_place import is_walk
from pyswip_bridge.student.submission import Bounds, Ending, EventKind, OwnRun, Routine

# The comb is a graph with one path, each node of which has a dead end on either side. Those look
# better than the path does, so whatever the method, its visits have dead ends among the path.
_PATH = ["n1", "n2", "n3", "n4", "n5", "n6"]
_DEAD_END = r"n\d\d"  # such as n21 and n22, beside n2
_INNER_NODE = r"\bn[2-5]\b"  # of the path; any answer may name the start and the goal
_BRACKET = r"[\[\]]"
_MOST_EVENTS = 5000  # deepening goes over the nodes many times
_COSTS = [7001, 7002, 7003, 7004, 7005]  # unlike any count, as they may serve as names of moves
_COMB = Graph(
    _PATH[0],
    tuple(
        arc
        for (node, onward), cost in zip(pairwise(_PATH), _COSTS, strict=True)
        for arc in [(node, f"{node}1", 1), (node, onward, cost), (node, f"{node}2", 1)]
    ),
    (_PATH[-1],),
    estimates=dict.fromkeys(_PATH[:-1], 1),
)


def gives_no_path(finder: Finder, miss: Entry) -> bool:
    """Whether it gets to the goal, and yet nothing that it returns or prints spells out a path."""
    if finder.submission.language == "prolog":
        is_the_search = _is_all_there_is(miss.routine, finder.routines)
    else:
        is_the_search = not any(_may_give_a_path(finder, each) for each in _rivals(finder, miss))
    return is_the_search and _keeps_it_to_itself(finder, miss)


def _rivals(finder: Finder, miss: Entry) -> list[Routine]:
    """The other routines that look like searches, and that our graphs could not be given to."""
    return [
        each
        for each in finder.routines
        if (each in finder.near_misses or (each.loops and method_named_by(each.name)))
        and each.name not in {miss.name, *miss.routine.reaches}
        and not any(finder.ways_in(each))
    ]


def _may_give_a_path(finder: Finder, routine: Routine) -> bool:
    """Whether no run has shown that it gives none."""
    miss = finder.near_misses.get(routine)
    return not ((miss and _keeps_it_to_itself(finder, miss)) or finder.is_a_traversal(routine))


def _keeps_it_to_itself(finder: Finder, miss: Entry) -> bool:
    """Whether it gets through the comb, and does not return, print or store the path."""
    if miss.misfits:
        return False
    bounds = Bounds(inference_limit=inference_limit(_COMB), events=_MOST_EVENTS)
    record = finder.submission.run(miss.call, _COMB.space, bounds)
    if record.end is not Ending.DONE or not record.outputs or record.expanded < len(_COSTS):
        return False
    expanded = {event.node for event in record.events if event.kind is EventKind.EXPAND}
    if finder.submission.language == "python" and _PATH[-1] in expanded:
        return False  # it may know only a goal of its own
    said = f"{record.outputs} {record.printed}"
    if _names_the_path(said) or all(str(cost) in said for cost in _COSTS):
        return False
    stored = finder.submission.left_behind(miss.call, _COMB.space, bounds)
    return all(map(_holds_only_visits, stored))


def _names_the_path(text: str) -> bool:
    """Whether it names all the inner nodes of the path, with no dead end between them."""
    stretches = re.split(_DEAD_END, text)
    return any(all(node in stretch for node in _PATH[1:-1]) for stretch in stretches)


def _holds_only_visits(value: Any) -> bool:
    """Whether the inner nodes of the path stand once each in one flat list, among dead ends.

    In a table of parents they are repeated, and in linked nodes or pairs they lie apart.
    """
    flat_lists = re.split(_BRACKET, str(value))
    with_the_path = [each for each in flat_lists if re.search(_INNER_NODE, each)]
    if not with_the_path:
        return True
    if len(with_the_path) > 1:
        return False
    (listed,) = with_the_path
    nodes = re.findall(_INNER_NODE, listed)
    is_among_dead_ends = bool(re.search(_DEAD_END, listed)) and not _names_the_path(listed)
    return is_among_dead_ends and len(set(nodes)) == len(nodes)


def shows_no_path(finder: Finder, run: OwnRun) -> bool:
    """Whether a run in place is of such a search, and its visits are no path there either."""
    if run.answer or is_walk(run.expansions, run.moves):
        return False
    misses = [miss for each, miss in finder.near_misses.items() if each.name in run.routines]
    return any(gives_no_path(finder, miss) for miss in misses)


def _is_all_there_is(search: Routine, routines: list[Routine]) -> bool:
    """Whether no other routine could give the path: by another search, or from what it stores."""
    others = [each for each in routines if each.name not in {search.name, *search.reaches}]
    return all(search.name in each.reaches and not search.stores for each in others)
