"""The Prolog side of a built-in problem: its file in prolog/problems/."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.files import PROLOG
from pyswip_bridge.search.limits import SEARCH_STACK_LIMIT
from pyswip_bridge.search.problem import PrologRules


def book_rules(name: str, goal: Any = "цель", estimate: Any = "h") -> Callable[[], PrologRules]:
    """A function that loads the problem's Prolog rules.

    `goal` and `estimate` call the problem's file or rules.pl; the estimate may be None.
    """
    return partial(_load, name, goal, estimate)


def _load(name: str, goal: Any, estimate: Any) -> PrologRules:
    from pyswip_bridge.bridge.program import Guest  # the Python engine needs no Prolog

    program = Guest(stack_limit=SEARCH_STACK_LIMIT)
    goals = program.attach(Path(__file__).with_suffix(".pl"))
    module = program.attach(PROLOG / "problems" / f"{name}.pl", base=goals)
    inside = partial(Term, ":", module)
    return PrologRules(program, inside("после"), inside(goal), estimate and inside(estimate))
