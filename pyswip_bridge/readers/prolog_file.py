"""A Prolog file as a Problem."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.terms import Term, Var, prolog_text, quoted, variables_of
from pyswip_bridge.errors import InputError, suggestion
from pyswip_bridge.files import read_text
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.program import Program
from pyswip_bridge.readers.prolog_roles import (
    COST,
    GOAL,
    HEURISTIC,
    START,
    STATE,
    SUCCESSOR,
    Role,
    Roles,
)
from pyswip_bridge.readers.prolog_rules import install
from pyswip_bridge.readers.queried import PrologProblem, as_state, queried_problem
from pyswip_bridge.search.limits import SEARCH_STACK_LIMIT, Budget, seconds_left
from pyswip_bridge.search.problem import State

# With any of these, a file may reach atoms that its text does not show.
_MAKES_ATOMS = re.compile(r"atom|char|name\(|format\(|consult|include|_loaded|use_module|:- *\[")


def load(path: Any, options: Options, default_start: Any = None) -> PrologProblem:
    options.allow_only("heuristic successor encoding", "a Prolog file")
    text = read_text(path, options.encoding)
    program = Program(stack_limit=SEARCH_STACK_LIMIT)
    with Budget(None, options.timeout).spending():
        name = str(Path(path).absolute())
        program.consult_text(text, name=name, timeout=seconds_left(), lenient=True)
        roles = Roles(program, path)
        move_calls = roles.chosen(SUCCESSOR, options.successor)
        if not move_calls:
            raise roles.missing(SUCCESSOR)
        start = _start(roles, _read(roles, START, options.start, text), default_start)
        move = _with_cost_if_any(program, move_calls, start)
        goal = _goal(roles, _read(roles, GOAL, options.goal, text), text)
        hs = [] if options.heuristic == "none" else roles.chosen(HEURISTIC, options.heuristic)
        module = install(program, path, move, goal, hs[0] if hs else None)
        problem = queried_problem(program, module, start, goal, informed=bool(hs))
        if _is_unknown(start, text) and not problem.successors(start):
            raise _unknown(roles, START, start, text)
    taken = [f"successor {move}", f"goal {goal}", *(f"heuristic {each}" for each in hs)]
    return replace(problem, name=str(path), notes=(", ".join(taken),))


def _read(roles: Roles, role: Role, given: Any, text: str) -> Any:
    """Тверь and New York are meant as names, though Prolog would want them quoted."""
    if type(given) is not str:
        return given
    if re.fullmatch(r"[^\W\d_][\w .-]*", given) and quoted(given) in text:
        return given
    term = roles.parse(role, given)
    return term.name if isinstance(term, Var) and not term.name.startswith("_") else term


def _start(roles: Roles, start: Any, default: Any) -> State:
    if start is None:
        goal = "lists:member(_Call, Calls), clause(_Call, true), arg(1, _Call, State)"
        fact = roles.program.once(goal, Calls=roles.fitting(START))
        start = fact["State"] if fact else default
    if start is None:
        raise InputError(f"{roles.path} has no start/1 or старт/1 fact; give --start STATE")
    if any(variables_of(start)):
        raise InputError(
            f"the start {prolog_text(start)} has an unbound variable; quote a capitalised name"
        )
    return as_state(start)


def _goal(roles: Roles, given: Any, text: str) -> Term:
    if found := roles.usual(GOAL) if given is None else roles.named(GOAL, given):
        return found[0]
    if given is None:
        raise roles.missing(GOAL)
    if _is_unknown(given, text) and not _MAKES_ATOMS.search(text):
        raise _unknown(roles, GOAL, given, text)
    return Term("=", STATE, given)


def _with_cost_if_any(program: Program, calls: list[Term], start: State) -> Term:
    """Of name/3 and name/2, the first, unless its third argument is no cost."""
    if len(calls) > 1:
        goal = "State = Start, once(Call), \\+ number(Cost)"
        given = {"Call": calls[0], "State": STATE, "Cost": COST, "Start": start}
        if program.once(goal, timeout=seconds_left(), **given) is not None:
            return calls[1]
    return calls[0]


def _is_unknown(state: Any, text: str) -> bool:
    if type(state) is not str:
        return False
    return quoted(state) not in text and not re.search(rf"(?<!\w){re.escape(state)}(?!\w)", text)


def _unknown(roles: Roles, role: Role, name: str, text: str) -> InputError:
    words = set(re.findall(r"\w+", re.sub("%.*", "", text)))
    return InputError(f"the {role.title} {name} is not in {roles.path}{suggestion(name, words)}")
