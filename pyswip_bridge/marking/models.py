"""A student's statement of a problem as a Problem, whose rules run inside the sandbox."""

from dataclasses import replace
from functools import cache
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.prolog.file import read_rules
from pyswip_bridge.readers.prolog.queried import PrologProblem
from pyswip_bridge.readers.prolog.reader import Reader, text_of
from pyswip_bridge.search.problem import Move, Problem, State
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.python.submission import PythonSubmission, error_text
from pyswip_bridge.student.python.values import unpacked
from pyswip_bridge.student.submission import Ended, Submission


def model_of(submission: Submission, options: Options, default_start: Any) -> Problem:
    """Raises InputError if the file cannot be read with certainty."""
    if isinstance(submission, PrologSubmission):
        return _in_prolog(submission, options, default_start)
    assert isinstance(submission, PythonSubmission)
    return _in_python(submission)


def _in_prolog(submission: PrologSubmission, options: Options, default_start: Any) -> Problem:
    reader = Reader(submission.program, _("the file"), submission.module)
    start, step, goal, _h = read_rules(reader, replace(options, heuristic="none"), default_start)

    @cache
    def successors(state: State) -> list[Move]:
        moves = reader.moves(step, state)
        if moves is None or not all(isinstance(cost, (int, float)) for _child, cost in moves):
            fault = _(
                "at {state}, {step} raises an error, does not end, is not allowed, or gives a "
                "cost that is no number",
                state=problem.label(state),
                step=text_of(step),
            )
            raise Ended("error", fault)
        return moves

    def is_goal(state: State) -> bool:
        return bool(reader.answers(0, goal, state))

    problem = PrologProblem(start, successors, is_goal, name=text_of(step), goal=goal)
    return problem


def _in_python(submission: PythonSubmission) -> Problem:
    reply = submission.ask("model", state=None)
    if "error" in reply:
        raise InputError(_fault(reply))
    start = unpacked(reply["start"])
    numbers = {start: 0}

    @cache
    def about(state: State) -> tuple[bool, list[Move]]:
        reply = submission.ask("model", state=numbers[state])
        if "error" in reply:
            raise Ended("error", _fault(reply))
        moves = [(number, unpacked(child), cost) for number, child, cost in reply["moves"]]
        numbers.update((child, number) for number, child, _cost in moves)
        return reply["is_goal"], [(child, cost) for _number, child, cost in moves]

    return Problem(start, lambda s: about(s)[1], lambda s: about(s)[0], name="successors")


def _fault(reply: dict[str, Any]) -> str:
    return error_text(reply["error"]).removeprefix("InputError: ")
