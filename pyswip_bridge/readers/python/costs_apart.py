"""Costs that do not come with the moves: a search works them out from a move, or from a path."""

from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, pairwise, product
from math import isclose
from typing import Any

from pyswip_bridge.readers.python.amounts import amounts_as_calls
from pyswip_bridge.readers.python.instrument import Kind
from pyswip_bridge.readers.python.recorder import Call
from pyswip_bridge.readers.python.rules import Surroundings, sample_of
from pyswip_bridge.readers.python.signature import Value
from pyswip_bridge.readers.python.space import Space
from pyswip_bridge.readers.python.totals import Additions
from pyswip_bridge.readers.python.values import (
    frozen,
    is_number,
    items_of,
    part_at,
    places_in,
    with_part,
)
from pyswip_bridge.search.problem import Cost

CostOf = Callable[[Value, Any], Cost]  # of a state, and a move as the successor function gives it
_Maker = Callable[[Value, Any], Any]  # of one argument, out of the same two
_MOST_TRIES = 30  # ways to make one function's arguments


def cost_by_function(space: Space, around: Surroundings, total: Additions) -> CostOf | None:
    """By a function or table that gave each amount just before it was added to the total."""

    def gave_the_amount(calls: list[Call], addition: Call) -> bool:
        place = bisect(calls, addition.number, key=lambda call: call.number)
        return place > 0 and calls[place - 1].result == addition.arguments[total.side]

    adding = {call.caller for call in total.calls}
    for calls in _giving_numbers(around):
        # A function that the heuristic uses too is asked about other states there.
        own = [call for call in calls if call.caller in adding] or calls
        has_given_all = all(gave_the_amount(own, each) for each in sample_of(total.calls))
        if has_given_all and (cost := _of_a_move(space, around, total, sample_of(own))):
            return cost
    return None


def cost_by_text(space: Space, around: Surroundings, total: Additions) -> CostOf | None:
    """By the expression that is added to the total, such as grid[x][y]."""
    try:
        return _of_a_move(space, around, total, sample_of(amounts_as_calls(total)))
    except SyntaxError:  # the statements that it needs cannot stand alone
        return None


def _of_a_move(
    space: Space, around: Surroundings, total: Additions, calls: list[Call]
) -> CostOf | None:
    """The calls as a function of a move, if that gives the amounts that each expansion added."""

    def moves_at(call: Call) -> list[tuple[Value, Any]]:
        expansion = around.last_expansion(call)
        return [(space.signature.state_in(expansion), move) for move in items_of(expansion.result)]

    def fit(makers: dict[int, _Maker], call: Call) -> bool:
        """Whether they make the call's arguments, at these positions, out of one of its moves."""
        return any(
            all(frozen(make(*move)) == frozen(call.arguments[n]) for n, make in makers.items())
            for move in moves_at(call)
        )

    def choices() -> Iterator[list[_Maker]]:
        for position, first in enumerate(calls[0].arguments):
            makers = _makers(space, first, *moves_at(calls[0])[0])
            yield [make for make in makers if all(fit({position: make}, call) for call in calls)]

    with suppress(Exception):  # it was given what it cannot take
        for makers in islice(product(*choices()), _MOST_TRIES):
            cost = _applied(calls[0], makers)
            if all(fit(dict(enumerate(makers)), call) for call in calls) and all(
                call.arguments[total.side] in [cost(*move) for move in moves_at(call)]
                for call in sample_of(total.calls)
            ):
                return cost
    return None


def _giving_numbers(around: Surroundings) -> Iterator[list[Call]]:
    for origin, calls in around.outside_moves.items():
        if origin.kind is not Kind.ADDITION and all(is_number(call.result) for call in calls):
            yield calls


def _applied(like: Call, makers: tuple[_Maker, ...]) -> CostOf:
    return lambda state, move: like.again([make(state, move) for make in makers])


def _makers(space: Space, like: Any, state: Value, move: Any) -> Iterator[_Maker]:
    """An argument may be a state or a move, a part of one, a node that holds one, or a constant."""
    child = space.signature.child
    wholes: list[_Maker] = [lambda state, _move: state, child, lambda _state, move: move]
    yield lambda state, move: (state, child(state, move))
    for whole in wholes:
        for place in places_in(whole(state, move)):
            yield lambda *arc, whole=whole, place=place: part_at(whole(*arc), place)
        for place in [*places_in(like)][1:]:
            yield lambda *arc, whole=whole, place=place: with_part(like, place, whole(*arc))
    yield lambda _state, _move: like


def cost_by_path(space: Space, around: Surroundings) -> CostOf | None:
    """By a function of a whole path, if what it gives is the sum of what it gives for each move."""
    for calls in _giving_numbers(around):
        for position in range(len(calls[0].arguments)):
            with suppress(Exception):  # the argument is no path
                if cost := _summed_along(space, sample_of(calls), position):
                    return cost
    return None


def _summed_along(space: Space, calls: list[Call], position: int) -> CostOf | None:
    """None also if each move costs the same, as when the function measures the path's length."""
    longest = max((call.arguments[position] for call in calls), key=len)
    direction = 1 if space.plain(longest[0]) == space.start else -1
    paths = [list(call.arguments[position])[::direction] for call in calls]
    if len(longest) < 3 or any(space.plain(path[0]) != space.start for path in paths):
        return None

    def between(state: Value, child: Value) -> Any:
        path = type(longest)([state, child][::direction])
        return calls[0].again(with_part(list(calls[0].arguments), position, path))

    costs = [[between(*arc) for arc in pairwise(path)] for path in paths]
    is_a_sum = all(isclose(sum(each), call.result) for each, call in zip(costs, calls, strict=True))
    if is_a_sum and len(set().union(*costs)) > 1:
        return lambda state, move: between(state, space.signature.child(state, move))
    return None
