"""Everything that the package raises on purpose, and how a message suggests a name or a command."""

import re
import sys
from collections.abc import Iterable
from typing import Any

from pyswip_bridge.language import _


class InputError(ValueError):
    """A problem, file or option that cannot be used. The message names the cause."""


class Undecided(InputError):
    """A file can be read in several ways. Each choice is the options that would settle it."""

    def __init__(self, cause: str, choices: list[list[str]]) -> None:
        super().__init__(cause, choices)
        self.cause, self.choices = cause, choices
        self.command: list[str] = []  # that the options go after

    def __str__(self) -> str:
        lines = [f"    {command_line([*self.command, *choice])}" for choice in self.choices]
        return "\n".join([_("{cause}. Say which you mean:", cause=self.cause), *lines])


class LimitReached(Exception):
    """A limit ended a search. The message names it."""


class PrologError(Exception):
    """A failure on the Prolog side. `term` is what Prolog threw, if it threw."""

    def __init__(self, message: str, term: Any = None) -> None:
        super().__init__(message)
        self.message = message
        self.term = term


class PrologLoadError(PrologError):
    """A file or text did not load. `line` and `column` count from 1."""

    def __init__(
        self,
        message: str,
        term: Any = None,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message, term)
        self.file, self.line, self.column = file, line, column


class PrologTimeoutError(PrologError):
    """A query or a consult ran past its `timeout`."""

    def __init__(self, message: str | None = None) -> None:
        super().__init__(message or _("Time limit exceeded"), "time_limit_exceeded")


class PrologStackError(PrologError):
    """A query ran past the program's `stack_limit`."""


class PrologNotFoundError(PrologError):
    """No usable SWI-Prolog. The message says how to get one."""


class ConversionError(PrologError, TypeError):
    """A value has no counterpart in the other language."""


class PrologWarning(UserWarning):
    """A warning from a consult, such as a singleton variable."""


def command_line(words: Iterable[str], platform: str = sys.platform) -> str:
    """The command as the user would type it. cmd does not know single quotes."""
    import shlex  # slow to import

    if platform != "win32":
        return shlex.join(words)
    return " ".join(
        word if re.fullmatch(r"[\w\\/:.*-]+", word) else '"' + word.replace('"', '\\"') + '"'
        for word in words
    )


def closest(name: object, known: Iterable[object], cutoff: float = 0.6) -> object | None:
    from difflib import get_close_matches  # slow to import

    spellings = {str(each).casefold(): each for each in known}
    close = get_close_matches(str(name).casefold(), spellings, n=1, cutoff=cutoff)
    return spellings[close[0]] if close else None


def suggestion(name: object, known: Iterable[object]) -> str:
    close = closest(name, known)
    return "" if close is None else _("; did you mean {name}?", name=close)
