"""Grades as a page, on which each failing row links to the viewer on that student's own code."""

import re
from html import escape
from pathlib import Path, PurePath
from urllib.parse import quote

from pyswip_bridge.language import _, translated
from pyswip_bridge.marking.grade import Grade
from pyswip_bridge.marking.grades_text import (
    DETAILS,
    Row,
    cell,
    columns_of,
    findings_of,
    other_files,
    part_line,
    passed_over_lines,
    sections,
    summary,
)
from pyswip_bridge.marking.hand_ins import PassedOver
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.tracing.viewer.html_file import html_file
from pyswip_bridge.tracing.viewer.page import Failure, page

_TEMPLATE = Path(__file__).with_name("page") / "grades.html"
_VIEWER_NAME = re.compile(r"\d+-\d+\.html")  # the numbers of its row and its part


class GradePages:
    """The table at `path`, and the viewers in a folder beside it."""

    def __init__(self, path: Path, title: str) -> None:
        self._path, self._title = path, title
        self.folder = path.with_name(f"{path.stem}_files")
        self.viewers: dict[Path, str] = {}

    def table(self, rows: list[Row], grades: list[Grade], passed_over: list[PassedOver]) -> str:
        """The table's page. Making it fills `viewers` with the pages that it links to."""
        columns = columns_of(rows)
        headings = "".join(f"<th>{escape(translated(name))}</th>" for name in columns)
        lines = [f"<tr>{headings}<th></th></tr>"]
        for number, (row, grade) in enumerate(zip(rows, grades, strict=True), 1):
            cells = [f'<td class="{name}">{escape(cell(row, name))}</td>' for name in columns]
            inside = "".join(cells) + f"<td>{self._notes(number, row, grade)}</td>"
            lines.append(f'<tr id="row-{number}" class="{row["verdict"]}">{inside}</tr>')
        return html_file(
            _TEMPLATE,
            self._title,
            rows="\n".join(lines),
            summary=escape(summary(rows)),
            passed_over=escape("\n".join(passed_over_lines(passed_over))),
        )

    def outdated(self) -> list[Path]:
        """The viewers of an earlier marking, which the table no longer links to."""
        ours = (path for path in self.folder.glob("*") if _VIEWER_NAME.fullmatch(path.name))
        return [path for path in ours if path not in self.viewers]

    def _notes(self, number: int, row: Row, grade: Grade) -> str:
        others = other_files(row)
        notes = [f"<p>{escape(_('with {files}', files=others))}</p>"] if others else []
        notes.append(findings_html(row))
        # Where all parts share one fault there is one section, and the first mark stands for it.
        pairs = zip(sections(row), grade.marks, strict=False)
        for place, ((title, part), mark) in enumerate(pairs, 1):
            notes.append(details_html(title, part))
            if mark.replay:
                path = self.folder / f"{number}-{place}.html"
                self.viewers[path] = page(mark.replay, self._failure(number, row, part, mark))
                address = quote(f"{self.folder.name}/{path.name}")
                notes.append(f'<a href="{address}">{_("Step through it on this graph")}</a>')
        return "".join(notes)

    def _failure(self, number: int, row: Row, part: Row, mark: Mark) -> Failure:
        assert mark.replay
        verdict = part_line(part) if "name" in part else translated(mark.verdict)
        facts = [(_("verdict"), verdict)]
        facts += [(_(name), part[name]) for name in DETAILS if part[name]]
        return Failure(
            student=row["student"] or PurePath(row["file"]).name,
            facts=facts,
            back=f"../{quote(self._path.name)}#row-{number}",
            wrong_step=len(mark.replay) - 1 if mark.wrong_step is None else mark.wrong_step,
        )


def findings_html(row: Row) -> str:
    return "".join(
        f"<p>{escape(str(each))}</p>" + (f"<pre>{escape(each.source)}</pre>" if each.source else "")
        for each in findings_of(row)
    )


def details_html(title: str | None, part: Row) -> str:
    heading = f"<h2>{escape(title)}</h2>" if title else ""
    details = (f"<dt>{translated(name)}<dd>{escape(part[name])}" for name in DETAILS if part[name])
    return f"{heading}<dl>{''.join(details)}</dl>"
