"""What Moodle's export says in the names of its files, and in the page of an online text."""

import re
import zipfile
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

# The default group has no number. A folder's name ends here, and a file's own name follows.
_PREFIX = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_")
_ONLINE_TEXT = re.compile(r"_assignsubmission_onlinetext.*\.html$")
_LINE_TAGS = {"br", "p", "div", "li", "pre", "tr"}
FEEDBACK_COMMENT = b"feedback pages"  # in the zip that --feedback writes
HIDDEN_NAMES = ("Participant", "Участник")  # what blind marking calls everyone


class Participant(NamedTuple):
    name: str
    id: int | None  # as in the grading worksheet; for a group's submission, the group's number
    prefix: str  # of all their files and folders


def participant_in(file_name: str) -> Participant | None:
    if not (named := _PREFIX.match(file_name)):
        return None
    return Participant(named["name"], int(named["id"]) if named["id"] else None, named[0])


def own_name(file_name: str) -> str:
    """The file's name, without the student's, which Moodle puts in front in some exports."""
    return file_name.rpartition("_assignsubmission_file_")[2]


def holds_only_feedback(path: Path) -> bool:
    """Whether it is a zip that --feedback wrote. Such a zip is nobody's work."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.comment == FEEDBACK_COMMENT
    except (OSError, zipfile.BadZipFile):
        return False


def is_online_text(path: str) -> bool:
    return bool(_ONLINE_TEXT.search(path))


def typed_text(page: str) -> str:
    """What the student typed into Moodle's editor."""
    reader = _TypedText()
    reader.feed(page)
    reader.close()
    return "".join(reader.pieces).replace("\N{NO-BREAK SPACE}", " ")


class _TypedText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _LINE_TAGS:
            self._end_line()

    def handle_endtag(self, tag: str) -> None:
        if tag in _LINE_TAGS:
            self._end_line()

    def handle_data(self, data: str) -> None:
        if data != "\n" or (self.pieces and not self.pieces[-1].endswith("\n")):
            self.pieces.append(data)

    def _end_line(self) -> None:
        if self.pieces and not self.pieces[-1].endswith("\n"):
            self.pieces.append("\n")
