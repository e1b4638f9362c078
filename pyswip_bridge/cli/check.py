import sys
from argparse import Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from rich.console import Console
from rich.progress import track

from pyswip_bridge.bridge.locate import locate
from pyswip_bridge.cli.output import BAD, GOOD, in_a_folder, page_path, print_json
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.marking.exercise import Exercise, find_exercise
from pyswip_bridge.marking.grade import Grade, Grader
from pyswip_bridge.marking.grades_text import grades_csv, grades_text, rows_of
from pyswip_bridge.marking.hand_ins import hand_ins
from pyswip_bridge.marking.heuristic_part import HeuristicPart
from pyswip_bridge.marking.part import Wishes
from pyswip_bridge.readers.options import Options
from pyswip_bridge.student.files import is_prolog


def run(arguments: Namespace) -> int:
    exercise = _exercise(arguments)
    if arguments.task:
        print(exercise.starter(arguments.task))
        return GOOD
    if arguments.csv and arguments.csv != "-" and not arguments.csv.lower().endswith(".csv"):
        arguments.paths.append(arguments.csv)  # work to check, which must not be overwritten
        arguments.csv = "-"
    csv = None if arguments.csv in (None, "-") else in_a_folder(Path(arguments.csv), "--csv")
    html = arguments.html and page_path(arguments.html)
    grades = _grades(exercise, arguments)
    rows = rows_of(exercise, grades)
    if arguments.csv == "-":
        sys.stdout.buffer.write(grades_csv(rows))
    elif arguments.json:
        print_json({"results": rows})
    else:
        print(grades_text(rows))
    if csv:
        csv.write_bytes(grades_csv(rows))
    if html:
        from pyswip_bridge.marking.grades_page import write_grades  # highlighting is slow to import

        write_grades(html, Path(arguments.exercise).name, rows, grades)
    return GOOD if all(row["verdict"] == "pass" for row in rows) else BAD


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


def _grades(exercise: Exercise, arguments: Namespace) -> list[Grade]:
    own = [vars(part).get(key) for part in exercise.parts for key in ("reference", "problem")]
    found = hand_ins(arguments.paths, arguments.encoding, [*filter(None, own)])
    if any(is_prolog(submission[0].name) for each in found for submission in each.submissions):
        locate()  # a missing SWI-Prolog is not the students' fault
    options = Options(arguments.start, arguments.goal, successor=arguments.successor)
    wishes = Wishes(arguments.entry, options, bool(arguments.html))
    for part in exercise.parts:
        part.prepare(wishes)
    console, is_quiet = Console(stderr=True), not sys.stderr.isatty()
    with closing(Grader(exercise, wishes, arguments.timeout).grade_all(found)) as grading:
        return list(
            track(
                grading,
                _("Checking"),
                len(found),
                console=console,
                transient=True,
                disable=is_quiet,
            )
        )
