import sys
from argparse import Namespace
from pathlib import Path

from rich.console import Console
from rich.progress import track

from pyswip_bridge.bridge.locate import locate
from pyswip_bridge.cli.output import BAD, GOOD, print_json
from pyswip_bridge.errors import InputError
from pyswip_bridge.homework.grade import Grader, submissions
from pyswip_bridge.homework.tasks import find_task
from pyswip_bridge.search.limits import SUBMISSION_TIMEOUT
from pyswip_bridge.views.grades import grades_csv, grades_text


def run(arguments: Namespace) -> int:
    try:
        task = find_task(arguments.exercise)
    except InputError as error:
        raise InputError(
            f"the exercises are 11.1, 11.2, 11.4 and the algorithms: {error}"
        ) from None
    if arguments.task:
        print(task.starter(arguments.task))
        return GOOD
    if arguments.csv and arguments.csv != "-" and not arguments.csv.lower().endswith(".csv"):
        arguments.paths.append(arguments.csv)  # work to check, which must not be overwritten
        arguments.csv = "-"
    files = submissions(arguments.paths)
    if any(file.suffix.lower() != ".py" for file in files):
        locate()  # a missing SWI-Prolog is not the students' fault
    seconds = arguments.timeout or SUBMISSION_TIMEOUT
    grading = Grader(task, seconds, arguments.entry, arguments.encoding).grade_all(files)
    console, is_quiet = Console(stderr=True), not sys.stderr.isatty()
    try:
        grades = list(
            track(
                grading, "Checking", len(files), console=console, transient=True, disable=is_quiet
            )
        )
    finally:
        grading.close()
    if arguments.csv == "-":
        sys.stdout.buffer.write(grades_csv(grades))
    elif arguments.json:
        print_json({"results": [grade._asdict() for grade in grades]})
    else:
        print(grades_text(grades))
    if arguments.csv not in (None, "-"):
        Path(arguments.csv).write_bytes(grades_csv(grades))
    return GOOD if all(grade.verdict == "pass" for grade in grades) else BAD
