"""What a move costs. A number is a cost only if the program is seen to add it up."""

from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.python.costs_apart import (
    CostOf,
    cost_by_function,
    cost_by_path,
    cost_by_text,
)
from pyswip_bridge.readers.python.recorder import Call
from pyswip_bridge.readers.python.rules import Surroundings, sample_of
from pyswip_bridge.readers.python.space import Space
from pyswip_bridge.readers.python.totals import Additions, additions_in, running_totals
from pyswip_bridge.readers.python.values import (
    Place,
    fields_of,
    is_number,
    items_of,
    part_at,
    places_in,
    with_part,
)


def cost_of_moves(space: Space, expansions: list[Call], around: Surroundings) -> CostOf | None:
    """None if the search counts its moves. Raises InputError if its costs cannot be read."""
    with_the_move, totals = _in_each_move(space, expansions, around), running_totals(around)
    for total in totals.values():
        # A number that only names the move may happen to take the same values as its cost.
        if cost := cost_by_function(space, around, total):
            return cost
    if with_the_move:
        return with_the_move
    for total in totals.values():
        if cost := cost_by_text(space, around, total):
            return cost
    if cost := cost_by_path(space, around):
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


def _in_each_move(space: Space, expansions: list[Call], around: Surroundings) -> CostOf | None:
    """A number that comes with each move, and that the search adds to something."""
    moves = [move for call in expansions for move in items_of(call.result)]

    def is_added(place: Place, additions: Additions) -> bool:
        """A search may add it at once, or only when the move's turn comes."""
        if additions.sum_unequal_amounts:
            return additions.amounts <= {part_at(move, place) for move in moves}
        return len(additions.amounts) > 1 and all(
            call.arguments[additions.side]
            in [part_at(move, place) for move in items_of(around.last_expansion(call).result)]
            for call in sample_of(additions.calls)
        )

    def added_by(place: Place) -> list[Additions]:
        if not all(is_number(part_at(move, place)) for move in moves):
            return []
        return [each for each in additions_in(around) if is_added(place, each)]

    # An estimate may come with a move too, but nothing keeps a total of the estimates.
    added = [place for place in _places_beside_the_state(space, moves[0]) if added_by(place)]
    summed = [place for place in added if any(each.keep_a_total for each in added_by(place))]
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
        return [name for name in places_in(move) if name not in (None, in_move)]
    indices: list[Place] = list(range(len(move)))
    del indices[in_move]
    return indices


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
