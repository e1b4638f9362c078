"""Grades as CSV, for a spreadsheet."""

import csv
import io
import locale
from contextlib import suppress
from typing import Any

from pyswip_bridge.marking.grades_text import Row, findings_of
from pyswip_bridge.search.words import number


def grades_csv(rows: list[Row]) -> bytes:
    """The table as a CSV file.

    Excel needs the byte-order mark, and semicolons where the decimal mark is a comma.
    """
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    mark = locale.localeconv()["decimal_point"]
    flat = [*map(_flat, rows)]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if mark == "," else ",")
    writer.writerow(_cell(name, mark) for name in flat[0])
    writer.writerows([_cell(value, mark) for value in row.values()] for row in flat)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _flat(row: Row) -> Row:
    """The row with its parts spread into columns: the marks first, and then the longer cells."""
    apart = ("parts", "id", "files", "findings")
    flat = {name: value for name, value in row.items() if name not in apart}
    for names in (("verdict", "points"), ("message", "hint")):
        for part in row.get("parts", []):
            flat |= {f"{part['name']}: {name}": part[name] for name in names if name in part}
    findings = "\n".join(map(str, findings_of(row)))
    return flat | {"id": row["id"], "files": "\n".join(row["files"]), "findings": findings}


def _cell(value: Any, decimal_mark: str) -> str:
    if isinstance(value, (int, float)):
        return number(value).replace(".", decimal_mark)
    return never_a_formula(value or "")


def never_a_formula(text: str) -> str:
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
