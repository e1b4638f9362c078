"""What a search is given, and what it finds."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple

from pyswip_bridge.bridge.terms import prolog_text

State = Any  # anything hashable
Cost = float  # or int, or Fraction
Heuristic = Callable[[State], Cost]
Look = Literal["term", "name", "board", "stacks", "queens"]


class Answer(NamedTuple):
    path: list[State]  # the start first
    cost: Cost


Answers = Iterator[Answer]


def unchanged(state: State) -> State:
    return state


@dataclass(frozen=True)
class PrologRules:
    """A problem's own statement in Prolog.

    `load` gives a Program with bridge_move/3, bridge_goal/1 and bridge_estimate/2.
    """

    load: Callable[[], Any]
    from_term: Callable[[Any], State] = unchanged


@dataclass(frozen=True)
class Problem:
    """A state space. `successors(state)` yields pairs (next state, cost of the move)."""

    start: State
    successors: Callable[[State], Iterable[tuple[State, Cost]]]
    is_goal: Callable[[State], bool]
    heuristic: Heuristic | None = None
    _: KW_ONLY
    name: str = "problem"
    look: Look = "term"
    notes: tuple[str, ...] = ()  # what a reader chose on the user's behalf
    to_term: Callable[[State], Any] = unchanged
    prolog: PrologRules | None = None  # without it, Prolog calls the Python functions
    twin: "Problem | None" = None  # a separate statement, for the Prolog engine to run instead
    admissible: Heuristic | None = None  # a heuristic that is known never to overestimate
    why_unsolvable: Callable[["Problem"], str | None] | None = None

    @property
    def unsolvable(self) -> str | None:
        """Why there is no solution, where that is known without searching."""
        return self.why_unsolvable(self) if self.why_unsolvable else None

    def text(self, state: State) -> str:
        return prolog_text(self.to_term(state))


class Space(NamedTuple):
    """A problem as a listing sees it: после, цель and h, with counting laid on."""

    start: State
    successors: Callable[[State], Iterable[tuple[State, Cost]]]
    is_goal: Callable[[State], bool]
    h: Heuristic
