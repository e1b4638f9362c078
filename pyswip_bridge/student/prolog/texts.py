"""The files of a Prolog submission, and the lines of the places that Prolog reports in them."""

import re
from bisect import bisect
from typing import Any

from pyswip_bridge.student.submission import Excerpt, Text
from pyswip_bridge.turbo.translate import is_turbo, translate


class Texts:
    """The first is the main one."""

    def __init__(self, texts: list[Text]) -> None:
        self.by_name = {each.name: standard_prolog(each) for each in texts}
        self.joined = "\n".join(self.by_name.values())
        self._line_ends = {
            name: [end.start() for end in re.finditer("\n", text)]
            for name, text in self.by_name.items()
        }

    def line_at(self, place: Any) -> tuple[int | None, str | None]:
        """The line of a [file, offset], and its file unless that is the main one."""
        if place == "nowhere":
            return None, None
        file, offset = place
        is_main = file == next(iter(self.by_name))
        return bisect(self._line_ends[file], offset) + 1, None if is_main else file

    def excerpt(self, file: str, first: int, stop: int) -> Excerpt:
        line, other_file = self.line_at([file, first])
        return Excerpt(self.by_name[file][first:stop], line or 1, other_file)


def standard_prolog(file: Text) -> str:
    """Its text, translated line for line if it is Turbo Prolog."""
    return translate(file.text, file.name) if is_turbo(file.text) else file.text
