"""A heuristic that comes from outside a problem: a .pl file, a .py file or a function."""

import os
import warnings
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.bridge.terms import Term, prolog_text
from pyswip_bridge.errors import InputError, PrologWarning
from pyswip_bridge.files import read_text
from pyswip_bridge.language import _
from pyswip_bridge.readers.names import GOAL_TEST, HEURISTIC
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.prolog.heuristic import PrologHeuristic
from pyswip_bridge.readers.python.user_code import run_file, running
from pyswip_bridge.search.limits import Budget, seconds_left
from pyswip_bridge.search.metered import Metered
from pyswip_bridge.search.problem import Heuristic, Problem, PrologRules, State

_NAMES = HEURISTIC.predicates
_SAMPLED = 20  # states, and moves of each: a quick look, even if they are endless


def with_heuristic(problem: Problem, options: Options) -> Problem:
    """The Prolog engine keeps the problem's own moves and goal, and asks Python only for h."""
    given = options.heuristic
    if not callable(given):
        read = _in_python if Path(given).suffix.lower() == ".py" else _in_prolog
        with Budget(None, options.timeout).spending():
            name, given = read(problem, options)
        note = _("heuristic {name} of {file}", name=name, file=os.fspath(options.heuristic))
        problem = replace(problem, notes=(*problem.notes, note))
    problem = replace(problem, heuristic=given)
    if not (own_rules := problem.prolog):
        return problem
    checked = Metered(problem, Budget(None, None)).heuristic

    def rules() -> PrologRules:
        own = own_rules()
        closure = own.program.closure(lambda term: checked(problem.from_term(term)))
        return own._replace(estimate=Term("from_python", closure))

    return replace(problem, prolog=rules)


def _in_python(problem: Problem, options: Options) -> tuple[str, Heuristic]:
    path = options.heuristic
    names = run_file(path, read_text(path, options.encoding))
    name = _the_one([name for name in _NAMES if callable(names.get(name))], path, "h(state)")
    for state in _near_the_start(problem)[1:2]:  # a table may leave the start out
        try:
            with running(path):
                names[name](state)
        except InputError as error:
            message = _(
                "{error}. Here h takes one state, such as {state}", error=error, state=repr(state)
            )
            raise InputError(message) from None
    return name, names[name]


def _in_prolog(problem: Problem, options: Options) -> tuple[str, Heuristic]:
    """The file is loaded after the problem's clauses, which it may call."""
    path, program = options.heuristic, Program()
    with warnings.catch_warnings(action="ignore", category=PrologWarning):  # they have been shown
        program.consult_text(problem.prolog_context(), timeout=seconds_left(), lenient=True)
    for name in _NAMES:
        program.once("abolish(Name/2)", Name=name)
    text, file = read_text(path, options.encoding), os.path.abspath(path)
    program.consult_text(text, name=file, timeout=seconds_left(), lenient=True)
    defined = program.predicates()
    name = _the_one([name for name in _NAMES if (name, 2) in defined], path, "h(State, H)")

    heuristic = PrologHeuristic(problem, program, name)
    _refuse_other_goals(problem, program, path)
    if not any(heuristic.answers(_near_the_start(problem))):
        raise InputError(
            _(
                "{file}: {name}/2 has no answer at the start or near it. "
                "Here a state is written as {state}",
                file=os.fspath(path),
                name=name,
                state=problem.text(problem.start),
            )
        )
    return f"{name}/2", heuristic


def _the_one(names: list[str], path: Any, call: str) -> str:
    """The first of the names; the others are taken for its helpers. Raises InputError if none."""
    if not names:
        raise InputError(_("{file} does not define {form}", file=os.fspath(path), form=call))
    return names[0]


def _near_the_start(problem: Problem) -> list[State]:
    states = [problem.start]
    for state in islice(states, _SAMPLED):
        states += [child for child, _cost in islice(problem.successors(state), _SAMPLED)]
    return states


def _refuse_other_goals(problem: Problem, program: Program, path: Any) -> None:
    """A file with a goal of its own may write its states in another way, and so count nonsense."""
    for name in GOAL_TEST.predicates:
        found = program.once(
            "_Head =.. [Name, Goal], clause(_Head, true, _Clause), ground(Goal), "
            "clause_property(_Clause, file(File))",
            Name=name,
            File=os.path.abspath(path),
        )
        if found and not _is_goal(problem, found["Goal"]):
            raise InputError(
                _(
                    "{file} measures the way to {goal}, which is not this problem's goal. "
                    "Here a state is written as {state}",
                    file=os.fspath(path),
                    goal=prolog_text(found["Goal"]),
                    state=problem.text(problem.start),
                )
            )


def _is_goal(problem: Problem, term: Any) -> bool:
    try:
        return bool(problem.is_goal(problem.from_term(term)))
    except Exception:  # it is no state of this problem at all
        return False
