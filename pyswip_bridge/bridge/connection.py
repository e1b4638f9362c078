"""Takes a program's requests to its host, one at a time, and turns replies into values."""

import itertools
import math
import os
import sys
import threading
import time
import weakref
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any

from pyswip_bridge.bridge import failures, wire
from pyswip_bridge.bridge.callbacks import NOT_FROM_THREADS, Console, Step, Switch, current
from pyswip_bridge.bridge.hosts.host import Host
from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.deadline import Deadline
from pyswip_bridge.errors import PrologError, PrologTimeoutError
from pyswip_bridge.language import _, later, translated

_HALTING_SECONDS = 10  # for the program's own at_halt goals, which may never end
_SPARE_FRAMES = 40  # of Python's stack, in which a host can still finish or stop a step
_CLOSED = later("This Program is closed")
_FORKED = later("This Program cannot be used after a fork; make a new one in the child process")
_guest_numbers = itertools.count()


class Connection:
    """One program's line to its host. Time limits go by `clock`.

    A request is the text of a term for reply/2 in prolog/requests.pl. It travels inside a step,
    for step/2 in prolog/engines.pl, which says whose request it is and how to run it.
    """

    def __init__(
        self, host: Host, module: str, console: Console, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._host, self._module, self._console, self._clock = host, module, console, clock
        self._name = b"user" if module == "user" else b"%d" % next(_guest_numbers)
        self._lock = threading.RLock()
        self._query_numbers = itertools.count()
        self._depth = 0  # how many steps are running, one on top of another
        self._finished: list[int] = []  # queries that wait to be closed
        self._switch = Switch()
        self._must_halt = False
        _connections.add(self)

    def start(self, stack_limit: int) -> None:
        self._step(b"start(%b)" % self._name)
        self.first(b"prepare(%b)" % wire.encode(stack_limit))

    def first(self, request: bytes, timeout: float | None = None) -> list[Any]:
        """The first reply; empty if the request fails."""
        deadline = None if timeout is None else Deadline(timeout, self._clock)
        return _decoded(self._step(b"call(%b,%b)" % (self._name, request), deadline))

    def each(
        self, request: bytes, timeout: float | None, switch: Switch
    ) -> Generator[list[Any], None, None]:
        """Each reply in turn. The time between two of them does not count."""
        query = next(self._query_numbers)
        step = b"open(%b,%d,%b)" % (self._name, query, request)
        next_step = b"next(%b,%d)" % (self._name, query)
        try:
            while True:
                deadline = None if timeout is None else Deadline(timeout, self._clock)
                if not (reply := _decoded(self._step(step, deadline, switch))):
                    return
                if deadline and (timeout := deadline.seconds_left()) < 0:
                    raise PrologTimeoutError()
                yield reply
                step = next_step
        finally:  # the garbage collector may get here in the midst of another step
            self._finished.append(query)
            if not (self._depth or self._switch.why_off or sys.is_finalizing()):
                self._step(None)

    def close(self) -> None:
        """Halt the program. If a step is running, it is stopped, and its thread does the rest."""
        if not self._switch.why_off:
            self._must_halt, self._switch.why_off = True, _CLOSED
            if self._depth:
                self._host.kill()
            else:
                self._halt()

    def _step(
        self, text: bytes | None, deadline: Deadline | None = None, switch: Switch | None = None
    ) -> bytes:
        """Close the queries that are finished, then take the step, if there is one."""
        outer, depth = current.step, None
        step = Step(self._console, deadline, (self._switch, switch), outer)
        try:
            if not self._lock.acquire(False):
                self._wait_for_turn(step)
            depth, self._depth = self._depth, self._depth + 1
            current.step = step
            if self._switch.why_off:
                raise PrologError(translated(self._switch.why_off))
            if outer.outer:
                _need_frames(_SPARE_FRAMES)
            if self._finished:
                self._close_finished()
            return self._host.call(text) if text else b""
        finally:
            current.step = outer
            if depth is not None:
                self._depth = depth
            try:  # noqa: SIM105 (Ctrl-C could land inside `suppress`)
                self._lock.release()
            except RuntimeError:  # our turn never came
                pass
            if self._must_halt and depth == 0:
                self._halt()

    def _wait_for_turn(self, step: Step) -> None:
        if current.started_by is self._host:  # whoever has the turn may be waiting for this thread
            raise PrologError(translated(NOT_FROM_THREADS))
        seconds = step.seconds_left()
        if not self._lock.acquire(timeout=-1 if seconds == math.inf else max(0, seconds)):
            raise PrologTimeoutError()

    def _close_finished(self) -> None:
        """Each stays on the list until it is closed, in case of Ctrl-C."""
        while self._finished:
            query = self._finished[0]
            self._host.call(b"close(%b,%d)" % (self._name, query))
            with suppress(ValueError):  # its clean-up may have come here too
                self._finished.remove(query)

    def _halt(self) -> None:
        halting = b"call(%b,halt(%b))" % (self._name, self._module.encode())
        with self._lock:
            if not self._must_halt:
                return
            self._must_halt, outer = False, current.step
            try:
                current.step = Step(self._console, Deadline(_HALTING_SECONDS), (), None)
                for step in (b"close(%b,_)" % self._name, halting, b"end(%b)" % self._name):
                    with suppress(PrologError):
                        self._host.call(step)
            finally:
                current.step = outer
                self._host.close()

    def _after_fork(self) -> None:
        self._lock = threading.RLock()
        if self._depth or not self._host.is_usable():
            self._must_halt, self._switch.why_off = False, _FORKED


def _need_frames(count: int) -> None:
    """Functions and queries that call each other without end must fail here, not in a host."""
    if count:
        _need_frames(count - 1)


def _decoded(text: bytes) -> list[Any]:
    """The values of a reply. If it tells of an error, that is raised."""
    if not text:
        raise PrologError(_("The query was aborted"), "abort")
    reply = wire.decode(text)
    if reply and reply[0] == "error":
        raised, current.raised = current.raised, None
        match reply[1]:
            case Term("error", (_, key)) if raised and key == id(raised):
                raise raised  # a registered function's own exception has come back
        raise failures.query_error(*reply[1:])
    return reply


def _after_fork() -> None:
    for connection in _connections:
        connection._after_fork()


_connections: weakref.WeakSet[Connection] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
