"""Where a search that ran in place may have left its path, and in what form."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import Any

from pyswip_bridge.readers.python.answer import sequences_in, states_of
from pyswip_bridge.readers.python.demonstration import Record
from pyswip_bridge.readers.python.instrument import Kind, Origin
from pyswip_bridge.readers.python.recorder import Call
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.readers.python.values import Place, frozen, part_at, places_in
from pyswip_bridge.search.problem import State
from pyswip_bridge.student.python.disturbed import ShortCut
from pyswip_bridge.student.python.words import boards_in, mentions, words_of


class Answers:
    """The lists of states that one run of a search gave. They need not be paths."""

    def __init__(
        self,
        search: Search,
        record: Record,
        met: set[State],
        successors: Collection[Origin],
        short_cuts: dict[State, list[ShortCut]],
    ) -> None:
        """`successors` give their moves to the file's searches, and so show where those are."""
        self._search, self._record, self._met = search, record, met
        self._short_cuts = short_cuts
        self._call = record.recorder.calls[search.call.number]
        self._end = self._beginning_of_the_next_search(successors)
        self.arrival = self._test_that_met_a_goal()

    def _test_that_met_a_goal(self) -> Call | None:
        if self._search.goal:
            passing = self._search.goal.passing
            for call in self._record.recorder.calls[self._call.number : self._call.end]:
                if (call.origin, call.result) == (passing.origin, passing.result):
                    return call
        return None

    def _beginning_of_the_next_search(self, successors: Collection[Origin]) -> int:
        """The number of its first call. What comes from there on is another's answer."""
        calls = self._record.recorder.calls
        for call in calls[self._call.end :]:
            if call.origin in successors:
                numbers = (each.number for each in (call, *call.callers()))
                return min(number for number in numbers if number >= self._call.end)
        return len(calls)

    def lists(self) -> list[list[State]]:
        """Those with a goal at one end. What it returns outweighs what it prints or keeps."""
        if self.arrival is None:
            return []
        returned = [*self._in_value(self._call.result)]
        if (paths := self._to_a_goal(returned)) or any(map(self._stops_short, returned)):
            return paths
        return self._to_a_goal(self._printed_or_kept(self.arrival))

    def _stops_short(self, states: list[State]) -> bool:
        """Whether they are a path from the start that lacks only its goal."""
        search = self._search
        path = states if states[0] == search.start else states[::-1]
        is_a_walk = all(child in search.children(state) for state, child in pairwise(path))
        return (
            path[0] == search.start
            and is_a_walk
            and any(map(search.is_goal, search.children(path[-1])))
        )

    def _to_a_goal(self, lists: Iterable[list[State]]) -> list[list[State]]:
        return [each for each in lists if any(map(self._search.is_goal, each[:1] + each[-1:]))]

    def _printed_or_kept(self, arrival: Call) -> Iterator[list[State]]:
        later = self._record.printed_between(arrival.end - 1, self._end)
        for text in (self._record.printed_by(self._call), later, self._call.result):
            if isinstance(text, str):
                yield from self._in_lines(text.splitlines())
        yield from self._in_lines([boards_in(later)])
        for value in self._passed_on(arrival):
            yield from self._in_value(value)

    def _passed_on(self, arrival: Call) -> Iterator[Any]:
        """What the file's functions take and return once the goal has been met.

        A path that was kept in an attribute or a table of parents shows there.
        """
        callers = {*arrival.callers()}
        yield from (call.result for call in self._call.callers() if call.end <= self._end)
        for call in self._record.recorder.calls[arrival.end : self._end]:
            if call.origin.kind is Kind.FUNCTION and call.caller in callers:
                yield from (*call.arguments, call.result)

    def _in_value(self, value: Any) -> Iterator[list[State]]:
        for steps in sequences_in(value):
            readings = states_of(steps, self._search.space, self._met.__contains__)
            yield from (states for states in readings if len(states) > 1)
            for ordered in (steps, steps[::-1]):
                yield from self._along_moves(ordered)
        for part in (part_at(value, place) for place in places_in(value)):
            if isinstance(part, str):  # such as "UULD"
                yield from self._along_moves([*part])

    def _along_moves(self, labels: list[Any]) -> Iterator[list[State]]:
        """The path to a goal that these actions, or names of moves, spell out."""
        space = self._search.space
        for place in places_in(space.moves(space.start_value)[0]):
            paths = {self._search.start: [self._search.start]}  # by their last states
            for label in map(frozen, labels):
                paths = {
                    child: [*path, child]
                    for state, path in paths.items()
                    for child in self._children_labelled(state, place, label)
                }
            yield from (path for state, path in paths.items() if self._search.is_goal(state))

    def _children_labelled(self, state: State, place: Place, label: Any) -> list[State]:
        """A name must tell the state's own moves apart, but a short cut may have any name."""
        space, value = self._search.space, self._search.space.value(state)

        def labelled(moves: list[Any]) -> set[State]:
            named = [move for move in moves if frozen(part_at(move, place)) == label]
            children = (space.signature.child(value, move) for move in named)
            return {space.state(child) for child in children if child is not None}

        own = labelled(space.moves(value))
        added = labelled([each.given for each in self._short_cuts.get(state, [])])
        return [*own, *added] if len(own) <= 1 else []

    def _in_lines(self, lines: list[str]) -> list[list[State]]:
        """The states in them, from their last mention of the start, and up to their first."""
        by_words = {words_of(state): state for state in self._met}
        states = [by_words[words] for words in mentions(lines, by_words)]
        places = [place for place, state in enumerate(states) if state == self._search.start]
        return [states[places[-1] :], states[: places[0] + 1]] if places else [states]
