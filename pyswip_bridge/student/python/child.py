"""Runs a Python program, one request at a time. It knows nothing of how the requests arrive."""

import builtins
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from traceback import walk_tb
from typing import Any, Protocol

from pyswip_bridge.language import set_language
from pyswip_bridge.student.disturbance import Disturbance
from pyswip_bridge.student.python.limits import clock, end_hopeless_waits, line_limit
from pyswip_bridge.student.python.misfits import SpiedRun
from pyswip_bridge.student.python.module import Module
from pyswip_bridge.student.python.own_runs import OwnRuns
from pyswip_bridge.student.python.rules import (
    Estimates,
    Moves,
    Run,
    Stop,
    frozen,
    innermost_line,
)
from pyswip_bridge.student.python.values import plain, unpacked
from pyswip_bridge.student.submission import Ending, located

Message = dict[str, Any]
_Attempt = tuple[list[Any], Ending, BaseException | None]  # its answers, its ending, its error
_DEFAULT = object()
_INFERENCES_IN_A_LINE = 4  # about as many as Prolog needs for what a line of Python does
_LONGEST_MESSAGE = 500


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
        vars(builtins).update(exit=sys.exit, quit=sys.exit)  # a confined Python starts without them
        end_hopeless_waits()
        self._parent.confine()
        if request["is_model"] and not request["is_own"]:
            lend_problem()
        sys.path.insert(0, request["folder"])
        self._file, self._text, self._folder = request["file"], request["text"], request["folder"]
        self._seconds_for_a_run = request["seconds"]
        try:
            self._module = Module(self._file, self._text, request["others"], request["seconds"])
        except MemoryError:
            raise
        except BaseException as error:
            return {"error": self._described(error)}
        return {"routines": self._module.routines(), "has_loose_loop": self._module.has_loose_loop}

    def run_in_place(self, request: Message) -> Message:
        def describe(error: BaseException) -> str:
            line, message, file = self._described(error)
            return located(message, line, file)

        own = self._own_runs = OwnRuns(self._file, self._text, request["seconds"], describe)
        self._module.learn(own.roles, own.walks_back)
        return {
            "runs": own.runs,
            "routines": self._module.routines(),
            "obstacle": own.obstacle,
            "crashes_of_unused": own.crashes_of_unused,
        }

    def further_run(self, request: Message) -> Message:
        change = Disturbance(*request["disturbance"])
        return {"run": self._own_runs.further_run(request["number"], change)}

    def run(self, request: Message) -> Message:
        more = self._parent.more if request["has_more"] else None
        run = Run(request | {"file": self._file, "folder": self._folder}, more)
        outputs, end, error = self._search(run, request)
        return {
            "outputs": outputs,
            "end": end,
            "error": error and self._described(error),
            "undefined": getattr(error, "name", None) if end is Ending.UNDEFINED else None,
            "printed": self._output.take(),
            "expanded": run.expanded,
            "asked": [*run.asked],
            "events": run.events,
        }

    def misfits(self, request: Message) -> Message:
        """The functions that look inside our nodes, and what would run if the first were h."""
        run = SpiedRun(request | {"file": self._file, "folder": self._folder}, None)
        _outputs, _end, error = self._search(run, request)
        self._output.take()
        helpers, searches = run.misfits(self._module.has_function, error)
        roles = self._module.roles | dict.fromkeys([*request["heuristics"], *helpers[:1]], "h")
        mended = self._module.what_runs(request["name"], roles)
        return {"helpers": helpers, "searches": searches, "running": mended["running"]}

    def left_behind(self, request: Message) -> Message:
        """The search's answers, and what its arguments and variables hold afterwards."""
        run = Run(request | {"file": self._file, "folder": self._folder}, None)
        with self._call_on(run, request) as (call, arguments):
            outputs, _end, _error = self._attempt(call, request)
            values = [*outputs, *map(plain, [*arguments, *self._module.variables()])]
        self._output.take()
        return {"values": values}

    def _search(self, run: Run, request: Message) -> _Attempt:
        with self._call_on(run, request) as (call, _arguments):
            return self._attempt(call, request)

    @contextmanager
    def _call_on(self, run: Run, request: Message) -> Iterator[tuple[Callable[[], Any], list[Any]]]:
        """The call of the search and its arguments, while our graph stands in for its own."""
        given = _given(run, request)
        roles = self._module.roles | dict.fromkeys(request["heuristics"], "h")
        roles.pop(request["name"], None)
        ours = {name: given[role]() for name, role in roles.items() if role != "data"}
        values = [given[role]() for role in request["roles"]]
        with self._module.fresh(ours):
            self._output.take()
            call = partial(self._module.call, request["name"], values, _DEFAULT, given["moves"]())
            yield call, values

    def apply(self, request: Message) -> Message:
        with self._module.fresh({}):
            self._output.take()
            function = self._module.global_named(request["name"])
            attempts = [
                self._attempt(partial(function, *map(unpacked, row)), request)
                for row in request["rows"]
            ]
        found = [
            [answers, end, error and self._described(error)] for answers, end, error in attempts
        ]
        return {"found": found, "printed": self._output.take()}

    def model(self, request: Message) -> Message:
        """One step in reading and walking the program's model; see model_walk.py."""
        try:
            if request["step"] == "read":
                self._model = self._model_of(self._described)
                return self._model.read(
                    self._module.names,
                    self._text,
                    self._seconds_for_a_run,
                    request["expects_costs"],
                )
            numbers = range(request["first"], request["stop"])
            is_walk = request["step"] == "expand"
            return self._model.expand(numbers) if is_walk else self._model.estimate(numbers)
        except Exception as error:
            return {"error": self._described(error)}
        finally:
            self._output.take()

    def _attempt(self, call: Callable[[], Any], request: Message) -> _Attempt:
        lines = request["bounds"]["inference_limit"] // _INFERENCES_IN_A_LINE
        try:
            with (
                line_limit(lines, self._file, self._folder),
                clock(request["seconds"]),
            ):
                result = call()
                results = result if isinstance(result, Iterator) else [result]
                # Each is copied as it comes, since a generator may go on to change its list.
                return (
                    [*map(plain, islice(results, request["bounds"]["answers"]))],
                    Ending.DONE,
                    None,
                )
        except Stop as stop:
            return [], stop.args[0], None
        except SystemExit:  # it prints its path and exits
            return [], Ending.DONE, None
        except RecursionError:
            return [], Ending.ENDLESS, None
        except MemoryError:
            raise
        except BaseException as error:
            name = error.name if isinstance(error, NameError) else None
            is_undefined = name is not None and self._module.is_undefined(name)
            return [], Ending.UNDEFINED if is_undefined else Ending.ERROR, error

    def _described(self, error: BaseException) -> list[Any]:
        """Its line, its message, and its file unless that is the main one."""
        stack = reversed([*walk_tb(error.__traceback__)])
        line, file = innermost_line(stack, self._file, self._folder)
        message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        message = message.replace(self._folder + os.sep, "")[:_LONGEST_MESSAGE]
        return [line or getattr(error, "lineno", None), message, file]


def _given(run: Run, request: Message) -> dict[str, Callable[[], Any]]:
    """For each role of an argument, a function that makes its value."""
    moves = Moves(run, request["shape"])
    return {
        "default": lambda: _DEFAULT,
        "start": lambda: run.start,
        "goal": lambda: run.target,
        "is_goal": lambda: run.is_goal,
        "moves": lambda: moves,
        "h": lambda: Estimates(run),
        "path": lambda: [run.start, *frozen(request["before"])],
        "depth": lambda: request["max_depth"],
        "empty": list,
        "empty set": set,
        "zero": int,
    }
