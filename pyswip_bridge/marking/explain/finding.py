"""One thing that is wrong with a file, and where."""

import re
from enum import StrEnum
from pathlib import PurePath
from typing import NamedTuple

from pyswip_bridge.search.text import wrapped
from pyswip_bridge.search.words import printable
from pyswip_bridge.student.submission import Submission, Text, located

_LONGEST = 300  # characters of a line that are kept
_ANY_LINE = 987_654_321  # a number that stands nowhere else in a message


class Kind(StrEnum):
    SYNTAX = "syntax"
    UNKNOWN = "unknown"  # a predicate or a name
    LETTER = "letter"  # a Latin one for a Cyrillic one, or the reverse
    WARNING = "warning"  # SWI-Prolog would warn of it, but it may do no harm
    CRASH = "crash"
    ENDLESS = "endless"
    NO_ANSWER = "no answer"  # a search misses a path that is there
    SEARCH = "search"  # its answer or its method is wrong
    PROBLEM = "problem"
    HEURISTIC = "heuristic"

    @property
    def is_of_the_text(self) -> bool:
        return self in (Kind.SYNTAX, Kind.UNKNOWN, Kind.LETTER, Kind.WARNING)


class Finding(NamedTuple):
    kind: Kind
    message: str
    line: int | None = None
    file: str | None = None  # unless it is the main one
    source: str | None = None  # the text of that line
    entry: str | None = None  # the search in which a run showed it

    def __str__(self) -> str:
        return located(self.message, self.line, self.file)


def finding_at(kind: Kind, message: str, texts: list[Text], name: str, line: int) -> Finding:
    """A finding on a line of the file with that name. The first of the texts is the main one."""
    lines = next(each for each in texts if each.name == name).text.split("\n")
    source = lines[line - 1].expandtabs(1).strip()[:_LONGEST] if 0 < line <= len(lines) else None
    return Finding(kind, message, line, None if name == texts[0].name else name, source)


def finding_on(
    kind: Kind, message: str, texts: list[Text], submission: Submission, routine: str
) -> Finding:
    """A finding on the first line of a routine. A predicate that has only facts gives no line."""
    excerpts = [each.source[0] for each in submission.routines() if each.name == routine]
    if not excerpts:
        return Finding(kind, message)
    file = PurePath(excerpts[0].file or texts[0].name).name
    name = next((each.name for each in texts if PurePath(each.name).name == file), texts[0].name)
    return finding_at(kind, message, texts, name, excerpts[0].line)


def findings_lines(findings: list[Finding], margin: str = "") -> list[str]:
    """As plain text, each with its line of the file beneath it."""
    lines = []
    for each in findings:
        lines += wrapped(margin + printable(str(each)), margin + "  ")
        lines += [f"{margin}    {printable(each.source)}"] if each.source else []
    return lines


def repeats(report: str, findings: list[Finding]) -> bool:
    """Whether a mark's words add nothing to one of the findings."""
    for each in findings:
        python_says = located("NameError", each.line, each.file)
        if str(each).startswith(report) or (
            each.kind is Kind.UNKNOWN and report.startswith(python_says)
        ):
            return True
    return False


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def finding_from(kind: Kind, report: str, texts: list[Text]) -> Finding:
    """The finding for the report of a run. A place that `located` has put in it is taken out."""
    for each in reversed(texts):  # the main file's places are the shortest, so it comes last
        start = located("", _ANY_LINE, None if each is texts[0] else each.name)
        pattern = re.escape(start).replace(str(_ANY_LINE), r"(\d+)")
        if place := re.search(pattern, report):
            message = report[: place.start()] + report[place.end() :]
            return finding_at(kind, message, texts, each.name, int(place[1]))
    return Finding(kind, report)
