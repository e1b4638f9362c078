"""Grades as rows of data, and as a table."""

from collections import Counter
from pathlib import PurePath
from typing import Any

from pyswip_bridge.language import _, later, translated
from pyswip_bridge.marking.exercise import Exercise
from pyswip_bridge.marking.explain.finding import Finding, findings_lines, repeats
from pyswip_bridge.marking.grade import Grade, points_of, ranks
from pyswip_bridge.marking.hand_ins import PassedOver
from pyswip_bridge.marking.heuristic_part import HeuristicPart
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.search.text import table, wrapped
from pyswip_bridge.search.words import number, printable

Row = dict[str, Any]
DETAILS = [later("message"), later("case"), later("expected"), later("got"), later("hint")]
_INDENT = 9  # of a row's details, past the column of verdicts
_FIELDS = ["verdict", "message", "hint", "case", "expected", "got", "entry"]
_COLUMNS = [
    *[later("verdict"), later("points"), later("rank"), later("expansions"), later("student")],
    *[later("id"), later("file"), later("entry")],
]
_VERDICTS = [later("pass"), later("review"), later("fail"), later("limit"), later("error")]


def rows_of(exercise: Exercise, grades: list[Grade]) -> list[Row]:
    """The rows of --json. With several parts, a row's own fields are those of its worst."""
    rows = [*map(_row, grades)]
    for place, part in enumerate(exercise.parts):
        for row, grade, rank in zip(rows, grades, ranks(grades, place), strict=True):
            mark = grade.marks[place]
            ranked = (
                {"expansions": mark.expansions, "rank": rank}
                if isinstance(part, HeuristicPart)
                else {}
            )
            points = {"points": points_of(part, mark)} if exercise.has_points else {}
            row["parts"].append({"name": part.name, **_fields(mark), **ranked, **points})
            row |= ranked
    for row in rows:
        if exercise.has_points:
            row["points"] = sum(part["points"] or 0 for part in row["parts"])
            row["max_points"] = sum(part.points or 0 for part in exercise.parts)
        if len(exercise.parts) == 1:
            del row["parts"]
    return rows


def _row(grade: Grade) -> Row:
    participant = grade.hand_in.participant
    return {
        "file": grade.file,
        **_fields(grade.worst),
        "student": grade.hand_in.student,
        "id": participant.id if participant else None,
        "files": grade.files,
        "findings": [each._asdict() for each in grade.findings],
        "parts": [],
    }


def _fields(mark: Mark) -> Row:
    return {name: getattr(mark, name) for name in _FIELDS}


def columns_of(rows: list[Row]) -> list[str]:
    shown = [name for name in _COLUMNS if any(row.get(name) is not None for row in rows)]
    students = [row["student"] for row in rows if row["student"]]
    is_needless = {"entry": "parts" in rows[0], "id": len(set(students)) == len(students)}
    return [name for name in shown if not is_needless.get(name)]


def other_files(row: Row) -> str:
    """The names of the files that were marked, beside the one that the row is named after."""
    return ", ".join(PurePath(name).name for name in row["files"] if name != row["file"])


def sections(row: Row) -> list[tuple[str | None, Row]]:
    """A row's details, each under its heading. A fault that all parts share is said once."""
    parts = row.get("parts", [])
    if all(part[name] == row[name] for part in parts for name in _FIELDS):
        return [(None, _less_findings(row, row))]
    return [(part_line(part), _less_findings(part, row)) for part in parts]


def findings_of(row: Row) -> list[Finding]:
    return [Finding(**each) for each in row["findings"]]


def _less_findings(part: Row, row: Row) -> Row:
    """The part without the details that the row's findings have just given."""
    findings = findings_of(row)
    return part | {name: None for name in DETAILS if part[name] and repeats(part[name], findings)}


def cell(row: Row, name: str) -> str:
    value: Any = row.get(name)
    if name == "points" and "max_points" in row:
        return f"{number(value)}/{number(row['max_points'])}"
    return (
        translated(value) if name == "verdict" else "" if value is None else printable(str(value))
    )


def part_line(part: Row) -> str:
    facts = [cell(part, name) for name in ("verdict", "points", "entry")]
    return f"{printable(part['name'])}: {', '.join(filter(None, facts))}"


def summary(rows: list[Row]) -> str:
    counts = Counter(row["verdict"] for row in rows)
    return ", ".join(
        _("{count} {verdict}", count=count, verdict=translated(verdict))
        for verdict, count in counts.items()
    )


def grades_text(rows: list[Row], passed_over: list[PassedOver]) -> str:
    columns = columns_of(rows)
    heading, *cells = table(
        [[*map(translated, columns)], *([cell(r, c) for c in columns] for r in rows)]
    )
    lines = [heading]
    for row, line in zip(rows, cells, strict=True):
        lines.append(line)
        if others := other_files(row):
            lines.append(" " * _INDENT + printable(_("with {files}", files=others)))
        lines += findings_lines(findings_of(row), " " * _INDENT)
        for title, details in sections(row):
            lines += [" " * _INDENT + title] if title else []
            lines += _details(details, _INDENT + 2 if title else _INDENT)
    listed = ["", *passed_over_lines(passed_over)] if passed_over else []
    return "\n".join([*lines, *listed, "", summary(rows)])


def passed_over_lines(passed_over: list[PassedOver]) -> list[str]:
    lines = []
    for reason in dict.fromkeys(each.reason for each in passed_over):
        lines.append(printable(_("Passed over ({reason}):", reason=reason)))
        lines += [f"  {printable(each.file)}" for each in passed_over if each.reason == reason]
    return lines


def _details(row: Row, indent: int) -> list[str]:
    lines = []
    width = max(len(translated(name)) for name in DETAILS) + 2
    for name in DETAILS:
        margin = f"{'':{indent}}{translated(name) + ':':{width}}"
        parts = [printable(part) for part in (row[name] or "").expandtabs().splitlines()]
        if len(parts) == 1:
            lines += wrapped(margin + parts[0], " " * len(margin))
        else:  # a picture, or nothing
            lines += [(" " * len(margin) if n else margin) + p for n, p in enumerate(parts)]
    return lines
