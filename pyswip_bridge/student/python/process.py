"""The process in which a Python program runs: starting it, talking to it and ending it."""

import json
import math
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from pyswip_bridge.bridge import children
from pyswip_bridge.files import PACKAGE
from pyswip_bridge.language import _
from pyswip_bridge.student.submission import MAX_MEMORY, Ended, Submission, Verdict

Message = dict[str, Any]
More = Callable[[Any], Any]  # answers a question that the child asks while it works on a request

_SCRIPT = """import sys; library = sys.path[:]; sys.path += sys.argv[1:]; del sys.argv[1:]
from pyswip_bridge.student.python.serve import serve; serve(library)"""
_NEEDED_TO_START = ["SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME"]
_MAX_REPLY = 2**26
_GRACE = 2  # seconds in which a search that has been interrupted can still report


class Transport(Protocol):
    """Carries requests to a Child (see child.py), wherever that runs."""

    folder: str  # for the program's files, and whatever it writes

    def allow(self, seconds: float) -> None:
        """Set the clock for all that follows."""

    def ask(self, request: Message, more: More | None = None) -> Message:
        """The child's reply. Raises Ended if there will be none."""

    def close(self) -> None:
        """Any thread may call this, at any time."""


class PythonProcess:
    """The Transport to a child process."""

    def __init__(self, is_own: bool) -> None:
        """The user's own program is not confined, and can import whatever is installed."""
        self._is_own = is_own
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.folder = self._scratch.name
        bare = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
        bare |= dict.fromkeys(["TMPDIR", "TEMP"], self.folder)
        self._process = subprocess.Popen(
            [sys.executable, "-B", "-s", "-S", "-P", "-c", _SCRIPT, str(PACKAGE.parent), *sys.path]
            if not is_own
            else [sys.executable, "-B", "-c", _SCRIPT, str(PACKAGE.parent)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=None if is_own else self.folder,
            # A fixed order of sets gives the same mark each time.
            env=(os.environ if is_own else bare) | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
            start_new_session=True,
        )
        self._is_late = self._has_settings = False
        self._timer: threading.Timer | None = None

    def allow(self, seconds: float) -> None:
        self._seconds = seconds
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(min(seconds, 10**6) + _GRACE * self._is_own, self._kill)
        self._timer.daemon = True
        self._timer.start()

    def ask(self, request: Message, more: More | None = None) -> Message:
        if not self._has_settings:
            self._has_settings = True
            seconds = 2 * math.ceil(min(self._seconds, 10**6)) + 30
            self._exchange({"is_own": self._is_own, "memory": MAX_MEMORY, "seconds": seconds})
        reply = self._exchange(request)
        while more and "more" in reply:
            reply = self._exchange(more(reply["more"]))
        if reply.get("limit") == "output":
            raise Submission.flooded()
        if "limit" in reply:
            raise Ended(
                Verdict.LIMIT, _("it needed more than {size} GB of memory", size=MAX_MEMORY >> 30)
            )
        return reply

    def _exchange(self, message: Any) -> Message:
        assert self._process.stdin
        assert self._process.stdout
        try:
            self._process.stdin.write(json.dumps(message, default=float).encode() + b"\n")
            self._process.stdin.flush()
            line = self._process.stdout.readline(_MAX_REPLY)
            if len(line) == _MAX_REPLY:
                raise Ended(
                    Verdict.LIMIT, _("its answers take more than {size} MB", size=_MAX_REPLY >> 20)
                )
            return dict(json.loads(line))
        except (OSError, ValueError, TypeError):
            if self._is_late:
                late = _("it ran for more than {seconds:g} s", seconds=self._seconds)
                raise Ended(Verdict.LIMIT, late) from None
            raise Submission.crashed() from None

    def _kill(self) -> None:
        self._is_late = True
        children.kill(self._process)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._kill()
        with suppress(OSError), self._process:  # closes the pipes and waits
            pass
        self._scratch.cleanup()
