"""Lets the Prolog listings search a problem that is stated only in Python.

Prolog sees each state as a number, so any hashable object will do as a state.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import inf
from numbers import Real
from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.errors import InputError
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.problem import Cost, Problem, PrologRules, State
from pyswip_bridge.search.python_engine import metered

_BATCH = 64
_RULES = """
:- dynamic known/3.
bridge_move(State, Next, Cost) :-
    moves(State, Batch),
    in_batch(Batch, Next, Cost).
in_batch([Moves, New, More], Next, Cost) :-
    remember(New),
    (   More == none
    ->  '$member'([Next, Cost], Moves)
    ;   ( '$member'([Next, Cost], Moves) ; more_moves(More, Batch), in_batch(Batch, Next, Cost) )
    ).
remember([]).
remember([[Number, IsGoal, H]|New]) :- assertz(known(Number, IsGoal, H)), remember(New).
bridge_goal(State) :- known(State, true, _).
bridge_estimate(State, H) :- known(State, _, H).
"""


def with_callback_rules(problem: Problem, informed: bool) -> Problem:
    """One call per expansion fetches the moves, and the goal test and estimate of new states."""
    space = metered(problem, Budget(None, None))
    states, numbers = [problem.start], {problem.start: 0}

    unfinished: list[Iterator[tuple[State, Cost]]] = []

    def next_batch(remaining: Iterator[tuple[State, Cost]]) -> list[Any]:
        """Successors may be endless, so they cross a batch at a time."""
        batch = list(islice(remaining, _BATCH))
        new = [describe(state) for state, _ in batch if state not in numbers]
        more: int | str = "none"
        if len(batch) == _BATCH:
            more = len(unfinished)
            unfinished.append(remaining)
        return [[(numbers[state], cost + 0) for state, cost in batch], new, more]

    def describe(state: State) -> list[Any]:
        numbers[state] = len(states)
        states.append(state)
        estimate = space.h(state) if informed else 0
        if not (isinstance(estimate, (int, float, Real)) and -inf < estimate):
            raise InputError(f"an estimate must be a number, but {state!r} has {estimate!r}")
        return [numbers[state], bool(space.is_goal(state)), estimate + 0]

    program = Program()
    program.register(lambda n: next_batch(iter(space.successors(states[n]))), "moves", arity=2)
    program.register(lambda place: next_batch(unfinished[place]), "more_moves", arity=2)
    program.consult_text(_RULES)
    program.assertz("known(0, IsGoal, 0)", IsGoal=bool(space.is_goal(problem.start)))
    rules = PrologRules(lambda: program, states.__getitem__)
    return replace(problem, prolog=rules, to_term=numbers.__getitem__)
