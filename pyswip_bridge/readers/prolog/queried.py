"""Lets the Python listings search a problem that is stated only in Prolog."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.search.limits import seconds_left
from pyswip_bridge.search.problem import Cost, Move, Problem, PrologRules, State, TermProblem
from pyswip_bridge.search.states import as_state

if TYPE_CHECKING:
    from pyswip_bridge.bridge.program import Program

_REMEMBERED_STATES = 50_000  # a few megabytes, so that ida-star still runs in bounded memory


@dataclass(frozen=True, kw_only=True)
class PrologProblem(TermProblem):
    goal: Term  # the goal test, as a call with State in it
    text_of_file: str = field(default="", repr=False)

    def prolog_context(self) -> str:
        return self.text_of_file

    def from_term(self, term: Any) -> State:
        return as_state(term)


class Queried:
    """rules.pl's rules. A query costs more than most of them, so it asks about several states."""

    def __init__(self, program: "Program", module: str) -> None:
        self.program, self.module = program, module
        self._goals: dict[State, int] = {}  # among the states met lately
        self._estimates: dict[State, Cost] = {}  # likewise
        self._siblings: list[State] = []

    @staticmethod
    def behind(problem: Problem) -> "Queried | None":
        """The Prolog rules behind a problem; None unless its moves and goal are both a file's."""
        rules = getattr(problem.successors, "__self__", None)
        return rules if isinstance(rules, Queried) and problem.is_goal == rules.is_goal else None

    def ask(self, goal: Term, module: str | None = None) -> Any:
        """The goal lacks its last argument, which is the result."""
        call = f"call('{module or self.module}':Goal, Found)"
        found = self.program.once(call, Goal=goal, timeout=seconds_left())
        assert found
        return found["Found"]

    def successors(self, state: State) -> list[Move]:
        found = self.ask(Term("moves", state))
        if len(self._goals) > _REMEMBERED_STATES:
            self._goals.clear()
            self._estimates.clear()
        children = self._siblings = [*map(as_state, found[::3])]
        self._goals.update(zip(children, found[2::3], strict=True))
        return list(zip(children, found[1::3], strict=True))

    def is_goal(self, state: State) -> bool:
        flag = self._goals.get(state)
        return bool(self.ask(Term("goal_flag", state)) if flag is None else flag)

    def heuristic(self, state: State) -> Cost:
        known = self._estimates
        if (estimate := known.get(state)) is None:
            others = (each for each in self._siblings if each is not state and each not in known)
            states, self._siblings = [state, *others], []
            found = self.estimates(states)
            known.update(zip(states, found, strict=True))
            return found[0]
        return estimate

    def estimates(self, states: Sequence[State]) -> list[Cost]:
        return list(self.ask(Term("estimates", list(states))))

    def move_label(self, state: State, child: State) -> str | None:
        return str(self.ask(Term("label", Term("-", state, child))) or "") or None


def queried_problem(
    program: "Program", module: str, start: State, goal: Term, informed: bool, has_labels: bool
) -> PrologProblem:
    queried = Queried(program, module)
    rules = PrologRules(
        program, *(Term(":", module, name) for name in ("move", "goal", "estimate"))
    )
    return PrologProblem(
        start,
        queried.successors,
        queried.is_goal,
        queried.heuristic if informed else None,
        prolog=lambda: rules,
        goal=goal,
        move_label=queried.move_label if has_labels else None,
    )
