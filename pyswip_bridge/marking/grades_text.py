"""Grades as rows of data, as a table, and as CSV for a spreadsheet."""

import csv
import io
import locale
from collections import Counter
from contextlib import suppress
from typing import Any

from pyswip_bridge.language import _, later, translated
from pyswip_bridge.marking.exercise import Exercise
from pyswip_bridge.marking.grade import Grade, points_of, ranks
from pyswip_bridge.marking.heuristic_part import HeuristicPart
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.search.text import table, wrapped
from pyswip_bridge.search.words import number, printable

Row = dict[str, Any]
DETAILS = [later("message"), later("case"), later("expected"), later("got"), later("hint")]
_FIELDS = ["verdict", "message", "hint", "case", "expected", "got", "entry"]
_COLUMNS = [
    *[later("verdict"), later("points"), later("rank"), later("expansions"), later("student")],
    *[later("file"), later("entry")],
]
_VERDICTS = [later("pass"), later("review"), later("fail"), later("limit"), later("error")]


def rows_of(exercise: Exercise, grades: list[Grade]) -> list[Row]:
    """As --json gives them. With several parts, a row's own fields are those of its worst."""
    rows = [{"file": g.file, **_fields(g.worst), "student": g.student, "parts": []} for g in grades]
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


def _fields(mark: Mark) -> Row:
    return {name: getattr(mark, name) for name in _FIELDS}


def columns_of(rows: list[Row]) -> list[str]:
    shown = [name for name in _COLUMNS if any(row.get(name) is not None for row in rows)]
    return [name for name in shown if name != "entry" or "parts" not in rows[0]]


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


def grades_text(rows: list[Row]) -> str:
    columns = columns_of(rows)
    heading, *cells = table(
        [[*map(translated, columns)], *([cell(r, c) for c in columns] for r in rows)]
    )
    lines = [heading]
    for row, line in zip(rows, cells, strict=True):
        lines += [line, *([] if "parts" in row else _details(row, 9))]
        for part in row.get("parts", []):
            lines += [" " * 9 + part_line(part), *_details(part, 11)]
    return "\n".join([*lines, "", summary(rows)])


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


def grades_csv(rows: list[Row]) -> bytes:
    """Excel needs the byte-order mark, and semicolons where the decimal mark is a comma."""
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    mark = locale.localeconv()["decimal_point"]
    flat = [*map(_flat, rows)]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if mark == "," else ",")
    writer.writerow(_as_text(name, mark) for name in flat[0])
    writer.writerows([_as_text(value, mark) for value in row.values()] for row in flat)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _flat(row: Row) -> Row:
    flat = {name: value for name, value in row.items() if name != "parts"}
    for part in row.get("parts", []):
        flat |= {
            f"{part['name']}: {name}": part[name] for name in ("verdict", "points") if name in part
        }
    return flat


def _as_text(value: Any, decimal_mark: str) -> str:
    if isinstance(value, (int, float)):
        return number(value).replace(".", decimal_mark)
    text = value or ""
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
