"""Runs a file again, with one of its searches under a Disturbance."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from pyswip_bridge.readers.python.instrument import Origin
from pyswip_bridge.readers.python.recorder import Call, Recorder, Stopped
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.readers.python.values import frozen, part_at
from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.student.disturbance import Disturbance

_MOST_EXPANSIONS = 200  # methods part ways within the first few


class DisturbedRun(Recorder):
    """It goes as the first run did until the search begins, and ends as the next search does."""

    def __init__(self, search: Search, change: Disturbance, successors: Collection[Origin]) -> None:
        """`successors` give their moves to the file's searches."""
        super().__init__(search.demonstration.path)
        self._search, self._change, self._successors = search, change, successors
        self.expanded: list[State] = []
        self.is_cut_short = False
        self.record = search.demonstration.run(self)

    def returning(self, call: Call, result: Any) -> Any:
        search, first = self._search, self._search.expansions.calls[0]
        is_estimate = search.heuristic and call.origin == search.heuristic.calls[0].origin
        if call.number <= search.call.number or not (
            is_estimate or call.origin in self._successors
        ):
            return result
        if self.calls[search.call.number] not in call.callers():
            if is_estimate:
                return result
            raise Stopped
        self.is_on = False  # a look at a state may run the file's own code
        try:
            if is_estimate:
                return self._estimate_in(call, result)
            is_expansion = call.origin == first.origin and call.number >= first.number
            return self._moves_in(call, result) if is_expansion else result
        finally:
            self.is_on = True

    def _moves_in(self, call: Call, moves: Any) -> Any:
        if len(self.expanded) == _MOST_EXPANSIONS:
            self.is_cut_short = True
            raise Stopped
        space = self._search.space
        state = space.plain(space.signature.state_in(call))
        self.expanded.append(state)
        if isinstance(moves, dict):
            return dict(self._change.shuffled([*moves.items()], repr(state)))
        if isinstance(moves, Iterator):
            return iter(self._change.shuffled([*moves], repr(state)))
        if type(moves) in (list, tuple):
            return type(moves)(self._change.shuffled([*moves], repr(state)))
        return moves  # a set has no order to change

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
