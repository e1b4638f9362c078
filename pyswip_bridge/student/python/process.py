"""The process in which a Python program runs: starting it, talking to it and ending it."""

import json
import os
import sys
import tempfile
from collections.abc import Callable
from typing import Any, Protocol

from pyswip_bridge.files import PACKAGE
from pyswip_bridge.language import _
from pyswip_bridge.processes.child import ChildGone, ChildOutOfTime, ChildProcess, LineTooLong
from pyswip_bridge.student.submission import MAX_MEMORY, Ended, Submission, Verdict

Message = dict[str, Any]
More = Callable[[Any], Any]  # answers a question that the child asks while it works on a request

_SCRIPT = """import sys; library = sys.path[:]; sys.path += sys.argv[2:]
from pyswip_bridge.student.python.serve import serve; serve(library, sys.argv[1] == "own")"""
# A fixed order of sets gives the same mark each time.
_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
_NEEDED_TO_START = ["SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME"]
_MAX_REPLY = 2**26
GRACE = 2  # seconds in which a search that has been interrupted can still report


class Transport(Protocol):
    """Carries requests to a Child (see child.py), wherever that runs."""

    folder: str  # for the program's files, and whatever it writes

    def seconds_used(self) -> float:
        """The clock by which the child's time is limited."""

    def allow(self, seconds: float) -> None:
        """Set the clock for all that follows."""

    def ask(self, request: Message, more: More | None = None) -> Message:
        """The child's reply. Raises Ended if there will be none."""

    def close(self) -> None:
        """Any thread may call this, at any time."""


def new_child(is_own: bool) -> Transport:
    if sys.platform == "emscripten":
        from pyswip_bridge.student.python.in_browser import PythonInBrowser

        return PythonInBrowser(is_own)
    return PythonProcess(is_own)


def within_limits(reply: Message) -> Message:
    """The reply itself. Raises Ended if it says that the child has passed a limit."""
    if reply.get("limit") == "output":
        raise Submission.flooded()
    if "limit" in reply:
        message = _("it needed more than {size} GB of memory", size=MAX_MEMORY >> 30)
        raise Ended(Verdict.LIMIT, message)
    return reply


def late(seconds: float) -> Ended:
    return Ended(Verdict.LIMIT, _("it ran for more than {seconds:g} s", seconds=seconds))


class PythonProcess:
    """The Transport to a child process."""

    def __init__(self, is_own: bool) -> None:
        """The user's own program is not confined, and can import whatever is installed."""
        self._is_own = is_own
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.folder = self._scratch.name
        bare = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
        bare |= dict.fromkeys(["TMPDIR", "TEMP"], self.folder)
        # Compiling our modules afresh for each child would take longer than most programs do.
        python = [sys.executable, *["-B"] * sys.dont_write_bytecode]
        if is_own:
            command = [*python, "-c", _SCRIPT, "own", str(PACKAGE.parent)]
        else:  # -S leaves only the standard library on the path that the child starts with
            command = [*python, "-s", "-S", "-P", "-c", _SCRIPT, "confined"]
            command += [str(PACKAGE.parent), *sys.path]
        self._child = ChildProcess(
            command,
            environment=(dict(os.environ) if is_own else bare) | _SETTINGS,
            folder=None if is_own else self.folder,
            scratch=self.folder,
            memory=None if is_own else MAX_MEMORY,
        )

    def seconds_used(self) -> float:
        return self._child.seconds_used()

    def allow(self, seconds: float) -> None:
        self._seconds = seconds
        self._child.allow(seconds + GRACE if self._is_own else seconds)

    def ask(self, request: Message, more: More | None = None) -> Message:
        reply = self._exchange(request)
        while more and "more" in reply:
            reply = self._exchange(more(reply["more"]))
        return within_limits(reply)

    def _exchange(self, message: Any) -> Message:
        try:
            self._child.send(json.dumps(message, default=float).encode())
            return dict(json.loads(self._child.receive(_MAX_REPLY)))
        except LineTooLong:
            too_long = _("its answers take more than {size} MB", size=_MAX_REPLY >> 20)
            raise Ended(Verdict.LIMIT, too_long) from None
        except ChildOutOfTime:
            raise late(self._seconds) from None
        except (ChildGone, ValueError, TypeError):
            raise Submission.crashed() from None

    def close(self) -> None:
        self._child.close()
        self._scratch.cleanup()
