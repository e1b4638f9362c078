"""What a move costs. A number is a cost only if the program is seen to add it up."""

from collections import defaultdict
from collections.abc import Callable
from itertools import product
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.python.instrument import Kind, Origin
from pyswip_bridge.readers.python.recorder import Call
from pyswip_bridge.readers.python.rules import Surroundings, sample_of
from pyswip_bridge.readers.python.signature import Value
from pyswip_bridge.readers.python.space import Space
from pyswip_bridge.readers.python.values import (
    Place,
    fields_of,
    frozen,
    is_number,
    items_of,
    part_at,
    places_in,
    with_part,
)
from pyswip_bridge.search.problem import Cost

CostOf = Callable[[Value, Any], Cost]  # of a state, and a move as the successor function gives it


def running_totals(around: Surroundings) -> dict[Origin, set[Cost]]:
    """The additions by which a search sums unequal amounts, with those amounts.

    One that always adds the same is a counter, or steps through the rows of a board.
    """
    estimating = {rule.calls[0].origin for rule in around.measures}
    found = {
        origin: _amounts_summed(calls)
        for origin, calls in around.outside_moves.items()
        if origin.kind is Kind.ADDITION
        and not any(call.origin in estimating for call in calls[0].callers())
    }
    return {origin: amounts for origin, amounts in found.items() if len(amounts) > 1}


def cost_of_moves(space: Space, expansions: list[Call], around: Surroundings) -> CostOf | None:
    """None if the search counts its moves. Raises InputError if its costs cannot be read."""
    if cost := _in_each_move(space, expansions, around):
        return cost
    totals = running_totals(around)
    for amounts in totals.values():
        if cost := _by_function(space, around, amounts):
            return cost
    for origin in totals:
        raise InputError(
            _(
                "line {line} adds up costs that do not come with the moves; let {successor} "
                "give pairs (next state, cost)",
                line=origin.line,
                successor=expansions[0].origin.name,
            )
        )
    return _kept_by_nodes(space)


def adds_only_costs(around: Surroundings, costs: set[Cost]) -> bool:
    """False if the search adds these costs to something other than their sum so far."""
    alike: dict[str, list[Call]] = defaultdict(list)  # A* often has one sum in two places
    for origin, calls in around.outside_moves.items():
        if origin.kind is Kind.ADDITION:
            alike[origin.name] += calls
    verdicts = []
    for calls, side in product(alike.values(), (0, 1)):
        amounts = {call.arguments[1 - side] for call in calls}
        if len(amounts) > 1 and amounts <= costs:
            verdicts.append(_is_a_total(sorted(calls, key=lambda call: call.number), side))
    return any(verdicts) or not verdicts


def _is_a_total(additions: list[Call], side: int) -> bool:
    """Whether that side of each addition was 0 or the result of an earlier one."""
    totals = {0}
    for call in additions:
        if call.arguments[side] not in totals:
            return False
        totals.add(call.result)
    return True


def _amounts_summed(additions: list[Call]) -> set[Cost]:
    """What was added to a total that grew, if anything was."""
    for side in (0, 1):
        if _is_a_total(additions, side) and any(call.arguments[side] != 0 for call in additions):
            return {call.arguments[1 - side] for call in additions}
    return set()


def _in_each_move(space: Space, expansions: list[Call], around: Surroundings) -> CostOf | None:
    """A number that comes with each move, and that the search adds to something."""
    moves = [move for call in expansions for move in items_of(call.result)]
    additions = [calls for at, calls in around.outside_moves.items() if at.kind is Kind.ADDITION]

    def is_added(place: Place, calls: list[Call], side: int) -> bool:
        """A search may add it at once, or only when the move's turn comes."""
        amounts = {call.arguments[side] for call in calls}
        if len(amounts) > 1 and amounts == _amounts_summed(calls):
            return amounts <= {part_at(move, place) for move in moves}
        return len(amounts) > 1 and all(
            call.arguments[side]
            in [part_at(move, place) for move in items_of(around.last_expansion(call).result)]
            for call in sample_of(calls)
        )

    def added_by(place: Place) -> list[tuple[list[Call], int]]:
        if not all(is_number(part_at(move, place)) for move in moves):
            return []
        return [each for each in product(additions, (0, 1)) if is_added(place, *each)]

    # An estimate may come with a move too, but nothing keeps a total of the estimates.
    added = [place for place in _places_beside_the_state(space, moves[0]) if added_by(place)]
    summed = [
        place
        for place in added
        if any(_is_a_total(calls, 1 - side) for calls, side in added_by(place))
    ]
    if len({tuple(part_at(move, place) for move in moves) for place in summed}) > 1:
        raise InputError(
            _(
                "its search adds up several figures; let {successor} give pairs (next state, cost)",
                successor=expansions[0].origin.name,
            )
        )
    if not added:
        return None
    cost_place = (summed or added)[0]
    return lambda _state, move: part_at(move, cost_place)


def _places_beside_the_state(space: Space, move: Any) -> list[Place]:
    in_move = space.signature.in_move
    if space.signature.step:
        return list(places_in(move))
    if in_move is None:
        return [name for name in fields_of(move) if name not in space.fields]
    if isinstance(in_move, str):
        return [name for name in fields_of(move) if name != in_move]
    indices: list[Place] = list(range(len(move)))
    del indices[in_move]
    return indices


def _by_function(space: Space, around: Surroundings, amounts: set[Cost]) -> CostOf | None:
    """Such as cost(state, child), or prices[state, child]."""
    for origin, calls in around.outside_moves.items():
        gives_numbers = origin.kind is not Kind.ADDITION and all(is_number(c.result) for c in calls)
        if gives_numbers and amounts <= {call.result for call in calls}:
            positions = range(len(calls[0].arguments))
            makers = [_maker(space, around, sample_of(calls), n) for n in positions]
            if all(makers):
                break
    else:
        return None
    return lambda state, move: calls[0].again([make(state, move) for make in makers])


def _maker(space: Space, around: Surroundings, sample: list[Call], position: int) -> Any:
    """What makes one argument out of a state and a move, if anything does in every call."""
    signature, first = space.signature, sample[0].arguments[position]
    makers: list[Callable[[Value, Any], Any]] = [
        lambda state, move: state,
        signature.child,
        lambda state, move: (state, signature.child(state, move)),
        lambda state, move: move,
    ]

    def fits(make: Callable[[Value, Any], Any], call: Call) -> bool:
        expansion = around.last_expansion(call)
        made = [make(signature.state_in(expansion), move) for move in items_of(expansion.result)]
        return frozen(call.arguments[position]) in map(frozen, made)

    for make in makers:
        if all(fits(make, call) for call in sample):
            return make
    is_constant = all(call.arguments[position] == first for call in sample)
    return (lambda state, move: first) if is_constant else None


def _kept_by_nodes(space: Space) -> CostOf | None:
    """A field that is 0 at the start, and to which each child adds something other than 1."""
    start = space.start_value
    for name, value in fields_of(start).items():
        if name in space.fields or not is_number(value) or value != 0:
            continue
        from_0, from_1 = (
            [part_at(child, name) for child in space.children(with_part(start, name, total))]
            for total in (0, 1)
        )
        if all(map(is_number, from_0)) and from_1 == [cost + 1 for cost in from_0]:
            further = [space.value(space.state(child)) for child in space.children(start)]
            costs = {getattr(each, name) for node in further for each in space.children(node)}
            if {*from_0, *costs} != {1}:
                return lambda state, move: getattr(space.signature.child(state, move), name)
    return None
