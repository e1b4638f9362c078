"""The child's end of a PythonInBrowser. It has a Child answer each request."""

import json
import os
import signal
import sys
from typing import Any, NoReturn

from pyswip_bridge.files import PACKAGE
from pyswip_bridge.student.python.child import Child
from pyswip_bridge.student.python.confine import confine


class Server:
    """The Parent, as the second Python sees it. `link` is made by lab/worker/python.js."""

    def __init__(self, link: Any, is_own: bool) -> None:
        self._link, self._is_own = link, is_own
        self._child = Child(self)
        signal.signal(signal.SIGTERM, lambda *_: self._end("time"))

    def answer(self, request: str) -> str:
        try:
            return json.dumps(self._child.answer(json.loads(request)), default=repr)
        except MemoryError:
            self._end("memory")

    def more(self, question: Any) -> Any:
        if not (answer := self._link.more(json.dumps(question, default=repr))):
            os._exit(1)
        return json.loads(answer)

    def flooded(self) -> None:
        self._end("output")

    def confine(self) -> None:
        if not self._is_own:
            sys.path[:] = [each for each in sys.path if each not in ("", str(PACKAGE.parent))]
            confine(sys.path)

    def _end(self, limit: str) -> NoReturn:
        """No `except` in the program can catch this."""
        self._link.leave_reply(json.dumps({"limit": limit}))
        os._exit(1)
