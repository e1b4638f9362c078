"""The h of a Prolog file, as a function of another problem's states."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import TYPE_CHECKING, Any

from pyswip_bridge.bridge.terms import prolog_text
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.search.limits import seconds_left
from pyswip_bridge.search.problem import Cost, Problem, State

if TYPE_CHECKING:
    from pyswip_bridge.bridge.program import Program


@dataclass(frozen=True)
class PrologHeuristic:
    """A query costs more than most heuristics do, so an audit asks about many states at once."""

    problem: Problem
    program: "Program"
    name: str

    def __call__(self, state: State) -> Cost:
        return self.of_each([state])[0]

    def of_each(self, states: Sequence[State]) -> list[Cost]:
        estimates: list[Any] = []
        for state, answer in zip(states, self.answers(states), strict=True):
            h = answer[0] if answer else 0  # as in a problem's own table that has no entry
            h = inf if h == "inf" else h
            if not isinstance(h, (int, float, Fraction)) or not h > -inf:
                raise InputError(
                    _(
                        "the estimate for {state} is {h}, not a number",
                        state=self.problem.label(state),
                        h=prolog_text(h),
                    )
                )
            estimates.append(h)
        return estimates

    def answers(self, states: Sequence[State]) -> list[list[Any]]:
        """For each state, a list of its first answer, if it has one."""
        found = self.program.all(
            f"lists:member(_State, States), findall(_H, once({self.name}(_State, _H)), Answer)",
            States=[*map(self.problem.to_term, states)],
            timeout=seconds_left(),
        )
        return [each["Answer"] for each in found]
