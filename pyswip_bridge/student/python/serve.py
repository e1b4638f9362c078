"""The child's end of a PythonProcess. It reads lines of JSON, and has a Child answer each."""

import gc
import json
import os
import sys
from typing import Any

from pyswip_bridge.student.python.child import Child
from pyswip_bridge.student.python.confine import confine

# Python's usual 700 would have it look through a run's long record again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def serve(library: list[str], is_own: bool) -> None:
    """`library` lists the folders of the standard library."""
    del sys.argv[1:]  # they were for us, and the program may read them
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    parent = _Pipes(library, is_own)
    child = Child(parent)
    try:
        while request := parent.receive():
            parent.send(child.answer(request))
    except MemoryError:
        parent.send({"limit": "memory"})


class _Pipes:
    """The Parent, as a child process sees it."""

    def __init__(self, library: list[str], is_own: bool) -> None:
        self._library, self._is_own = library, is_own
        # The conversation moves off the standard streams, where a submission could join in.
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
        for stream in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)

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
        sys.dont_write_bytecode = True  # nothing is left beside the program's own files
        if not self._is_own:
            confine(self._library)
            sys.path[:] = self._library
