"""The teacher's model: read and walked once for a class, or taken from a handout."""

import base64
import json
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import InputError, LimitReached
from pyswip_bridge.heuristics.distances import true_distances
from pyswip_bridge.language import _
from pyswip_bridge.marking.models.model import Asked
from pyswip_bridge.readers.prolog.walk import walk_of
from pyswip_bridge.search.limits import MAX_AUDITED_STATES, Budget, collecting_rarely
from pyswip_bridge.search.problem import Cost, Problem, State, TermProblem
from pyswip_bridge.search.states import as_state, as_term
from pyswip_bridge.search.walk import Arc, StateGraph
from pyswip_bridge.student.python.values import packed, unpacked

_SECONDS_TO_WALK = 300
_STATES_OF_A_PART = 5000  # of a model too large to walk, students are held to this many states
_MAX_STORED_BYTES = 2**28  # several times what the largest graph takes


@dataclass(frozen=True)
class Reference:
    """`too_large` names the limit that ended the walk, if one did."""

    problem: Problem  # it spells the states; the moves are taken from the graph
    graph: StateGraph
    too_large: str | None = None
    is_stored: bool = False  # it comes from a handout, without the teacher's clauses

    @cached_property
    def distances(self) -> list[Cost]:
        return true_distances(self.graph)

    @cached_property
    def terms(self) -> list[Any]:
        """The states as a Prolog program is given them."""
        return [as_term(self.problem, state) for state in self.graph.states]

    @cached_property
    def asked(self) -> Asked:
        return Asked(as_term(self.problem, self.problem.start), has_costs(self.graph.arcs))

    def label(self, number: int) -> str:
        return self.problem.label(self.graph.states[number])

    def stored(self) -> str:
        """The graph as one line of text, which holds none of the teacher's code."""
        data = {
            "are_terms": isinstance(self.problem, TermProblem),
            "states": [_stored(state) for state in self.graph.states],
            "arcs": [[[to, _stored(cost)] for to, cost in arcs] for arcs in self.graph.arcs],
            "goals": sorted(self.graph.goals),
            "too_large": self.too_large,
        }
        return base64.b64encode(zlib.compress(json.dumps(data).encode())).decode()


def has_costs(arcs: list[list[Arc]]) -> bool:
    return any(cost != 1 for moves in arcs for _to, cost in moves)


@collecting_rarely()
def walked(problem: Problem) -> Reference:
    budget = Budget(None, _SECONDS_TO_WALK)
    walk = walk_of(problem, budget, past_goals=False)
    too_large = _("it has more than {count:,} states", count=MAX_AUDITED_STATES)
    try:
        with budget.spending():
            walk.extend(MAX_AUDITED_STATES)
    except LimitReached as limit:
        too_large = str(limit)
    arcs = walk.arcs if walk.is_whole else walk.arcs[:_STATES_OF_A_PART]
    known = 1 + max((target for moves in arcs for target, _cost in moves), default=0)
    goals = {goal for goal in walk.goals if goal < len(arcs)}
    graph = StateGraph(walk.states[:known], arcs, goals)
    return Reference(replace(problem, heuristic=None), graph, None if walk.is_whole else too_large)


def restored(stored: str) -> Reference:
    """The reference that `Reference.stored` wrote. Raises InputError if the text is damaged."""
    with suppress(ValueError, LookupError, TypeError, zlib.error):
        text = zlib.decompressobj().decompress(base64.b64decode(stored), _MAX_STORED_BYTES)
        data = json.loads(text)
        states = [_restored(state) for state in data["states"]]
        if data["are_terms"]:
            states = [as_state(state) for state in states]
        arcs = [[(to, _restored(cost)) for to, cost in moves] for moves in data["arcs"]]
        graph = StateGraph(states, arcs, set(data["goals"]))
        kind = TermProblem if data["are_terms"] else Problem
        problem = kind(
            states[0],
            lambda state: [(states[to], cost) for to, cost in arcs[states.index(state)]],
            lambda state: states.index(state) in graph.goals,
        )
        return Reference(problem, graph, data["too_large"], is_stored=True)
    raise InputError(_("the stored model is damaged; ask for a new handout"))


def _stored(value: State) -> Any:
    if isinstance(value, Term):
        return {"term": [value.name, *map(_stored, value.args)]}
    if isinstance(value, list):
        return [*map(_stored, value)]
    if isinstance(value, Fraction):
        return {"fraction": str(value)}
    return packed(value)


def _restored(value: Any) -> State:
    match value:
        case {"term": [name, *arguments]}:
            return Term(name, *map(_restored, arguments))
        case {"fraction": text}:
            return Fraction(text)
        case list():
            return [*map(_restored, value)]
    return unpacked(value)
