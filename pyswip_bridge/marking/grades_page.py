"""Grades as a page, on which each failing row links to the viewer on that student's own code."""

from html import escape
from pathlib import Path
from urllib.parse import quote

from pyswip_bridge.language import _, translated
from pyswip_bridge.marking.grade import Grade
from pyswip_bridge.marking.grades_text import DETAILS, Row, cell, columns_of, part_line, summary
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.tracing.html_file import html_file
from pyswip_bridge.tracing.page import page

_TEMPLATE = Path(__file__).with_name("page") / "grades.html"


def write_grades(path: Path, title: str, rows: list[Row], grades: list[Grade]) -> None:
    """The viewers go into a folder beside the page."""
    columns = columns_of(rows)
    folder = path.with_name(f"{path.stem}_files")
    lines = [_line("th", [escape(translated(name)) for name in columns] + [""])]
    for count, (row, grade) in enumerate(zip(rows, grades, strict=True), 1):
        notes = [
            _notes(part, mark, folder / f"{count}-{place}.html")
            for place, (part, mark) in enumerate(
                zip(row.get("parts", [row]), grade.marks, strict=True), 1
            )
        ]
        cells = [escape(cell(row, name)) for name in columns]
        lines.append(_line("td", [*cells, "".join(notes)], row["verdict"]))
    table = html_file(_TEMPLATE, title, rows="\n".join(lines), summary=escape(summary(rows)))
    path.write_text(table, "utf-8", "backslashreplace")


def _line(tag: str, cells: list[str], verdict: str = "") -> str:
    return f'<tr class="{verdict}">' + "".join(f"<{tag}>{each}</{tag}>" for each in cells) + "</tr>"


def _notes(part: Row, mark: Mark, viewer: Path) -> str:
    notes = [f"<h2>{escape(part_line(part))}</h2>"] if "name" in part else []
    details = (f"<dt>{translated(n)}<dd>{escape(part[n])}" for n in DETAILS if part[n])
    notes.append(f"<dl>{''.join(details)}</dl>")
    if mark.replay:
        viewer.parent.mkdir(exist_ok=True)
        viewer.write_text(page(mark.replay), "utf-8", "backslashreplace")
        address = quote(f"{viewer.parent.name}/{viewer.name}")
        notes.append(f'<a href="{address}">{_("Step through it on this graph")}</a>')
    return "".join(notes)
