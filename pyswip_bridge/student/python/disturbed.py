"""Runs a file again, with one of its searches under a Disturbance."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.readers.python.instrument import Kind, Origin
from pyswip_bridge.readers.python.recorder import Call, Recorder, Stopped
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.readers.python.values import (
    frozen,
    is_number,
    part_at,
    with_fields,
    with_part,
)
from pyswip_bridge.search.problem import Cost, Move, State
from pyswip_bridge.student.disturbance import Disturbance

_MOST_EXPANSIONS = 200  # methods part ways within the first few


class ShortCut(NamedTuple):
    """A move that is added to another state's."""

    given: Any  # as the file has it
    plain: Move


class DisturbedRun(Recorder):
    """It goes as the first run did until the search begins, and ends as the next search does."""

    def __init__(self, search: Search, change: Disturbance, successors: Collection[Origin]) -> None:
        """`successors` give their moves to the file's searches."""
        super().__init__(search.demonstration.path)
        self._search, self._change, self._successors = search, change, successors
        self.expanded: list[State] = []
        self.is_cut_short = False
        self._lines_of_look_ups = {call.line for call in search.expansions.look_ups}
        self.short_cuts: dict[State, list[ShortCut]] = {}
        self._movable = _movable_moves(search) if change.short_cut_count else []
        self._entries: dict[tuple[int, State], Any] = {}  # as changed, by their table's id and key
        self.record = search.demonstration.run(self)

    def returning(self, call: Call, result: Any) -> Any:
        search, first = self._search, self._search.expansions.calls[0]
        if call.origin.kind is Kind.LOOKUP and call.origin != first.origin:
            # A search may look a state's moves up more than once, and must find the same.
            result = self._entries.get(_entry_of(call), result)
        is_estimate = self._is_the_heuristic(call.origin)
        if call.number <= search.call.number or not (
            is_estimate or call.origin in self._successors
        ):
            return result
        if self.calls[search.call.number] not in call.callers():
            if is_estimate:
                return result
            raise Stopped
        with self.paused():
            if is_estimate:
                return self._estimate_in(call, result)
            if call.origin == first.origin and call.number >= first.number:
                result = self._moves_in(call, result)
                if call.origin.kind is Kind.LOOKUP:
                    self._entries[_entry_of(call)] = result
            return result

    def _is_the_heuristic(self, origin: Origin) -> bool:
        """A table of estimates may be looked in from several lines."""
        if not self._search.heuristic:
            return False
        own = self._search.heuristic.calls[0].origin
        return origin == own or (origin.kind is own.kind is Kind.LOOKUP and origin.name == own.name)

    def _moves_in(self, call: Call, moves: Any) -> Any:
        if len(self.expanded) == _MOST_EXPANSIONS:
            self.is_cut_short = True
            raise Stopped
        space = self._search.space
        state = space.plain(space.signature.state_in(call))
        if call.line not in self._lines_of_look_ups:
            self.expanded.append(state)
        if isinstance(moves, dict):
            return dict(self._change.shuffled([*moves.items()], repr(state)))
        if not isinstance(moves, (Iterator, list, tuple, set)):
            return moves
        own = [*moves]
        changed = self._change.shuffled([*own, *self._short_cuts_from(state, own)], repr(state))
        if isinstance(moves, set):
            return _SetInOrder(changed)
        return iter(changed) if isinstance(moves, Iterator) else type(moves)(changed)

    def _short_cuts_from(self, state: State, own: list[Any]) -> Iterator[Any]:
        """A node is made like one of this state's own children, so that its parent is right."""
        space, place = self._search.space, self._search.space.signature.in_move
        chosen = self._change.short_cuts(self._movable, repr(state)) if own else []
        self.short_cuts[state] = chosen
        for move, _plain in chosen:
            if space.fields:
                fields = {name: getattr(part_at(move, place), name) for name in space.fields}
                yield with_part(move, place, with_fields(part_at(own[0], place), fields))
            else:
                yield move

    def _estimate_in(self, call: Call, own: Cost) -> Cost:
        assert self._search.heuristic
        roles = self._search.heuristic.roles.items()
        given = (part_at(call.arguments[position], role.in_argument) for position, role in roles)
        return self._estimate(given, own)

    def estimate_of(self, state: State) -> Cost:
        """What the heuristic gives for the state in this run."""
        assert self._search.heuristic
        heuristic, value = self._search.heuristic, self._search.space.value(state)
        given = (part_at(value, role.in_state) for role in heuristic.roles.values())
        return self._estimate(given, heuristic(value))

    def _estimate(self, given: Iterable[Any], own: Cost) -> Cost:
        """A heuristic is given a whole state, or some of its parts, such as its coordinates."""
        assert self._search.heuristic
        parts = [
            self._search.space.plain(part) if role.in_state is None else frozen(part)
            for part, role in zip(given, self._search.heuristic.roles.values(), strict=True)
        ]
        return self._change.estimate(repr(parts), own)


def _entry_of(lookup: Call) -> tuple[int, State]:
    table, key = lookup.arguments
    return id(table), frozen(key)


class _SetInOrder(set[Any]):
    """A set that gives its items in the order in which it got them."""

    def __init__(self, items: list[Any]) -> None:
        super().__init__(items)
        self._places = {item: place for place, item in enumerate(items)}

    def __iter__(self) -> Iterator[Any]:
        return iter(sorted(super().__iter__(), key=lambda item: self._places.get(item, -1)))


def _movable_moves(search: Search) -> list[ShortCut]:
    """Moves that mean the same from any state.

    An action does not, and nor does a longer path, or a node that has worked out its estimate.
    """
    space, signature = search.space, search.space.signature
    heuristic = search.heuristic
    keeps_its_estimate = heuristic and heuristic.calls[0].origin in search.around.inside_moves
    has_costs_apart = search.has_costs and signature.in_move is None
    knows_the_past = space.visited_positions or signature.extends_paths
    if signature.step or has_costs_apart or knows_the_past or keeps_its_estimate:
        return []
    expanded = dict.fromkeys(search.expanded[:_MOST_EXPANSIONS])
    return [
        ShortCut(move, (child, cost))
        for state in expanded
        for move, (child, cost) in zip(
            space.moves(space.value(state)), moves_of(search, state), strict=True
        )
        if child in expanded
    ]


def moves_of(search: Search, state: State) -> list[tuple[State, Any]]:
    """A number that is paired with the next state is a cost, even if the search never adds it."""
    try:
        moves = search.moves(state)
        has_costs = search.has_costs
    except InputError:  # its costs cannot be read
        moves, has_costs = [(child, 1) for child in search.children(state)], False
    if not has_costs and search.space.signature.in_move == 0:
        given = [part_at(move, 1) for move in search.space.moves(search.space.value(state))]
        if len(given) == len(moves) and all(map(is_number, given)):
            moves = [(child, cost) for (child, _one), cost in zip(moves, given, strict=True)]
    return moves
