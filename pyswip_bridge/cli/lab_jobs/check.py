"""Check: the marks that the teacher's `check` will give to the student's files."""

from argparse import Namespace
from collections.abc import Iterator

from pyswip_bridge.cli.lab_jobs.request import Reply, Request, allow, shortened
from pyswip_bridge.files import PACKAGE
from pyswip_bridge.lab import HANDOUT
from pyswip_bridge.language import _, translated
from pyswip_bridge.marking.exercise import find_exercise
from pyswip_bridge.marking.grade import Grader
from pyswip_bridge.marking.grades_text import DETAILS, Row, cell, rows_of, sections
from pyswip_bridge.marking.hand_ins import HandIn, Pile
from pyswip_bridge.marking.part import Mark, Wishes
from pyswip_bridge.tracing.viewer.page import Failure, page

_GRACE = 10  # seconds, for all that is not the student's own time


def marks(request: Request) -> Iterator[Reply]:
    exercise = find_exercise(str(PACKAGE.parent / HANDOUT))
    timeout = exercise.options.get("timeout")
    hand_in = _hand_in(list(request.files))
    seconds = sum(timeout or part.seconds for part in exercise.parts)
    allow(seconds * len(hand_in.programs) + _GRACE, seconds)
    grade = Grader(exercise, exercise.prepare(wants_replays=True), timeout).grade(hand_in)
    (row,) = rows_of(exercise, [grade])
    parts = [
        _section(details if title else row, mark)
        for (title, details), mark in zip(sections(row), grade.marks, strict=False)
    ]
    for part, program in zip(parts, grade.programs, strict=False):
        part["file"] = program[0].name
    total = _heading(row)
    yield {"marks": {"total": total, "parts": parts, "files": grade.files}}


def failing_run(arguments: Namespace) -> str | None:
    """For a `check` of one search: the viewer of a graph on which it fails, if there is one."""
    exercise, wishes = (
        find_exercise(arguments.exercise),
        Wishes(arguments.entry, wants_replays=True),
    )
    (part,) = exercise.parts
    part.prepare(wishes)
    grade = Grader(exercise, wishes, arguments.timeout).grade(_hand_in(arguments.paths))
    (row,) = rows_of(exercise, [grade])
    return _section(row, grade.marks[0]).get("viewer")


def _hand_in(names: list[str]) -> HandIn:
    pile = Pile(None, [])
    pile.add(names, student=_("your files"))
    (hand_in,) = pile.hand_ins
    return hand_in


def _heading(row: Row) -> Row:
    return {"verdict": row["verdict"], "word": cell(row, "verdict"), "points": cell(row, "points")}


def _section(row: Row, mark: Mark) -> Row:
    """One part's mark, or the one mark that all the parts share."""
    facts = [(translated(name), shortened(row[name])) for name in DETAILS if row[name]]
    section = _heading(row) | {"name": row.get("name"), "entry": row["entry"], "facts": facts}
    if mark.replay:
        step = len(mark.replay) - 1 if mark.wrong_step is None else mark.wrong_step
        failure = Failure(row.get("name") or cell(row, "verdict"), facts, wrong_step=step)
        section["viewer"] = page(mark.replay, failure)
    return section
