"""What Prolog may ask of Python: to print, read a file, word a fault, or call a function."""

import itertools
import math
import sys
import threading
import weakref
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from pyswip_bridge.bridge import failures, wire
from pyswip_bridge.bridge.terms import String, Term
from pyswip_bridge.deadline import Deadline
from pyswip_bridge.errors import PrologError, PrologTimeoutError
from pyswip_bridge.files import read_text
from pyswip_bridge.language import _, later, plural, translated
from pyswip_bridge.turbo.translate import is_turbo, translate

POLL = b"poll"  # what a running query asks at each heartbeat
NOT_FROM_THREADS = later(
    "A function that is called from a thread of Prolog's cannot query its Program"
)


class Console:
    """Where a program's source files come from, and where its output goes."""

    def read(self, path: str) -> str:
        text = read_text(path)
        return translate(text, path) if is_turbo(text) else text

    def write(self, stream: str, text: str) -> None:
        print(text, end="", file=getattr(sys, stream))


class Switch:
    """Any thread may turn it off, with a message, to stop the steps that depend on it."""

    why_off: str | None = None


class Step:
    """One call into Prolog that is under way. It must also stop if its `outer` step must."""

    __slots__ = ("console", "deadline", "outer", "switches")

    def __init__(
        self,
        console: Console,
        deadline: Deadline | None,
        switches: tuple[Switch | None, ...],
        outer: "Step | None",
    ) -> None:
        self.console = console
        self.deadline = deadline
        self.switches = switches
        self.outer = outer

    def seconds_left(self) -> float:
        deadlines = (step.deadline for step in self._outwards() if step.deadline)
        return min((deadline.seconds_left() for deadline in deadlines), default=math.inf)

    def is_late(self) -> bool:
        return self.seconds_left() < 0

    def reason_to_stop(self) -> PrologError | None:
        for step in self._outwards():
            for switch in step.switches:
                if switch and switch.why_off:
                    return PrologError(translated(switch.why_off))
        return PrologTimeoutError() if self.is_late() else None

    def _outwards(self) -> Iterator["Step"]:
        step: Step | None = self
        while step:
            yield step
            step = step.outer


class _Current(threading.local):
    """What each thread is doing in Prolog."""

    step = Step(Console(), None, (), None)  # the innermost one
    raised: Exception | None = None  # by a function; Prolog may catch it, or let it come back
    started_by: object = None  # the host, on a thread that Prolog itself has started


current = _Current()


def answer(call: bytes) -> bytes:
    """The answer to one of Prolog's calls. An exception from here ends the query that made it."""
    if call == POLL:
        if reason := current.step.reason_to_stop():
            raise reason
        return b""
    name, *arguments = wire.decode(call)[0]
    try:
        return b"returned(%b)" % wire.encode(_SERVICES[name](*arguments))
    except Exception as error:
        current.raised = error
        details = Term("python_error", type(error).__name__, String(error))
        return b"raised(%b)" % wire.encode(Term("error", details, id(error)))


class Function:
    """A Python function that Prolog can call, for as long as this object lives.

    Prolog calls it as call(Closure, Arguments, Result). A test has no result.
    """

    def __init__(self, function: Callable[..., Any], is_test: bool = False) -> None:
        self.function = function
        self.is_test = is_test
        self.closure = Term(":", "pyswip_bridge", Term("call_function", id(self)))
        _functions[id(self)] = self


_functions: weakref.WeakValueDictionary[int, Function] = weakref.WeakValueDictionary()
_iterators: dict[int, Iterator[Any]] = {}


def predicates(function: Callable[..., Any], arity: int | None) -> dict[int, Function]:
    """The function's predicates by arity: of n parameters, a test of n and a relation of n + 1."""
    import inspect  # slow to import

    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise _no_waiting(function)
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # some built-in functions do not say
        if not arity:
            message = _(
                "give the arity of {function}, counting its result", function=repr(function)
            )
            raise ValueError(message) from None
        return {arity: Function(function)}
    inputs = sum(
        each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
        for each in parameters
    )
    if arity not in (None, inputs, inputs + 1):
        raise ValueError(
            plural(
                "{function} takes {count} value, so it cannot have arity {arity}",
                "{function} takes {count} values, so it cannot have arity {arity}",
                inputs,
                function=repr(function),
                arity=arity,
            )
        )
    return {n: Function(function, n == inputs) for n in (inputs, inputs + 1) if arity in (None, n)}


def _no_waiting(function: Callable[..., Any]) -> TypeError:
    return TypeError(
        _(
            "{function} is asynchronous, and Prolog cannot wait for it; register a plain function",
            function=repr(function),
        )
    )


def _call(key: int, arguments: list[Any]) -> Any:
    """A list of none or one result, or a handle from which Prolog draws them one by one."""
    called = _functions[key]
    result = called.function(*arguments)
    if isinstance(result, Iterator):
        _iterators[id(result)] = result
        return Term("iterator", id(result))
    if isinstance(result, Awaitable):
        raise _no_waiting(called.function)
    if called.is_test:
        return ["true"] if result is None or result else []
    return [] if result is None else [result]


def _next(handle: int) -> list[Any]:
    return list(itertools.islice(_iterators[handle], 1))


def _close(handle: int) -> str:
    iterator = _iterators.pop(handle, None)
    if close := getattr(iterator, "close", None):
        close()
    return "done"


def _write(stream: str, text: String) -> str:
    current.step.console.write(stream, str(text))
    return "done"


def _read(path: str) -> String:
    return wire.source(current.step.console.read(path))


# By the name that python/2 in prolog/python.pl gives.
_SERVICES: dict[str, Callable[..., Any]] = {
    "call": _call,
    "next": _next,
    "close": _close,
    "write": _write,
    "read": _read,
    "words": lambda fault: String(failures.words(fault)),
}
