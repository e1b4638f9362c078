"""The command that steps through a file's first fault. Each one is run before it is suggested."""

import json
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from pyswip_bridge.cli.attempts import attempts
from pyswip_bridge.errors import command_line
from pyswip_bridge.language import current_language
from pyswip_bridge.marking.explain.explanation import Explanation
from pyswip_bridge.processes.child import ChildProcess

_PAGE = "steps.html"
_SECONDS = 20  # for one attempt


def stepping_command(found: Explanation, file: str, encoding: str | None) -> str | None:
    """A command that shows the first fault step by step, or None if there is none that does."""
    options = ["--encoding", encoding] if encoding else []
    options += [] if current_language() == "en" else ["--lang", current_language()]
    for attempt in attempts(found, file):
        page = [] if attempt.words[0] == "audit" else ["--html", _PAGE]
        words = [*attempt.words, *page, *options]
        if _is_shown_by(words, attempt.status):
            return command_line(["pyswip-bridge", *words])
    return None


def _is_shown_by(words: list[str], status: str | None) -> bool:
    with TemporaryDirectory() as folder:
        tried = [str(Path(folder, word)) if word == _PAGE else word for word in words]
        # With -P, a student's queue.py in this folder does not hide the standard one.
        command = [sys.executable, "-P", "-m", "pyswip_bridge", *tried, "--json"]
        try:
            report = json.loads(_output_of(command))
        except ValueError:  # it gave no report
            return False
        if words[0] == "audit":
            return report.get("admissible") is False
        if words[0] == "check":  # its page links to the smallest graph on which the search fails
            return any(Path(folder).glob("*/*.html"))
        return report.get("status") == status if status else Path(folder, _PAGE).exists()


def _output_of(command: list[str]) -> bytes:
    """What the command has printed by the time that it ends, or is stopped."""
    with closing(ChildProcess(command)) as child:
        child.allow(_SECONDS)
        return child.receive_all()
