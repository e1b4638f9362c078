"""A Prolog file as a Problem."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.errors import InputError
from pyswip_bridge.files import read_text
from pyswip_bridge.limits import Budget, seconds_left
from pyswip_bridge.problem import Problem, State
from pyswip_bridge.problems.options import Options, suggestion
from pyswip_bridge.problems.prolog_roles import (
    COST,
    GOAL,
    HEURISTIC,
    NEXT,
    START,
    STATE,
    SUCCESSOR,
    H,
    Role,
    Roles,
)
from pyswip_bridge.problems.queried import as_state, queried_problem
from pyswip_bridge.terms import Term, Var, prolog_text, variables_of


def load(path: Any, options: Options, default_start: Any = None) -> Problem:
    options.allow_only("heuristic successor encoding", "a Prolog file")
    text = read_text(path, options.encoding)
    program = Program()
    with Budget(None, options.timeout).spending():
        program.consult_text(text, name=str(Path(path).absolute()), timeout=seconds_left())
        roles = Roles(program, path)
        move_calls = roles.chosen(SUCCESSOR, options.successor)
        if not move_calls:
            raise roles.missing(SUCCESSOR)
        start = _start(roles, options.start, default_start)
        move = _with_cost_if_any(program, move_calls, start)
        goal = _goal(roles, options.goal)
        estimates = (
            [] if options.heuristic == "none" else roles.chosen(HEURISTIC, options.heuristic)
        )
        _install(program, path, move, goal, estimates)
        taken = [f"successor {move}", f"goal {goal}", *(f"heuristic {each}" for each in estimates)]
        problem = queried_problem(program, start, bool(estimates))
        problem = replace(problem, name=str(path), notes=(", ".join(taken),))
        _refuse_unknown_start(problem, text)
    return problem


def _read(roles: Roles, role: Role, given: Any) -> Any:
    """A lone capitalised word is meant as a name, not as a variable."""
    term = roles.parse(role, given) if type(given) is str else given
    return term.name if isinstance(term, Var) and not term.name.startswith("_") else term


def _start(roles: Roles, given: Any, default: Any) -> State:
    if given is not None:
        start = _read(roles, START, given)
    else:
        calls = roles.fitting(START)
        facts = roles.program.all(
            "member(_Call, Calls), clause(_Call, true), arg(1, _Call, S)", Calls=calls
        )
        start = facts[0]["S"] if facts else default
    if start is None:
        raise InputError(f"{roles.path} has no start/1 or старт/1 fact; give --start STATE")
    if any(variables_of(start)):
        raise InputError(f"the start {prolog_text(start)} has an unbound variable")
    return as_state(start)


def _goal(roles: Roles, given: Any) -> Term:
    if given is None:
        if found := roles.usual(GOAL):
            return found[0]
        raise roles.missing(GOAL)
    term = _read(roles, GOAL, given)
    if found := roles.named(GOAL, term):
        return found[0]
    return Term("=", STATE, term)


def _with_cost_if_any(program: Program, calls: list[Term], start: State) -> Term:
    """Of name/3 and name/2, the first, unless its third argument is no cost."""
    if len(calls) > 1:
        goal = "State = Start, once(Call), \\+ number(Cost)"
        given = {"Call": calls[0], "State": STATE, "Cost": COST, "Start": start}
        if program.once(goal, timeout=seconds_left(), **given) is not None:
            return calls[1]
    return calls[0]


def _install(program: Program, path: Any, move: Term, goal: Term, estimates: list[Term]) -> None:
    def refuse_move(state: State, to: Any, cost: Any) -> None:
        subject = f"{_place(program, path, move)}: the move from {prolog_text(state)}"
        if isinstance(cost, (str, Term, list, Var)):
            what = "the third argument" if move.args[2:] == (COST,) else "Cost"
            raise InputError(
                f"{subject} has the cost {prolog_text(cost)}: {what} is not a number, so it is no "
                "cost. Say which argument is which, as in "
                f"--successor '{move.name}(State,_,Next)' or '{move.name}(State,Next,_)'"
            )
        if any(variables_of(to)):
            raise InputError(f"{subject} leads to {prolog_text(to)}, which has an unbound variable")
        raise InputError(f"{subject} to {prolog_text(to)} has a negative or infinite cost: {cost}")

    def refuse_estimate(state: State, h: Any) -> None:
        raise InputError(
            f"{_place(program, path, estimates[0])}: the estimate for {prolog_text(state)} is "
            f"{prolog_text(h)}, not a number; is = written for is?"
        )

    program.register(refuse_move, "bridge_refuse_move", arity=3)
    program.register(refuse_estimate, "bridge_refuse_estimate", arity=2)
    program.assertz(
        """bridge_move(State, Next, Cost) :- Move,
            (   ground(Next), number(Cost), Cost >= 0, Cost < inf
            ->  true
            ;   bridge_refuse_move(State, Next, Cost) )""",
        Move=move,
        State=STATE,
        Next=NEXT,
        Cost=COST if COST in variables_of(move) else 1,
    )
    program.assertz(
        """bridge_estimate(State, H) :- Estimate, !,
            ( number(H) -> true ; bridge_refuse_estimate(State, H) )""",
        Estimate=estimates[0] if estimates else "fail",
        State=STATE,
        H=H,
    )
    if goal.name == "=":  # a pattern becomes a fact
        program.assertz(Term("bridge_goal", goal.args[1]))
    else:
        program.assertz(Term(":-", Term("bridge_goal", STATE), goal))


def _place(program: Program, path: Any, call: Term) -> str:
    found = program.once("predicate_property(Call, line_count(Line))", Call=call)
    return f"{path}:{found['Line']}" if found else str(path)


def _refuse_unknown_start(problem: Problem, text: str) -> None:
    start = problem.start
    if type(start) is not str or problem.successors(start):
        return
    if not re.search(rf"(?<!\w){re.escape(start)}(?!\w)", re.sub("%.*", "", text)):
        words = set(re.findall(r"\w+", text))
        raise InputError(f"the start {start} is not in {problem.name}{suggestion(start, words)}")
