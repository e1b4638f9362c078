"""The child's end of a PythonProcess. It reads lines of JSON, and has a Child answer each."""

import json
import os
import sys
from typing import Any

from pyswip_bridge.student.memory import limit_memory
from pyswip_bridge.student.python.child import Child
from pyswip_bridge.student.python.confine import confine


def serve(library: list[str]) -> None:
    """`library` lists the folders of the standard library."""
    parent = _Pipes(library)
    child = Child(parent)
    try:
        while request := parent.receive():
            parent.send(child.answer(request))
    except MemoryError:
        parent.send({"limit": "memory"})


class _Pipes:
    """The Parent, as a child process sees it."""

    def __init__(self, library: list[str]) -> None:
        self._library = library
        # The conversation moves off the standard streams, where a submission could join in.
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
        for stream in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        self._settings = self.receive()
        self.send({})

    def receive(self) -> Any:
        """The next message, or None when the parent has gone."""
        line = self._requests.readline()
        return json.loads(line) if line else None

    def send(self, message: dict[str, Any]) -> None:
        print(json.dumps(message, default=repr), file=self._replies, flush=True)

    def more(self, question: Any) -> Any:
        self.send({"more": question})
        return self.receive()

    def flooded(self) -> None:
        self.send({"limit": "output"})
        os._exit(1)

    def confine(self) -> None:
        is_own, seconds = self._settings["is_own"], self._settings["seconds"]
        if not is_own:
            limit_memory(os.getpid(), self._settings["memory"])
        if sys.platform == "linux":
            import resource

            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))  # in case we are orphaned
        if not is_own:
            confine(self._library)
            sys.path[:] = self._library
