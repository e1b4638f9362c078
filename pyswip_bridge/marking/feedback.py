"""A page for each student, in a zip that Moodle takes as feedback files."""

import io
import re
import zipfile
from collections import Counter
from html import escape
from pathlib import Path, PurePath

from pyswip_bridge.language import _
from pyswip_bridge.marking.exercise import Exercise
from pyswip_bridge.marking.grade import Grade
from pyswip_bridge.marking.grades_page import details_html, findings_html
from pyswip_bridge.marking.grades_text import Row, cell, sections
from pyswip_bridge.marking.hand_ins import HandIn
from pyswip_bridge.marking.moodle import FEEDBACK_COMMENT
from pyswip_bridge.student.submission import Verdict
from pyswip_bridge.tracing.viewer.html_file import html_file

_TEMPLATE = Path(__file__).with_name("page") / "feedback.html"


def feedback_zip(exercise: Exercise, rows: list[Row], grades: list[Grade]) -> bytes:
    data, times_named = io.BytesIO(), Counter[str]()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = FEEDBACK_COMMENT
        for row, grade in zip(rows, grades, strict=True):
            stem = _stem(grade.hand_in)
            times_named[stem.lower()] += 1
            number = times_named[stem.lower()]
            name = f"{stem}.html" if number == 1 else f"{stem} ({number}).html"
            archive.writestr(name, _page(exercise, row).encode("utf-8", "backslashreplace"))
    return data.getvalue()


def _stem(hand_in: HandIn) -> str:
    """The name of a student's page, without its suffix.

    Moodle splits a name at its underscores, and ignores one that starts with . or ~.
    """
    participant = hand_in.participant
    if not participant:
        return re.sub(r'[\\/:*?"<>|]', " ", hand_in.student or PurePath(hand_in.place).stem)
    name = participant.name.replace("_", " ").lstrip(".~")
    number = "" if participant.id is None else f"_{participant.id}"
    return f"{name}{number}_assignsubmission_file_feedback"


def _page(exercise: Exercise, row: Row) -> str:
    """One student's page, made from their row alone, with no rank and no path of the teacher's."""
    outcome = [cell(row, "verdict"), cell(row, "points")]
    if row["verdict"] == Verdict.REVIEW:
        outcome = [_("Your teacher has yet to look at some of it.")]
    names = [PurePath(name).name for name in row["files"] or [row["file"]]]
    details = findings_html(row) + "".join(
        f'<section class="{part["verdict"]}">{details_html(title, part)}</section>'
        for title, part in sections(row)
    )
    for name in row["files"] or [row["file"]]:
        details = details.replace(escape(name), escape(PurePath(name).name))
    return html_file(
        _TEMPLATE,
        row["student"] or names[0],
        statement=escape(exercise.statement.strip()),
        outcome=escape(", ".join(filter(None, outcome))),
        files=escape(_("Files checked: {files}", files=", ".join(names))),
        details=details,
    )
