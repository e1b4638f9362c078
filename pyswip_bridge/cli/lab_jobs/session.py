"""Does one job for the page, and sends it what is printed and what comes of it."""

import io
import json
import sys
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path

from pyswip_bridge.cli import message_of
from pyswip_bridge.cli.lab_jobs import check, fault, query, searches, texts
from pyswip_bridge.cli.lab_jobs.request import ENCODING, MOST_SHOWN, Reply, Request, shortened, tell
from pyswip_bridge.errors import (
    LimitReached,
    PrologStackError,
    PrologTimeoutError,
    Undecided,
    command_line,
)
from pyswip_bridge.language import _, set_language

# Each yields its reply. Only a query has more than one.
_JOBS = {
    "trace": searches.trace,
    "compare": searches.compare,
    "open": texts.open_files,
    "explain": texts.explain,
    "fault": fault.steps,
    "query": query.answers,
    "check": check.marks,
}


class Session:
    def __init__(self) -> None:
        self._replies: Iterator[Reply] | None = None

    def take(self, message: str) -> None:
        """The first message is the request. Any later one asks for the next reply."""
        self._replies = self._replies or _replies(Request(**json.loads(message)))
        sys.stdout = sys.stderr = _Printed()
        try:
            reply = next(self._replies)
        except (Exception, SystemExit) as error:
            reply = _failure(error)
        tell("reply", reply=reply)


def _replies(request: Request) -> Iterator[Reply]:
    set_language(request.language)
    warnings.showwarning = lambda message, *_place: print(_("warning: {message}", message=message))
    for name, text in request.files.items():
        Path(name).write_text(text, encoding=ENCODING, errors="replace")
    yield from _JOBS[request.job](request)


def _failure(error: BaseException) -> Reply:
    if isinstance(error, Undecided):
        question = _("{cause}. Say which you mean:", cause=error.cause)
        return {"error": question, "choices": [*map(_choice, error.choices)]}
    if isinstance(error, (LimitReached, PrologStackError, PrologTimeoutError)):
        return {
            "error": _(
                "Stopped: {limit}. Try a higher limit, or look for a rule that never ends.",
                limit=error,
            )
        }
    message = message_of(error) or "".join(traceback.format_exception(error))
    return {"error": shortened(message.replace(f"{Path.cwd()}/", ""))}


def _choice(options: list[str]) -> dict[str, str]:
    values = [word for word in options if not word.startswith("--")]
    return {"label": " ".join(values or options), "options": command_line(options)}


class _Printed(io.TextIOBase):
    """Passes the beginning of what is printed to the page, and drops the rest."""

    def __init__(self) -> None:
        self._room = MOST_SHOWN

    def write(self, text: str) -> int:
        if text and self._room >= 0:
            shown, self._room = text[: self._room], self._room - len(text)
            note = "\n" + _("(The rest of the output is not shown.)") if self._room < 0 else ""
            tell("printed", text=shown + note)
        return len(text)

    def reconfigure(self, **_options: object) -> None:
        """Scripts for Windows often ask for UTF-8."""
