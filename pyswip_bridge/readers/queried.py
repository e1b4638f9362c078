"""Lets the Python listings search a problem that is stated only in Prolog."""

from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.bridge.terms import flatten
from pyswip_bridge.search.limits import seconds_left
from pyswip_bridge.search.problem import Cost, Problem, PrologRules, State

_REMEMBERED_STATES = 50_000
# Only built-ins, since the user's file may have a member/2 of its own.
_IN_BULK = """
bridge_moves(State, Found) :-
    findall(Next-Cost, bridge_move(State, Next, Cost), Moves),
    bridge_flagged(Moves, Found).
bridge_flagged([], []).
bridge_flagged([Next-Cost|Moves], [Next, Cost, Flag|Found]) :-
    bridge_goal_flag(Next, Flag),
    bridge_flagged(Moves, Found).
bridge_goal_flag(State, Flag) :- ( bridge_goal(State) -> Flag = 1 ; Flag = 0 ).
bridge_estimates([], []).
bridge_estimates([State|States], [H|Hs]) :-
    ( bridge_estimate(State, H) -> true ; H = 0 ),
    bridge_estimates(States, Hs).
"""


class ListState(list[Any]):
    """A list that can be a state: it is never changed, so it can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(flatten(self)))


def as_state(term: Any) -> State:
    return ListState(term) if isinstance(term, (list, tuple)) else term


def queried_problem(program: Program, start: State, informed: bool) -> Problem:
    """A query costs more than most rules do, so each one asks about several states."""
    program.consult_text(_IN_BULK)
    goals: dict[State, int] = {}  # among the states met lately
    estimates: dict[State, Cost] = {}  # likewise
    siblings: list[State] = []

    def ask(goal: str, given: Any) -> Any:
        return program.all(goal, Given=given, timeout=seconds_left())[0]["Found"]

    def successors(state: State) -> list[tuple[State, Cost]]:
        nonlocal siblings
        found = ask("bridge_moves(Given, Found)", state)
        if len(goals) > _REMEMBERED_STATES:
            goals.clear()
            estimates.clear()
        children = siblings = [*map(as_state, found[::3])]
        goals.update(zip(children, found[2::3], strict=True))
        return list(zip(children, found[1::3], strict=True))

    def is_goal(state: State) -> bool:
        flag = goals.get(state)
        return bool(ask("bridge_goal_flag(Given, Found)", state) if flag is None else flag)

    def heuristic(state: State) -> Cost:
        nonlocal siblings
        if (estimate := estimates.get(state)) is None:
            others = (each for each in siblings if each is not state and each not in estimates)
            states, siblings = [state, *others], []
            found: list[Cost] = ask("bridge_estimates(Given, Found)", states)
            estimates.update(zip(states, found, strict=True))
            return found[0]
        return estimate

    rules = PrologRules(lambda: program, as_state)
    return Problem(start, successors, is_goal, heuristic if informed else None, prolog=rules)
