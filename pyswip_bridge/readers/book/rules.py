"""The Prolog side of a built-in problem: its file in prolog/problems/."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pyswip_bridge.files import PROLOG
from pyswip_bridge.search.problem import PrologRules, State, unchanged


def book_rules(
    name: str,
    from_term: Callable[[Any], State] = unchanged,
    heuristic: str | None = "h",
    goal: tuple[str, Any] | None = None,
) -> PrologRules:
    """`goal` replaces цель/1: a clause, and the value of its variable Goal."""
    return PrologRules(lambda: _program(name, heuristic, goal), from_term)


@lru_cache(maxsize=32)
def _program(name: str, heuristic: str | None, goal: tuple[str, Any] | None) -> Any:
    from pyswip_bridge.bridge.program import Program  # the Python engine needs no Prolog

    program = Program()
    program.once("set_prolog_flag(optimise, true)")
    program.consult(PROLOG / "problems" / f"{name}.pl", encoding="utf-8")
    estimate = f"{heuristic}(State, H)" if heuristic else "fail"  # the driver then takes 0
    program.consult_text("""
        bridge_move(State, Next, Cost) :- после(State, Next, Cost).
        bridge_goal(State) :- цель(State).
    """)
    program.assertz(f"bridge_estimate(State, H) :- {estimate}")
    if goal:
        program.once("abolish(цель/1)")
        program.assertz(goal[0], Goal=goal[1])
    return program
