"""Asks a Prolog file's own search whether the model that we have read is the one that it walks."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from pyswip_bridge.bridge.terms import Term, prolog_text
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.prolog.playback import PrologPlayback, WhoseGoal
from pyswip_bridge.readers.prolog.reader import COST, NEXT, STATE, Goal, Reader
from pyswip_bridge.readers.prolog.step import has_cost
from pyswip_bridge.search.problem import Answer
from pyswip_bridge.search.walk import StateGraph

Way = tuple[int, ...]  # the numbers of the states on a path from the start

_STATES_PLAYED_BACK = 50  # the whole of a usual puzzle; each of their moves is one run
STARTERS_STEPS = (Term("после", STATE, NEXT), Term("после", STATE, NEXT, COST))


@dataclass(eq=False)
class Doubts:
    """What speaks against our reading of a model. No mark rests on a reading that is in doubt."""

    graph: StateGraph
    step: Goal
    playback: PrologPlayback | None  # if a search of the file's takes this step
    other_reading: str | None  # why the text might also be read in another way
    reading: Callable[[], AbstractContextManager[Reader]]  # it holds a run to the student's time
    _objections: dict[Way, str | None] = field(default_factory=dict)

    def about(self, difference: Way | None) -> str | None:
        """The doubt in words, or None. `difference` leads to where the reference differs."""
        if difference is None and self.step in STARTERS_STEPS:
            return None  # it is the very predicate that the task asks for, and it is right
        if difference is not None and self.other_reading:
            return self.other_reading
        if self.playback is None:
            return None
        suspect = difference or (0,)
        if suspect not in self._objections:
            with self.reading():
                self._objections[suspect] = self._objection(self.playback, suspect)
        if cause := self._objections[suspect]:
            return _(
                "its own search, {search}, does not bear out the model as we read it: {cause}",
                search=self.playback.searches[0],
                cause=cause,
            )
        return None

    def _objection(self, playback: PrologPlayback, suspect: Way) -> str | None:
        """How the search departs from the graph, or None. The starter says what a cost is."""
        objection = _other_move(playback, self.graph, suspect)
        if not objection and has_cost(self.step) and self.step not in STARTERS_STEPS:
            return _other_cost(playback, self.graph, suspect)
        return objection


def _other_move(playback: PrologPlayback, graph: StateGraph, suspect: Way) -> str | None:
    """How the search's moves differ, near the start or where `suspect` ends; or None."""
    for number in dict.fromkeys([0, suspect[-1]]):
        if missed := playback.missed_move(graph.states[number]):
            state, other = map(prolog_text, missed)
            return _("it moves from {state} to {other}, and we do not", state=state, other=other)
    ways = [*_short_ways(graph), *_one_move_on(graph, suspect)]
    accepted = {way for way in ways if _accepts(playback, graph, way)}
    # A search that never gets so far may have a depth limit, or a fault that is not the model's.
    longest = max(map(len, accepted), default=0)
    for way in ways:
        if way not in accepted and len(way) <= longest:
            return _("it does not take the path {path}", path=_text_of(graph, way))
    return None


def _other_cost(playback: PrologPlayback, graph: StateGraph, suspect: Way) -> str | None:
    """A solution for which the search gives another sum, in words; or None.

    A search gives its sum only at a goal, so each move is played back on a way to one.
    """
    ways = [*_short_ways(graph), *_one_move_on(graph, suspect)]
    for way in dict.fromkeys(filter(None, (_on_to_a_goal(graph, each) for each in ways))):
        cost = sum(
            min(c for to, c in graph.moves(one) if to == other) for one, other in pairwise(way)
        )
        if playback.gives_another_cost(Answer([graph.states[number] for number in way], cost)):
            return _("it gives the path {path} another cost", path=_text_of(graph, way))
    return None


def _on_to_a_goal(graph: StateGraph, way: Way) -> Way | None:
    """The way, continued to a goal by the fewest moves; or None if no goal is near."""
    ways, seen = [way], set(way)
    for each in islice(ways, _STATES_PLAYED_BACK):
        if each[-1] in graph.goals:
            return each
        if each[-1] < len(graph.arcs):
            onward = [longer for longer in _one_move_on(graph, each) if longer[-1] not in seen]
            seen.update(longer[-1] for longer in onward)
            ways += onward
    return None


def _text_of(graph: StateGraph, way: Way) -> str:
    return " → ".join(prolog_text(graph.states[number]) for number in way)


def _short_ways(graph: StateGraph) -> list[Way]:
    """Each move of the states nearest to the start, at the end of a shortest way to it."""
    way_to: dict[int, Way] = {0: (0,)}
    ways = []
    for number in range(min(len(graph.arcs), _STATES_PLAYED_BACK)):
        for way in _one_move_on(graph, way_to[number]):
            way_to.setdefault(way[-1], way)
            ways.append(way)
    return ways


def _one_move_on(graph: StateGraph, way: Way) -> list[Way]:
    """The ways, each a move longer, less those that go back to a state on their path."""
    return [(*way, target) for target, _cost in graph.moves(way[-1]) if target not in way]


def _accepts(playback: PrologPlayback, graph: StateGraph, way: Way) -> bool:
    """Whether the search succeeds on a way to a goal, or gets to the end of any other way."""
    whose_goal = playback.whose_goal if way[-1] in graph.goals else WhoseGoal.USER
    try:
        return replace(playback, whose_goal=whose_goal).accepts([graph.states[n] for n in way])
    except InputError:  # it raises an error, which is a matter for the part that marks the search
        return False
