"""One thing that is wrong with a file, and where."""

import re
from enum import StrEnum
from typing import NamedTuple

from pyswip_bridge.student.submission import Text, located

_ANY_LINE = 987_654_321  # a number that stands nowhere else in a message


class Kind(StrEnum):
    SYNTAX = "syntax"
    NAME = "name"  # unknown, or misspelt
    WARNING = "warning"  # SWI-Prolog would warn of it, but it may do no harm
    RUN = "run"  # the file crashes, or does not end
    PROBLEM = "problem"
    SEARCH = "search"
    HEURISTIC = "heuristic"


class Finding(NamedTuple):
    kind: Kind
    message: str
    line: int | None = None
    file: str | None = None  # unless it is the main one
    source: str | None = None  # the text of that line

    def __str__(self) -> str:
        return located(self.message, self.line, self.file)


def finding_at(kind: Kind, message: str, texts: list[Text], name: str, line: int) -> Finding:
    """A finding on a line of the file with that name. The first of the texts is the main one."""
    lines = next(each for each in texts if each.name == name).text.split("\n")
    source = lines[line - 1].strip() if 0 < line <= len(lines) else None
    return Finding(kind, message, line, None if name == texts[0].name else name, source)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def finding_from(kind: Kind, report: str, texts: list[Text]) -> Finding:
    """The finding for a report of a run, which `located` may have begun with a place."""
    for each in texts:
        start = located("", _ANY_LINE, None if each is texts[0] else each.name)
        pattern = re.escape(start).replace(str(_ANY_LINE), r"(\d+)")
        if place := re.search(f"(?:^|(?<=: )){pattern}", report):
            message = report[: place.start()] + report[place.end() :]
            return finding_at(kind, message, texts, each.name, int(place[1]))
    return Finding(kind, report)
