"""Finds the searches in a record: runs of calls in which each goes on from an earlier's result."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from pyswip_bridge.readers.python.instrument import Kind, Origin
from pyswip_bridge.readers.python.look_ups import going_back, made_for_a_number
from pyswip_bridge.readers.python.recorder import Call
from pyswip_bridge.readers.python.signature import (
    Signature,
    Value,
    at_the_growing_end,
    signatures_linking,
)
from pyswip_bridge.readers.python.values import frozen, shape_of

# Calls in a row that lead nowhere, after which a function is taken to be no successor function.
_MAX_UNLINKED_CALLS = 30
_MAX_CALLS_BETWEEN = 1000  # of those between two expansions, where a step is looked for


@dataclass
class Expansions:
    """The calls of one successor function that one call of a search made."""

    search: Call
    signature: Signature
    calls: list[Call]
    look_ups: frozenset[Call] = frozenset()  # calls of the same function that expand nothing

    @cached_property
    def children(self) -> list[list[Value]]:
        """What each of the calls gave."""
        return [self.signature.children_in(call) for call in self.calls]


def by_origin(calls: Iterable[Call]) -> dict[Origin, list[Call]]:
    groups = defaultdict(list)
    for call in calls:
        groups[call.origin.number].append(call)
    return {group[0].origin: group for group in groups.values()}


def expansions_in(record: list[Call]) -> Iterator[Expansions]:
    """Every function is tried, so those of one search may be found at several levels."""
    for origin, calls in by_origin(record[1:]).items():
        if origin.kind in (Kind.FUNCTION, Kind.LOOKUP) and not _makes_one_state(calls):
            look_ups = made_for_a_number(calls)
            found = _runs_of([call for call in calls if call not in look_ups], record)
            runs = [
                replace(run, look_ups=run.look_ups | look_ups) for run in _without_repeats(found)
            ]
            yield from runs
            for run in runs:
                if narrower := at_the_growing_end(run.signature, run.calls[0]):
                    yield replace(run, signature=narrower)


def _without_repeats(runs: Iterable[Expansions]) -> list[Expansions]:
    """A file that times its searches runs each a thousand times in a row."""

    def course(run: Expansions) -> tuple[object, ...]:
        states = frozen([run.signature.state_in(call) for call in run.calls])
        return run.search.origin, run.search.line, frozen(run.search.arguments), states

    return [next(alike) for _course, alike in groupby(runs, key=course)]


def _makes_one_state(calls: list[Call]) -> bool:
    """As pour((4, 0)) does. Its numbers would pass for states that go on from each other."""
    sample = calls[:_MAX_UNLINKED_CALLS]
    shapes = {shape_of(frozen(call.result)) for call in sample if call.result is not None}
    if len(shapes) != 1 or not isinstance(shape := shapes.pop(), tuple):
        return False
    return calls[0].origin.kind is Kind.FUNCTION and all(
        shape in [shape_of(frozen(each)) for each in call.arguments] for call in sample
    )


def _runs_of(calls: list[Call], record: list[Call]) -> Iterator[Expansions]:
    taken = place = 0
    while place + 1 < len(calls) and place - taken < _MAX_UNLINKED_CALLS:
        found = _run_from(calls, place, record)
        if found and _begins_with_a_stray_call(found):
            yield found
            place += 1
        elif found:
            earlier = calls[taken:place]
            taken = place = place + len(found.calls) + len(found.look_ups)
            yield with_earlier_rounds(found, earlier)
        else:
            place += 1


def _begins_with_a_stray_call(found: Expansions) -> bool:
    """A file may try its moves out before it searches, and a part of a state may link by chance."""
    first, second = found.calls[:2]
    is_apart = first.caller is found.search and second.caller is not found.search
    return is_apart and found.signature.in_argument is not None


def _run_from(calls: list[Call], place: int, record: list[Call]) -> Expansions | None:
    first, second = calls[place : place + 2]
    if first in second.callers():  # a recursive search returns states too
        return None
    between = record[first.end : second.number][:_MAX_CALLS_BETWEEN]
    for signature in signatures_linking(first, second, between):
        search = common_caller(first, second)
        inside = calls[place : bisect_left(calls, search.end, key=lambda call: call.number)]
        if _go_on_from_each_other(inside, signature):
            look_ups = going_back(inside, signature)
            expanding = [call for call in inside if call not in look_ups]
            return Expansions(search, signature, expanding, frozenset(look_ups))
    return None


def _go_on_from_each_other(calls: list[Call], signature: Signature) -> bool:
    start = signature.state_in(calls[0])
    known = {frozen(start)}
    for call in calls:
        state = signature.state_in(call)
        if frozen(state) not in known:
            return False
        try:
            known.update(map(frozen, signature.children_in(call)))
        except Exception:  # what was taken for a step is none
            return False
    return True


def with_earlier_rounds(last: Expansions, earlier: list[Call]) -> Expansions:
    """A deepening search calls one function again and again, at first to no avail."""
    rounds = [
        call
        for call in earlier
        if any(each.origin == last.search.origin for each in call.callers())
    ]
    calls = [*rounds, *last.calls]
    if not rounds or not last.search.caller or not _go_on_from_each_other(calls, last.signature):
        return last
    return replace(last, search=common_caller(rounds[0], last.calls[0]), calls=calls)


def common_caller(first: Call, second: Call) -> Call:
    around_first = set(first.callers())
    return next(call for call in second.callers() if call in around_first)
