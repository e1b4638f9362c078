"""Runs a Python program, one request at a time. It knows nothing of how the requests arrive."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from itertools import islice
from traceback import walk_tb
from typing import Any, Protocol

from pyswip_bridge.language import set_language
from pyswip_bridge.search import alarm
from pyswip_bridge.student.python.module import Module
from pyswip_bridge.student.python.rules import (
    Estimates,
    Moves,
    Places,
    Run,
    Stop,
    frozen,
    innermost_line,
)
from pyswip_bridge.student.python.values import plain, unpacked

Message = dict[str, Any]
_DEFAULT = object()
_INFERENCES_IN_A_LINE = 4


class _Output(io.StringIO):
    def __init__(self, most: int, flooded: Callable[[], None] | None) -> None:
        super().__init__()
        self._most, self._flooded = most, flooded

    def write(self, text: str) -> int:
        if self.tell() + len(text) <= self._most:
            return super().write(text)
        if self._flooded:
            self._flooded()
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Scripts for Windows often ask for UTF-8."""

    def take(self) -> str:
        text = self.getvalue()
        self.seek(0)
        self.truncate()
        return text


class Parent(Protocol):
    """Whoever sends the requests."""

    def more(self, question: Any) -> Any:
        """The answer to a question that comes up in the middle of a request."""

    def flooded(self) -> None:
        """Ends the program, which has printed too much. It does not return."""

    def confine(self) -> None:
        """Sets the limits. For a submission, nothing of this package can be imported afterwards."""


class Child:
    def __init__(self, parent: Parent) -> None:
        self._parent = parent

    def answer(self, request: Message) -> Message:
        reply: Message = getattr(self, request["do"])(request)
        return reply

    def load(self, request: Message) -> Message:
        set_language(request["language"])
        flooded = None if request["is_own"] else self._parent.flooded
        self._output = sys.stdout = sys.stderr = _Output(request["output"], flooded)
        if request["is_model"]:  # it cannot be imported afterwards
            from pyswip_bridge.student.python.model import lend_problem
            from pyswip_bridge.student.python.model_walk import ModelWalk

            self._model_of = ModelWalk
        self._parent.confine()
        if request["is_model"] and not request["is_own"]:
            lend_problem()
        sys.path.insert(0, request["folder"])
        self._file, self._text, self._folder = request["file"], request["text"], request["folder"]
        try:
            self._module = Module(request["file"], request["text"])
        except MemoryError:
            raise
        except BaseException as error:
            return {"error": self._described(error)}
        return {"routines": self._module.routines(), "globals": [*self._module.roles.values()]}

    def run(self, request: Message) -> Message:
        more = self._parent.more if request["has_more"] else None
        run = Run(request | {"file": self._file, "folder": self._folder}, more)
        given = _given(run, request)

        def call() -> Any:
            self._module.refresh()
            self._output.take()
            for name, role in self._module.roles.items():
                if role != "data":
                    self._module.replace(name, given[role]())
            values = [given[role]() for role in request["roles"]]
            return self._module.call(request["name"], values, _DEFAULT)

        outputs, end, error = self._attempt(call, request)
        seen = {"expanded": run.expanded, "asked": [*run.asked], "events": run.events}
        return seen | {
            "outputs": outputs,
            "end": end,
            "error": error,
            "printed": self._output.take(),
        }

    def apply(self, request: Message) -> Message:
        self._module.refresh()
        self._output.take()
        function = self._module.names[request["name"]]
        found = [
            self._attempt(partial(function, *map(unpacked, row)), request)
            for row in request["rows"]
        ]
        return {"found": found, "printed": self._output.take()}

    def model(self, request: Message) -> Message:
        """One step in reading and walking the program's model; see model_walk.py."""
        try:
            if request["step"] == "read":
                self._model = self._model_of(self._described)
                return self._model.read(self._module.names, self._text)
            numbers = range(request["first"], request["stop"])
            is_walk = request["step"] == "expand"
            return self._model.expand(numbers) if is_walk else self._model.estimate(numbers)
        except Exception as error:
            return {"error": self._described(error)}
        finally:
            self._output.take()

    def _attempt(self, call: Callable[[], Any], request: Message) -> tuple[list[Any], str, Any]:
        """Its answers, how it ended, and any error."""
        try:
            with (
                _inference_limit(
                    request["bounds"]["inference_limit"] // _INFERENCES_IN_A_LINE, self._file
                ),
                _clock(request["seconds"]),
            ):
                result = call()
                results = result if isinstance(result, Iterator) else [result]
                # Each is copied as it comes, since a generator may go on to change its list.
                return [*map(plain, islice(results, request["bounds"]["answers"]))], "done", None
        except Stop as stop:
            return [], str(stop), None
        except RecursionError:
            return [], "endless", None
        except MemoryError:
            raise
        except BaseException as error:
            return [], "error", self._described(error)

    def _described(self, error: BaseException) -> list[Any]:
        """Its line, its message, and its file unless that is the main one."""
        stack = reversed([*walk_tb(error.__traceback__)])
        line, file = innermost_line(stack, self._file, self._folder)
        message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"[:500]
        return [line or getattr(error, "lineno", None), message, file]


def _given(run: Run, request: Message) -> dict[str, Callable[[], Any]]:
    """What makes each filler."""
    moves = Moves(run, request["shape"])
    return {
        "default": lambda: _DEFAULT,
        "start": lambda: run.start,
        "goal": lambda: run.target,
        "is_goal": lambda: run.is_goal,
        "moves": lambda: moves,
        "h": lambda: Estimates(run),
        "places": lambda: Places(run),
        "path": lambda: [run.start, *frozen(request["before"])],
        "depth": lambda: request["max_depth"],
        "empty": list,
        "empty set": set,
        "zero": int,
    }


@contextmanager
def _inference_limit(lines: int, file: str) -> Iterator[None]:
    def count(frame: Any, *_: Any) -> Any:
        nonlocal lines
        lines -= 1
        if lines < 0:
            raise Stop("endless")
        return count if frame.f_code.co_filename == file else None

    sys.settrace(count if lines else None)
    try:
        yield
    finally:
        sys.settrace(None)


def _clock(seconds: float | None) -> AbstractContextManager[None]:
    def time_is_up() -> None:
        raise Stop("time")

    return nullcontext() if seconds is None else alarm.every(max(seconds, 0.01), time_is_up)
