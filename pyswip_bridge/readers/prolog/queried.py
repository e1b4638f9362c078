"""Lets the Python listings search a problem that is stated only in Prolog."""

from dataclasses import dataclass, field
from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.readers.prolog.states import as_state
from pyswip_bridge.search.limits import seconds_left
from pyswip_bridge.search.problem import Cost, PrologRules, State, TermProblem

_REMEMBERED_STATES = 50_000


@dataclass(frozen=True, kw_only=True)
class PrologProblem(TermProblem):
    goal: Term  # the goal test, as a call with State in it
    text_of_file: str = field(default="", repr=False)

    def prolog_context(self) -> str:
        return self.text_of_file

    def from_term(self, term: Any) -> State:
        return as_state(term)


def queried_problem(
    program: Program, module: str, start: State, goal: Term, informed: bool, has_labels: bool
) -> PrologProblem:
    """A query costs more than most rules do, so each one asks about several states."""
    goals: dict[State, int] = {}  # among the states met lately
    estimates: dict[State, Cost] = {}  # likewise
    siblings: list[State] = []

    def ask(name: str, given: Any) -> Any:
        found = program.once(
            f"'{module}':{name}(Given, Found)", Given=given, timeout=seconds_left()
        )
        assert found
        return found["Found"]

    def successors(state: State) -> list[tuple[State, Cost]]:
        nonlocal siblings
        found = ask("moves", state)
        if len(goals) > _REMEMBERED_STATES:
            goals.clear()
            estimates.clear()
        children = siblings = [*map(as_state, found[::3])]
        goals.update(zip(children, found[2::3], strict=True))
        return list(zip(children, found[1::3], strict=True))

    def is_goal(state: State) -> bool:
        flag = goals.get(state)
        return bool(ask("goal_flag", state) if flag is None else flag)

    def heuristic(state: State) -> Cost:
        nonlocal siblings
        if (estimate := estimates.get(state)) is None:
            others = (each for each in siblings if each is not state and each not in estimates)
            states, siblings = [state, *others], []
            found: list[Cost] = ask("estimates", states)
            estimates.update(zip(states, found, strict=True))
            return found[0]
        return estimate

    def move_label(state: State, child: State) -> str | None:
        return str(ask("label", Term("-", state, child)) or "") or None

    rules = PrologRules(
        program, *(Term(":", module, name) for name in ("move", "goal", "estimate"))
    )
    return PrologProblem(
        start,
        successors,
        is_goal,
        heuristic if informed else None,
        prolog=lambda: rules,
        goal=goal,
        move_label=move_label if has_labels else None,
    )
