"""A file that was handed in: the program that it holds, or why it holds none."""

import re
from pathlib import PurePath
from typing import NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import PROLOG, PROLOG_SUFFIXES, read_text, text_of
from pyswip_bridge.language import _
from pyswip_bridge.marking.archives import File, Kind, Parts
from pyswip_bridge.marking.moodle import is_online_text, typed_text
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.readers.python.notebook import code_of
from pyswip_bridge.student.files import PYTHON_SUFFIXES
from pyswip_bridge.student.submission import Text, Verdict

_MOST_BYTES = 2**20
_MOST_NOTEBOOK_BYTES = 20 * 2**20  # it holds its pictures
_DATA_SUFFIXES = (".csv", ".json", ".dat")  # a program may read these, and .txt files


class Entry(NamedTuple):
    parts: Parts
    kind: Kind
    text: Text | None = None  # if it is a program
    fault: Mark | None = None  # if it could not be read as one
    data: bytes | None = None  # if it is small, and a program might read it

    @property
    def place(self) -> str:
        return str(PurePath(*self.parts))

    @property
    def is_broken_program(self) -> bool:
        """Whether it is a program that cannot be read. Such a .txt file may be just a long log."""
        if not self.fault:
            return False
        is_misnamed = self.fault.verdict == Verdict.REVIEW
        return is_misnamed or self.kind is Kind.UNOPENED or is_named_as_program(self.place)

    def why_not_a_program(self) -> str:
        if self.fault:
            return str(self.fault.message)
        if self.kind is Kind.HIDDEN:
            return _("it is hidden, a link, or left by a tool")
        if self.kind is Kind.EMPTY_FOLDER:
            return _("the folder is empty")
        return _("it is not a student's Prolog or Python file")


def read_entry(parts: Parts, file: File, encoding: str | None) -> Entry:
    entry = Entry(parts, file.kind, data=file.data)
    try:
        if file.fault:
            raise InputError(file.fault)
        if file.data is None or entry.place.lower().endswith(_DATA_SUFFIXES):
            return entry
        text = _text_in(entry.place, file.data, encoding)
    except InputError as error:
        return entry._replace(fault=Mark(Verdict.ERROR, str(error)))
    if _is_program(text):
        return entry._replace(text=text, data=None)
    if _seems_python(text.text):
        advice = _("it seems to be Python, so its name must end in .py")
        return entry._replace(fault=Mark(Verdict.REVIEW, advice))
    return entry


def most_bytes(path: str) -> int:
    """How large a file may be, if it may hold a program or its data. Otherwise 0."""
    if path.lower().endswith(".ipynb"):
        return _MOST_NOTEBOOK_BYTES
    is_text = is_named_as_program(path) or path.lower().endswith((".txt", *_DATA_SUFFIXES))
    return _MOST_BYTES if is_text or is_online_text(path) else 0


def is_named_as_program(path: str) -> bool:
    """Whether it is. Some sites take only .txt, so lab.pl.txt is a program too."""
    return path.lower().removesuffix(".txt").endswith((*PROLOG_SUFFIXES, *PYTHON_SUFFIXES))


def _text_in(path: str, data: bytes, encoding: str | None) -> Text:
    """What a file holds. Raises InputError."""
    if path.lower().removesuffix(".txt").endswith(".ipynb"):
        return Text(path, code_of(text_of(data, path, "utf-8"), PurePath(path).name))
    if is_online_text(path):  # it is named as a file inside the page, to tell its language
        typed = typed_text(text_of(data, path, "utf-8"))
        return Text(str(PurePath(path, "text.py" if _seems_python(typed) else "text.txt")), typed)
    return Text(path, text_of(data, path, encoding))


def _seems_python(text: str) -> bool:
    return bool(re.search(r"(?m)^[ \t]*def \w+\(", text))


def _is_program(each: Text) -> bool:
    """Whether it is a student's program. An unchanged common.pl is ours, copied with a listing."""
    if each.file_name == "__init__.py":
        return bool(each.text.strip())
    if each.file_name == "common.pl":
        return each.text != read_text(PROLOG / "common.pl")
    return is_named_as_program(each.name) or ":-" in each.text
