"""Sorts out the runs of calls in a record: which are searches, and which are the same search."""

from collections.abc import Iterator
from typing import NamedTuple

from pyswip_bridge.readers.python.demonstration import Demonstration, Record
from pyswip_bridge.readers.python.expansions import Expansions, expansions_in, with_earlier_rounds
from pyswip_bridge.readers.python.instrument import Kind
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.readers.python.values import frozen

# One search, seen through each function that may be its successor function, the likeliest first.
Views = list[Search]


def searches_in(demonstration: Demonstration, record: Record) -> list[Views]:
    """In the order in which they ran."""

    def search_of(expansions: Expansions) -> Search | None:
        try:
            search = Search(demonstration, record, expansions)
            # Small numbers go on from each other by chance, so one with no goal must show more.
            return search if search.reached_goal or search.has_steady_moves() else None
        except Exception:  # the file's code was given what it cannot take
            return None

    found = []
    for rounds in _in_rounds(filter(None, map(search_of, expansions_in(record.recorder.calls)))):
        earlier = [call for search in rounds[:-1] for call in search.expansions.calls]
        joined = with_earlier_rounds(rounds[-1].expansions, earlier)
        whole = None if joined is rounds[-1].expansions else search_of(joined)
        found += [whole] if whole and whole.reached_goal == rounds[-1].reached_goal else rounds
    groups: list[Views] = []
    for search in sorted(found, key=lambda each: _likelihood(each, found)):
        if any(_walks_a_table_of(other, search) for other in found):
            continue
        if same := [views for views in groups if _overlap(views[0], search)]:
            same[0].append(search)
        else:
            groups.append([search])
    return sorted(groups, key=lambda views: views[0].expansions.calls[0].number)


def _in_rounds(searches: Iterator[Search]) -> list[list[Search]]:
    """A function that is called again on the same start, after it has failed, may be deepening."""
    groups: list[list[Search]] = []
    for search in searches:
        last = groups[-1][-1] if groups else None
        if last and not last.reached_goal and _identity(last) == _identity(search):
            groups[-1].append(search)
        else:
            groups.append([search])
    return groups


def _identity(search: Search) -> tuple[object, ...]:
    last = search.expansions.calls[-1]
    return next(last.callers()).origin, last.origin, frozen(search.space.start_value)


class _Rank(NamedTuple):
    """The least is the likeliest to be the search that was meant."""

    misses_goal: bool
    is_wrapper: bool
    first_call: int


def _likelihood(search: Search, others: list[Search]) -> _Rank:
    """Its rank. Plain states come before their wrappers, and a function before its helpers."""
    parts = search.start if isinstance(search.start, tuple) else ()
    is_wrapper = bool(search.space.fields) or any(
        other.reached_goal and other.start in parts and _overlap(search, other) for other in others
    )
    first_call = search.expansions.calls[0].number
    return _Rank(misses_goal=not search.reached_goal, is_wrapper=is_wrapper, first_call=first_call)


def _overlap(one: Search, other: Search) -> bool:
    first, second = one.expansions.calls, other.expansions.calls
    return first[0].number < second[-1].end and second[0].number < first[-1].end


def _walks_a_table_of(search: Search, walk: Search) -> bool:
    """Going back along the parents that a search noted looks much like a search."""
    step, calls = walk.expansions.calls[0], search.expansions.calls
    if step.origin.kind is not Kind.LOOKUP or step.number < calls[-1].number:
        return False
    if not search.reached_goal and _branches(walk):
        return False  # the table is a graph, which was built before it was searched
    changed_at = search.record.recorder.changed_at.get(id(step.arguments[0]), 0)
    return calls[0].number < changed_at <= min(search.call.end, step.number)


def _branches(walk: Search) -> bool:
    """Whether some entry of its table leads to several others. A state has only one parent."""
    keys = set(map(frozen, walk.expansions.calls[0].arguments[0]))
    return any(len(keys.intersection(children)) > 1 for children in walk.made)
