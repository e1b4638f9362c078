"""Takes a program's requests to its Prolog, one at a time, and turns replies into values."""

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

from pyswip_bridge.bridge import failures, hosts, wire
from pyswip_bridge.bridge.callbacks import NOT_FROM_THREADS, Console, current
from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import PrologError, PrologTimeoutError
from pyswip_bridge.language import _, later, translated

_HALTING_SECONDS = 10
_FORKED = later("This Program cannot be used after a fork; make a new one in the child process")


class Connection:
    def __init__(self, host: hosts.Host, console: Console) -> None:
        self._host, self._console = host, console
        self._lock = threading.RLock()
        self._numbers = itertools.count()
        self._depth = 0  # how many requests are running, one on top of another
        self._finished: list[int] = []  # queries that wait to be closed
        self._refusal: str | None = None  # why it takes no more requests
        _connections.add(self)

    def first(self, request: bytes, timeout: float | None = None) -> list[Any]:
        """The first reply; empty if the request fails."""
        return _decoded(self._step(self._host.call, 0, request, timeout))

    def each(self, request: bytes, timeout: float | None) -> Generator[list[Any], None, None]:
        query = next(self._numbers)
        try:
            started = time.monotonic()
            while reply := _decoded(self._step(self._host.next, query, request, timeout)):
                if timeout is not None and (timeout := timeout + started - time.monotonic()) < 0:
                    raise PrologTimeoutError()
                yield reply
                started, request = time.monotonic(), b""
        finally:  # the garbage collector may get here in the midst of another request
            self._finished.append(query)
            if not (self._depth or self._refusal or sys.is_finalizing()):
                self._step(lambda *_: b"", query, b"", None)  # any step closes them first

    def end(self, halting: bytes) -> None:
        """Send a last request, if the program is idle, and let go of its Prolog."""
        is_idle = not self._depth
        try:
            if is_idle:
                with suppress(PrologError):
                    self.first(halting, _HALTING_SECONDS)
        finally:
            refusal, self._refusal = self._refusal, later("This Program is closed")
            if not refusal:
                self._host.end(is_idle)

    def _step(
        self, step: Callable[[int, bytes], bytes], query: int, text: bytes, timeout: float | None
    ) -> bytes:
        outer = current.console, current.deadline
        deadline = outer[1] if timeout is None else min(outer[1], time.monotonic() + timeout)
        depth = None
        try:
            if not self._lock.acquire(False):
                self._wait_for_turn(deadline)
            depth, self._depth = self._depth, self._depth + 1
            current.console, current.deadline = self._console, deadline
            if self._refusal:
                raise PrologError(translated(self._refusal))
            if self._finished:
                self._close_finished()
            return step(query, text)
        finally:
            current.console, current.deadline = outer
            if depth is not None:
                self._depth = depth
            try:  # noqa: SIM105 (Ctrl-C could land inside `suppress`)
                self._lock.release()
            except RuntimeError:  # our turn never came
                pass

    def _wait_for_turn(self, deadline: float) -> None:
        if self._host.is_embedded and hosts.is_prolog_thread():  # the holder may wait for us
            raise PrologError(translated(NOT_FROM_THREADS))
        patience = -1 if deadline == math.inf else max(0, deadline - time.monotonic())
        if not self._lock.acquire(timeout=patience):
            raise PrologTimeoutError()

    def _close_finished(self) -> None:
        """Each stays on the list until it is closed, in case of Ctrl-C."""
        while self._finished:
            self._host.close(query := self._finished[0])
            with suppress(ValueError):  # its clean-up may have come here too
                self._finished.remove(query)

    def _after_fork(self) -> None:
        self._lock = threading.RLock()
        if self._depth or not (self._host.is_embedded and hosts.is_embedded_sound):
            self._refusal = _FORKED


def _decoded(text: bytes) -> list[Any]:
    if not text:
        raise PrologError(_("The query was aborted"), "abort")
    reply = wire.decode(text)
    if reply and reply[0] == "error":
        raised, current.raised = current.raised, None
        match reply[1]:
            case Term("error", (_, key)) if raised and key == id(raised):
                raise raised
        raise failures.query_error(*reply[1:])
    return reply


def _after_fork() -> None:
    for connection in _connections:
        connection._after_fork()


_connections: weakref.WeakSet[Connection] = weakref.WeakSet()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
