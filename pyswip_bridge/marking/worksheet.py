"""Moodle's grading worksheet, filled in with grades and short comments."""

import csv
import io
import re
from html import escape
from typing import NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import read_text
from pyswip_bridge.language import _, translated
from pyswip_bridge.marking.exercise import Exercise
from pyswip_bridge.marking.grade import Grade
from pyswip_bridge.marking.grades_csv import never_a_formula
from pyswip_bridge.marking.hand_ins import HandIn
from pyswip_bridge.marking.moodle import HIDDEN_NAMES
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.student.submission import Verdict

_SEPARATORS = ",;\t"  # Moodle's own, and those with which Excel saves the file
_MOST_IN_A_REMARK = 200  # characters; the page of --feedback has the rest
_NUMBER = re.compile(r"\d+([.,]\d+)?")


class _Headings(NamedTuple):
    """In lower case, since Moodle has changed their capitals over the years."""

    identifier: str
    name: str
    group: str
    grade: str
    maximum: str
    comment: str  # how it begins


_ENGLISH = _Headings(
    "identifier", "full name", "group", "grade", "maximum grade", "feedback comments"
)
_RUSSIAN = _Headings(
    "идентификатор", "полное имя", "группа", "оценка", "максимальная оценка", "отзыв"
)
_SCALES = {"scale", "шкала"}

Cells = list[str]


class Worksheet:
    def __init__(self, path: str) -> None:
        """Raises InputError if the file is not one that can be filled in."""
        self._path = path
        self._words, (self._header, *self._rows) = _read(path)
        headings = [each.strip().lower() for each in self._header]
        self._columns = {heading: place for place, heading in enumerate(headings)}
        comments = (p for p, each in enumerate(headings) if each.startswith(self._words.comment))
        self._comment_column = next(comments, None)
        if _SCALES.intersection(headings):
            raise InputError(_("{path} is graded on a scale, and not in points", path=path))
        for row in self._rows:
            if len(row) > len(headings) and any(row[len(headings) :]):
                raise InputError(_("{path} has a row with more cells than headings", path=path))
            row[:] = [*row, *[""] * len(headings)][: len(headings)]
            self._maximum(row)

    def strangers(self, hand_ins: list[HandIn]) -> list[HandIn]:
        """The hand-ins that have no row here. Raises InputError if that is all of them."""
        found = [each for each in hand_ins if not self._rows_of(each)]
        if len(found) == len(hand_ins):
            message = _(
                "nobody in {path} is among these files; download both from the same assignment",
                path=self._path,
            )
            raise InputError(message)
        ids = [each.participant.id for each in hand_ins if each.participant and each not in found]
        if twice := [number for number in ids if ids.count(number) > 1]:
            raise InputError(_("participant {id} is among these files twice", id=twice[0]))
        return found

    def filled(self, exercise: Exercise, grades: list[Grade]) -> bytes:
        """The worksheet with its grades, in UTF-8 and with commas, however Excel had saved it."""
        for grade in grades:
            for row in self._rows_of(grade.hand_in):
                is_typed = bool(self._cell(row, self._words.grade))
                if not is_typed and grade.worst.verdict != Verdict.REVIEW:
                    self._fill(row, exercise, grade)
        text = io.StringIO()
        csv.writer(text).writerows([self._header, *self._rows])
        return text.getvalue().encode("utf-8-sig", "backslashreplace")

    def _fill(self, row: Cells, exercise: Exercise, grade: Grade) -> None:
        worths = [part.points or 0 for part in exercise.parts]
        if not any(worths):  # with no points, the parts count alike
            worths = [1] * len(worths)
        pairs = zip(worths, grade.marks, strict=True)
        earned = sum(worth for worth, mark in pairs if mark.verdict == Verdict.PASS)
        maximum = self._maximum(row)
        value = earned if maximum is None else maximum * earned / sum(worths)
        written = f"{value:.2f}".rstrip("0").rstrip(".")
        # Moodle reads the decimal mark of its own language, whichever one Excel has written.
        if self._words is _RUSSIAN and "." not in self._cell(row, self._words.maximum):
            written = written.replace(".", ",")
        row[self._columns[self._words.grade]] = written
        if self._comment_column is not None and not row[self._comment_column].strip():
            row[self._comment_column] = _comment(exercise, grade)

    def _maximum(self, row: Cells) -> float | None:
        """The row's maximum grade; or None if there is no such column, or the row is nobody's."""
        if self._words.maximum not in self._columns or not self._id(row):
            return None
        text = self._cell(row, self._words.maximum)
        if not _NUMBER.fullmatch(text):
            message = _(
                "{path} gives {text} as the maximum grade, which is no number",
                path=self._path,
                text=repr(text),
            )
            raise InputError(message)
        return float(text.replace(",", "."))

    def _rows_of(self, hand_in: HandIn) -> list[Cells]:
        """The rows of a hand-in's authors.

        A group's files bear the group's number, which may also be some participant's.
        """
        if not (participant := hand_in.participant):
            return []
        name = _letters(participant.name)
        if members := [r for r in self._rows if _letters(self._cell(r, self._words.group)) == name]:
            return members
        rows = [row for row in self._rows if self._id(row) == str(participant.id)]
        if self._words.group in self._columns and participant.name not in HIDDEN_NAMES:
            return [row for row in rows if _letters(self._cell(row, self._words.name)) == name]
        return rows

    def _id(self, row: Cells) -> str:
        return re.sub(r"\D", "", self._cell(row, self._words.identifier))

    def _cell(self, row: Cells, heading: str) -> str:
        return row[self._columns[heading]].strip() if heading in self._columns else ""


def _read(path: str) -> tuple[_Headings, list[Cells]]:
    text = re.sub(r"\A\s*(sep=.\n)?", "", read_text(path))
    lines = io.StringIO(text)
    for separator in _SEPARATORS:
        first = {each.strip(' "').lower() for each in text.partition("\n")[0].split(separator)}
        for words in (_ENGLISH, _RUSSIAN):
            if {words.identifier, words.grade} <= first:
                reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
                try:
                    return words, [row for row in reader if "".join(row).strip()]
                except csv.Error as error:
                    message = _("{path}: {error}; is a quote left open?", path=path, error=error)
                    raise InputError(message) from None
    message = _(
        "{path} is not Moodle's grading worksheet, as CSV in English or Russian: its first line "
        "has no headings Identifier and Grade",
        path=path,
    )
    raise InputError(message)


def _letters(name: str) -> str:
    """The name's letters and digits, since Moodle leaves some punctuation out of files' names."""
    return "".join(filter(str.isalnum, name)).lower() or name


def _comment(exercise: Exercise, grade: Grade) -> str:
    """The comment for a student, as HTML, which is how Moodle shows it."""
    if len(set(map(_remark, grade.marks))) == 1:
        lines = [_remark(grade.worst)]
    else:
        pairs = zip(exercise.parts, grade.marks, strict=True)
        lines = [f"{part.name}: {_remark(mark)}" for part, mark in pairs]
    return never_a_formula("<br>".join(escape(line, quote=False) for line in lines))


def _remark(mark: Mark) -> str:
    verdict = translated(mark.verdict)
    reason = " ".join("; ".join(filter(None, [mark.message, mark.hint])).split())
    if mark.verdict == Verdict.PASS or not reason:
        return verdict
    is_long = len(reason) > _MOST_IN_A_REMARK
    return f"{verdict} ({reason[:_MOST_IN_A_REMARK]}{'...' * is_long})"
