import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import nullcontext, redirect_stdout
from itertools import islice
from typing import Any

from pyswip_bridge.bridge.program import Program
from pyswip_bridge.cli.output import BAD, GOOD, STATUSES, print_json
from pyswip_bridge.cli.working import progress
from pyswip_bridge.errors import InputError, LimitReached
from pyswip_bridge.limits import TIMEOUT, Budget, seconds_left
from pyswip_bridge.operators import Style
from pyswip_bridge.views.answers import answer_json, top_level_text


def run(arguments: Namespace) -> int:
    if arguments.answers == 0:
        raise InputError("the number of answers is 1 or more, or 'all'")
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


def _print_text(program: Program, answers: Iterator[dict[str, Any]]) -> int:
    operators = program.all("current_op(Priority, Type, Name)")
    style = Style((tuple(operator.values()) for operator in operators), comma=", ")
    # Whether ";" or "." ends an answer is known only when the next one has been looked for.
    last = None
    try:
        for answer in answers:
            if last:
                print(f"{last} ;")
            last = top_level_text(answer, style)
    except BaseException:
        if last:
            print(f"{last} ;")
        raise
    print(f"{last or 'false'}.")
    return GOOD if last else BAD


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
