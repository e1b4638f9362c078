"""Runs a file again, with the moves of one of its searches held to those that we allow."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.python.answer import path_in
from pyswip_bridge.readers.python.instrument import Kind
from pyswip_bridge.readers.python.recorder import Call, Recorder, Stopped
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.readers.python.values import frozen
from pyswip_bridge.search.problem import Answer, State


class HeldRun(Recorder):
    """The run goes as it first did until the search begins, and is ended when the search is."""

    def __init__(self, search: Search, allowed: Mapping[State, Collection[State]]) -> None:
        super().__init__(search.demonstration.path)
        self._search, self._allowed = search, allowed
        self._first = search.expansions.calls[0]
        # With no goal in reach, a deepening search goes round for ever.
        self._expansions_left = (len(allowed) + 2) ** 2 + len(search.expanded)
        self._graph: Any = None  # if it is a dict, every other look at it is held as well
        self.expanded: set[State] = set()
        record = search.demonstration.run(self)
        self.call = self.calls[min(search.call.number, len(self.calls) - 1)]
        self.outcome = frozen(self.call.result), type(self.call.error), record.printed_by(self.call)

    def returning(self, call: Call, result: Any) -> Any:
        if call.number == self._search.call.number and not call.is_lazy:
            raise Stopped
        if call.origin == self._first.origin and call.number >= self._first.number:
            self._expansions_left -= 1
            self._graph = call.arguments[0] if call.origin.kind is Kind.LOOKUP else None
        elif call.origin.kind is not Kind.LOOKUP or call.arguments[0] is not self._graph:
            return result
        if self._expansions_left < 0:
            raise Stopped
        with self.paused():
            return self._held(call, result)

    def _held(self, call: Call, moves: Any) -> Any:
        space = self._search.space
        value = space.signature.state_in(call)
        state = space.plain(value)
        if call.origin == self._first.origin:
            self.expanded.add(state)

        def is_allowed(move: Any) -> bool:
            child = space.plain(space.signature.child(value, move))
            return child in self._allowed.get(state, ())

        if isinstance(moves, dict):
            return dict(filter(is_allowed, moves.items()))
        if isinstance(moves, Iterator):
            return filter(is_allowed, moves)
        kind: Any = type(moves) if isinstance(moves, (tuple, set, frozenset)) else list
        return moves and kind(filter(is_allowed, moves))


@dataclass
class OwnSearch:
    """A Problem's playback."""

    search: Search

    def accepts(self, path: list[State]) -> bool:
        """Whether the search, held to this path, finds a goal at its end and acts on it."""
        search, goal = self.search, self.search.goal
        if goal is None or len(path) < 2:
            return False
        onward = {state: [child] for state, child in pairwise(path)}  # this cuts out any loops
        whole = HeldRun(search, onward)
        short = HeldRun(search, {state: onward[state] for state in onward if state != path[-2]})
        found_goal = any(
            call.origin == goal.passing.origin and call.result == goal.passing.result
            for call in whole.calls[search.call.number :]
        )
        answer = path_in(whole.call.result, search.space, set(path).__contains__)
        answers_as_before = search.answer is None or answer is not None
        return found_goal and answers_as_before and whole.outcome != short.outcome

    def gives_another_cost(self, answer: Answer) -> bool:
        """Its first run has shown whether it adds up the moves' costs and nothing else."""
        return not self.search.sums_only_costs

    def missed_move(self, start: State) -> None:
        """There is none: each state that it expanded came from its successor function."""

    def refusal(self, cause: str, start: State) -> InputError:
        return InputError(
            _(
                "{cause}. To search without it, define start, successors(state) and is_goal(state)",
                cause=cause,
            )
        )
