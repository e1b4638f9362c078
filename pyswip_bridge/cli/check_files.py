"""The files that `check` writes. Whatever is wrong with one is said before the marking."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from pyswip_bridge.cli.arguments import outputs_of
from pyswip_bridge.cli.output import page_path, path_ending_in, refuse_overwriting, say, write_whole
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.marking.exercise import Exercise
from pyswip_bridge.marking.grade import Grade
from pyswip_bridge.marking.grades_csv import grades_csv
from pyswip_bridge.marking.grades_text import Row
from pyswip_bridge.marking.hand_ins import PassedOver, Pile
from pyswip_bridge.marking.handout import handout
from pyswip_bridge.marking.moodle import holds_only_feedback
from pyswip_bridge.marking.worksheet import Worksheet
from pyswip_bridge.search.words import printable


class CheckFiles:
    def __init__(self, arguments: Namespace, exercise: Exercise) -> None:
        self._arguments, self._exercise = arguments, exercise
        if arguments.csv not in (None, "-") and not arguments.csv.lower().endswith(".csv"):
            arguments.paths.append(arguments.csv)  # a bare --csv, and then a file to check
            arguments.csv = "-"
        if arguments.worksheet and not arguments.csv:
            raise InputError(_("--worksheet goes with --csv, which names the filled-in copy"))
        self._csv = None if arguments.csv == "-" else self._path("csv", ".csv")
        self._handout = self._path("handout", ".toml")
        self._feedback = self._path("feedback", ".zip")
        if self._feedback and self._feedback.exists() and not holds_only_feedback(self._feedback):
            message = _(
                "--feedback would overwrite {name}, which is not a zip of feedback pages",
                name=self._feedback,
            )
            raise InputError(message)
        self._html = page_path(arguments.html) if arguments.html else None
        self._worksheet = Worksheet(arguments.worksheet) if arguments.worksheet else None

    def _path(self, option: str, suffix: str) -> Path | None:
        name = getattr(self._arguments, option)
        return path_ending_in(suffix, name, f"--{option}") if name else None

    def suit(self, pile: Pile) -> None:
        """Raises InputError if they cannot be written for these hand-ins."""
        refuse_overwriting(outputs_of(self._arguments), pile.inputs)
        for each in self._worksheet.strangers(pile.hand_ins) if self._worksheet else []:
            message = _("{name} has no row in the worksheet", name=printable(each.place))
            say(_("warning: {message}", message=message))

    def write_handout(self) -> None:
        assert self._handout
        write_whole(self._handout, handout(self._exercise, self._exercise.options))

    def csv(self, rows: list[Row], grades: list[Grade]) -> bytes:
        if self._worksheet:
            return self._worksheet.filled(self._exercise, grades)
        return grades_csv(rows)

    def write(self, rows: list[Row], grades: list[Grade], passed_over: list[PassedOver]) -> None:
        if self._csv:
            write_whole(self._csv, self.csv(rows, grades))
        if self._feedback:
            from pyswip_bridge.marking.feedback import feedback_zip  # pages are slow to import

            write_whole(self._feedback, feedback_zip(self._exercise, rows, grades))
        if self._html:
            from pyswip_bridge.marking.grades_page import GradePages

            pages = GradePages(self._html, Path(self._arguments.exercise).name)
            table = pages.table(rows, grades, passed_over)
            for path, viewer in pages.viewers.items():
                pages.folder.mkdir(exist_ok=True)
                write_whole(path, viewer)
            write_whole(self._html, table)
            for path in pages.outdated():
                path.unlink()
            with suppress(OSError):  # it goes only if it is empty
                pages.folder.rmdir()
