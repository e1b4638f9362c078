"""check: marks students' files, and writes the marks in each form that was asked for."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from pyswip_bridge.bridge.locate import locate
from pyswip_bridge.cli.arguments import outputs_of
from pyswip_bridge.cli.output import (
    BAD,
    GOOD,
    in_a_folder,
    page_path,
    print_json,
    refuse_overwriting,
    say,
    write_whole,
)
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.marking.exercise import Exercise, find_exercise
from pyswip_bridge.marking.grade import Grade, Grader
from pyswip_bridge.marking.grades_csv import grades_csv
from pyswip_bridge.marking.grades_text import grades_text, passed_over_lines, rows_of
from pyswip_bridge.marking.hand_ins import HandIn, Pile
from pyswip_bridge.marking.heuristic_part import HeuristicPart
from pyswip_bridge.marking.part import Wishes
from pyswip_bridge.readers.options import Options
from pyswip_bridge.student.files import is_prolog
from pyswip_bridge.student.python.confine import guards_in_words, has_kernel_guard
from pyswip_bridge.student.submission import Verdict


def run(arguments: Namespace) -> int:
    exercise = _exercise(arguments)
    if arguments.task:
        print(exercise.starter(arguments.task))
        return GOOD
    if arguments.csv and arguments.csv != "-" and not arguments.csv.lower().endswith(".csv"):
        arguments.paths.append(arguments.csv)  # a file to check, which must not be overwritten
        arguments.csv = "-"
    csv = None if arguments.csv in (None, "-") else in_a_folder(Path(arguments.csv), "--csv")
    html = arguments.html and page_path(arguments.html)
    pile = Pile(arguments.encoding, exercise.files)
    pile.add(arguments.paths, arguments.student)
    refuse_overwriting(outputs_of(arguments), pile.inputs)

    grades = _grades(exercise, pile.hand_ins, arguments)
    rows = rows_of(exercise, grades)
    passed_over = pile.left_out({name for grade in grades for name in grade.files})

    # The files come first, since whoever reads the table may stop at its first lines.
    if csv:
        write_whole(csv, grades_csv(rows))
    if html:
        from pyswip_bridge.marking.grades_page import write_grades  # highlighting is slow to import

        write_grades(html, Path(arguments.exercise).name, rows, grades)
    if arguments.csv == "-":
        for line in passed_over_lines(passed_over):
            say(line)
        sys.stdout.buffer.write(grades_csv(rows))
    elif arguments.json:
        print_json({"results": rows, "passed_over": [each._asdict() for each in passed_over]})
    else:
        print(grades_text(rows, passed_over))
    return GOOD if all(row["verdict"] == Verdict.PASS for row in rows) else BAD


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
    options = Options(arguments.start, arguments.goal, successor=arguments.successor)
    wishes = Wishes(arguments.entry, options, wants_replays=bool(arguments.html))
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as progress:
        task = progress.add_task(_("Checking"), total=len(hand_ins))
        for part in exercise.parts:
            part.prepare(wishes)
        grader = Grader(exercise, wishes, arguments.timeout)
        return grader.grade_all(hand_ins, lambda: progress.advance(task))
