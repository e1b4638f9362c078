"""check: marks students' files, and writes the marks in each format that was asked for."""

import sys
from argparse import Namespace
from dataclasses import replace

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from pyswip_bridge.bridge.hosts.locate import locate
from pyswip_bridge.cli.check_files import CheckFiles
from pyswip_bridge.cli.output import BAD, GOOD, print_json, say
from pyswip_bridge.errors import InputError, command_line
from pyswip_bridge.language import _
from pyswip_bridge.marking.entries import is_named_as_program
from pyswip_bridge.marking.exercise import OPTIONS, Exercise, find_exercise
from pyswip_bridge.marking.grade import Grade, Grader
from pyswip_bridge.marking.grades_text import grades_text, passed_over_lines, rows_of
from pyswip_bridge.marking.hand_ins import HandIn, Pile
from pyswip_bridge.marking.heuristic_part import HeuristicPart
from pyswip_bridge.student.files import is_prolog
from pyswip_bridge.student.python.confine import guards_in_words, has_kernel_guard
from pyswip_bridge.student.submission import Verdict


def run(arguments: Namespace) -> int:
    _refuse_a_lone_program(arguments)
    exercise = _exercise(arguments)
    exercise.options |= {name: value for name in OPTIONS if (value := getattr(arguments, name))}
    files = CheckFiles(arguments, exercise)
    if arguments.handout:
        if arguments.paths:
            raise InputError(_("--handout takes no files to check"))
        exercise.prepare()
        files.write_handout()
    if arguments.task:
        print(exercise.starter(arguments.task))
        return GOOD
    if arguments.handout:
        print(_("Wrote the handout to {file}", file=arguments.handout))
        return GOOD

    pile = Pile(arguments.encoding, exercise.files)
    pile.add(arguments.paths, arguments.student)
    files.suit(pile)
    grades = _grades(exercise, pile.hand_ins, arguments)
    rows = rows_of(exercise, grades)
    passed_over = pile.left_out({name for grade in grades for name in grade.files})

    files.write(rows, grades, passed_over)  # first, since a reader of the table may leave early
    if arguments.csv == "-":
        for line in passed_over_lines(passed_over):
            say(line)
        sys.stdout.buffer.write(files.csv(rows, grades))
    elif arguments.json:
        print_json({"results": rows, "passed_over": [each._asdict() for each in passed_over]})
    else:
        print(grades_text(rows, passed_over))
    return GOOD if all(row["verdict"] == Verdict.PASS for row in rows) else BAD


def _refuse_a_lone_program(arguments: Namespace) -> None:
    """A program in the place of the exercise is a teacher's model only if more is asked for."""
    has_a_job = arguments.paths or arguments.task or arguments.handout
    if is_named_as_program(arguments.exercise) and not has_a_job:
        message = _(
            "check takes an exercise and then the files to mark. To learn what is wrong with one "
            "file, run: {command}",
            command=command_line(["pyswip-bridge", "explain", arguments.exercise]),
        )
        raise InputError(message)


def _exercise(arguments: Namespace) -> Exercise:
    exercise = find_exercise(arguments.exercise)
    if arguments.exercise == "heuristic":
        (part,) = exercise.parts
        assert isinstance(part, HeuristicPart)
        problem = arguments.problem or part.problem
        return Exercise(
            [replace(part, problem=problem, start=arguments.start, goal=arguments.goal)]
        )
    if arguments.problem:
        raise InputError(_("--problem goes with the exercise heuristic"))
    return exercise


def _grades(exercise: Exercise, hand_ins: list[HandIn], arguments: Namespace) -> list[Grade]:
    mains = [program[0].name for each in hand_ins for program in each.programs]
    if any(map(is_prolog, mains)):
        locate()  # a missing SWI-Prolog is not the students' fault
    if not all(map(is_prolog, mains)) and not has_kernel_guard():
        say(_("warning: {message}", message=guards_in_words()))
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as progress:
        task = progress.add_task(_("Checking"), total=len(hand_ins))
        wishes = exercise.prepare(wants_replays=bool(arguments.html))
        grader = Grader(exercise, wishes, exercise.options.get("timeout"))
        return grader.grade_all(hand_ins, lambda: progress.advance(task))
