"""A browser has no processes, so there the child is a second Python in the same worker."""

import json
import tempfile
import time
from typing import Any

import lab_worker

from pyswip_bridge.student.python.process import GRACE, Message, More, late, within_limits
from pyswip_bridge.student.submission import Submission


class PythonInBrowser:
    """The Transport to that Python, which lab/worker/python.js makes."""

    def __init__(self, is_own: bool) -> None:
        self._is_own = is_own
        self.folder = tempfile.mkdtemp()
        self._child = lab_worker.take_python(self.folder, is_own)

    def seconds_used(self) -> float:
        return time.monotonic()  # a browser has no other clock

    def allow(self, seconds: float) -> None:
        self._seconds = seconds
        self._child.allow(seconds + GRACE if self._is_own else seconds)

    def ask(self, request: Message, more: More | None = None) -> Message:
        raised: list[BaseException] = []

        def answer(question: str) -> str | None:
            """None ends the child, as the closing of its pipe would."""
            try:
                return _text(more(json.loads(question))) if more else None
            except BaseException as error:
                raised.append(error)
                return None

        reply = json.loads(self._child.ask(_text(request), answer))
        if raised:
            raise raised[0]
        if reply is None:
            raise Submission.crashed()
        if reply.get("limit") == "time":
            raise late(self._seconds)
        return within_limits(reply)

    def close(self) -> None:
        """It is freed with the worker."""


def _text(message: Any) -> str:
    return json.dumps(message, default=float)
