"""Lets the Prolog listings search a problem that is stated only in Python.

Prolog sees each state as a number, so any hashable object will do as a state.
"""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.program import Guest
from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.search.limits import SEARCH_STACK_LIMIT, Budget
from pyswip_bridge.search.metered import Metered
from pyswip_bridge.search.problem import Move, Problem, PrologRules, State
from pyswip_bridge.search.states import Numbering

_BATCH = 64  # moves; nearly every state has fewer, and so needs one call


class CallbackRules:
    """One call per expansion fetches the moves, and the goal test and estimate of new states."""

    def __init__(self, problem: Problem, informed: bool) -> None:
        self.python = Metered(problem, Budget(None, None))
        self._numbering = Numbering(problem.start)
        self.states = self._numbering.states
        self._informed = informed
        self._unfinished: list[Iterator[Move]] = []

    def load(self) -> PrologRules:
        program = Guest(stack_limit=SEARCH_STACK_LIMIT)
        module = program.attach(Path(__file__).with_suffix(".pl"))
        is_goal = bool(self.python.is_goal(self.states[0]))
        program.assertz(Term(":", module, Term("known", 0, is_goal, 0)))
        goals = Term("move", program.closure(self._fetch)), "goal", "estimate"
        return PrologRules(program, *(Term(":", module, goal) for goal in goals))

    def _fetch(self, source: int | Term) -> list[Any]:
        """The next batch of successors. They may be endless, so they cannot all cross at once."""
        if isinstance(source, Term):
            remaining = self._unfinished[source.args[0]]
        else:
            remaining = iter(self.python.successors(self.states[source]))
        batch = list(islice(remaining, _BATCH))
        new = [self._describe(state) for state, _ in batch if state not in self._numbering]
        more: Term | str = "none"
        if len(batch) == _BATCH:
            more = Term("more", len(self._unfinished))
            self._unfinished.append(remaining)
        return [[(self._numbering.number(state), cost) for state, cost in batch], new, more]

    def _describe(self, state: State) -> list[Any]:
        number = self._numbering.number(state)
        estimate = self.python.heuristic(state) if self._informed else 0
        return [number, bool(self.python.is_goal(state)), estimate]
