"""Grades as a table, and as CSV for a spreadsheet."""

import csv
import io
import locale
from collections import Counter
from contextlib import suppress

from pyswip_bridge.homework.grade import Grade
from pyswip_bridge.search.words import printable
from pyswip_bridge.views.text import table, wrapped


def grades_text(grades: list[Grade]) -> str:
    rows = table([["verdict", "file"], *([g.verdict, printable(g.file)] for g in grades)])
    lines = rows[:1]
    for grade, row in zip(grades, rows[1:], strict=True):
        lines.append(row)
        for name in ("message", "case", "expected", "got", "hint"):
            margin = f"{'':9}{name + ':':10}"
            parts = [
                printable(part) for part in (getattr(grade, name) or "").expandtabs().splitlines()
            ]
            if len(parts) == 1:
                lines += wrapped(margin + parts[0], " " * len(margin))
            else:  # a picture, or nothing
                lines += [(" " * len(margin) if n else margin) + p for n, p in enumerate(parts)]
    counts = Counter(grade.verdict for grade in grades)
    return "\n".join([*lines, "", ", ".join(f"{n} {verdict}" for verdict, n in counts.items())])


def grades_csv(grades: list[Grade]) -> bytes:
    """Excel needs the byte-order mark, and semicolons where the decimal mark is a comma."""
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if locale.localeconv()["decimal_point"] == "," else ",")
    writer.writerow(Grade._fields)
    writer.writerows([_as_text(cell or "") for cell in grade] for grade in grades)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _as_text(cell: str) -> str:
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
