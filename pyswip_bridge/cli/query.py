import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import nullcontext, redirect_stdout
from itertools import islice
from typing import Any, TextIO, cast

from pyswip_bridge.bridge.operators import Style
from pyswip_bridge.bridge.program import Program
from pyswip_bridge.cli.answers import answer_json, top_level_text
from pyswip_bridge.cli.output import BAD, GOOD, STATUSES, print_json
from pyswip_bridge.cli.working import progress
from pyswip_bridge.errors import InputError, LimitReached
from pyswip_bridge.language import _
from pyswip_bridge.search.limits import TIMEOUT, Budget, seconds_left


def run(arguments: Namespace) -> int:
    if arguments.answers == 0:
        raise InputError(
            _("the number of answers is 1 or more, or 'all', not {answers}", answers=0)
        )
    budget = Budget(None, arguments.timeout or TIMEOUT)
    with redirect_stdout(sys.stderr) if arguments.json else nullcontext(), budget.spending():
        program = Program.textbook(arguments.problem or (None if arguments.consult else "tree"))
        for path in arguments.consult or []:
            program.consult(path, encoding=arguments.encoding, timeout=seconds_left())
    answers = _answers(program, arguments, budget)
    return _print_json(answers) if arguments.json else _print_text(program, answers)


def _answers(program: Program, arguments: Namespace, budget: Budget) -> Iterator[dict[str, Any]]:
    goal = arguments.goal.strip().removeprefix("?-")
    with budget.spending(), progress(), program.query(goal, timeout=seconds_left()) as query:
        for answer in islice(query, None if arguments.answers == "all" else arguments.answers):
            yield answer
            if (seconds_left() or 0) < 0:  # printing takes time too
                raise budget.out_of_time()


class _TopLevel(io.TextIOBase):
    """Standard output. Whether ";" or "." ends an answer is known only when more follows."""

    def __init__(self, out: TextIO) -> None:
        self._out = out
        self.is_after_answer = self._is_mid_line = False

    def write(self, text: str) -> int:
        self.end_answer(" ;")
        self._is_mid_line = not text.endswith("\n") if text else self._is_mid_line
        return self._out.write(text)

    def answer(self, text: str) -> None:
        self.write("\n" * self._is_mid_line + text)
        self.is_after_answer, self._is_mid_line = True, False

    def end_answer(self, mark: str) -> None:
        if self.is_after_answer:
            self._out.write(mark + "\n")
            self.is_after_answer = False


def _print_text(program: Program, answers: Iterator[dict[str, Any]]) -> int:
    top_level, style = _TopLevel(sys.stdout), None
    try:
        with redirect_stdout(cast(TextIO, top_level)):
            for answer in answers:
                if not style:  # the goal itself may have declared operators
                    operators = program.all("current_op(Priority, Type, Name)")
                    style = Style((tuple(each.values()) for each in operators), comma=", ")
                top_level.answer(top_level_text(answer, style))
        if not top_level.is_after_answer:
            top_level.answer("false")
        top_level.end_answer(".")
    finally:
        top_level.end_answer(" ;")
    return GOOD if style else BAD


def _print_json(answers: Iterator[dict[str, Any]]) -> int:
    found: list[dict[str, Any]] = []
    try:
        with redirect_stdout(sys.stderr):
            found.extend(map(answer_json, answers))
        outcome = {"status": "solved" if found else "no-solution"}
    except LimitReached as limit:
        outcome = {"status": "limit", "reason": str(limit)}
    print_json(outcome | {"answers": found})
    return STATUSES[outcome["status"]]
