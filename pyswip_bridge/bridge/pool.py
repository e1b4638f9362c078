"""A program's engines: lends one to each request, and turns replies into values or errors."""

import sys
import time
from collections.abc import Generator
from typing import TYPE_CHECKING, Any

from pyswip_bridge.bridge import failures, wire
from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import PrologError, PrologTimeoutError

if TYPE_CHECKING:
    from pyswip_bridge.bridge.engine import Engine

_SPARE_ENGINES = 4


class Pool:
    def __init__(self, module: str, stack_limit: int) -> None:
        self.module = module
        self.consults = 0  # each engine has tables of its own, which a consult makes stale
        self._stack_limit = stack_limit
        self._idle: list[Engine] = []

    def first(self, request: bytes, timeout: float | None = None) -> list[Any]:
        """The first reply; empty if the request fails."""
        engine = self._take()
        try:
            return self._decoded(engine.run(engine.channel.call, request, timeout), engine)
        finally:
            self._release(engine)

    def each(self, request: bytes, timeout: float | None) -> Generator[list[Any], None, None]:
        engine = self._take()
        try:
            started = time.monotonic()
            text = engine.run(engine.channel.open, request, timeout)
            while reply := self._decoded(text, engine):
                if timeout is not None and (timeout := timeout + started - time.monotonic()) < 0:
                    raise PrologTimeoutError()
                yield reply
                started = time.monotonic()
                text = engine.run(engine.channel.next, b"", timeout)
        finally:
            if not sys.is_finalizing():
                engine.run(engine.channel.close)
                self._release(engine)

    def destroy(self) -> None:
        while self._idle:
            self._idle.pop().destroy()

    def _decoded(self, text: str, engine: "Engine") -> list[Any]:
        if not text:
            raise PrologError("The query was aborted", "abort")
        reply = wire.decode(text)
        if reply and reply[0] == "error":
            match reply[1]:
                case Term("error", (_, key)) if engine.raised and key == id(engine.raised):
                    raise engine.raised
            raise failures.query_error(reply[1], reply[2], self._known_predicates)
        return reply

    def _known_predicates(self) -> list[Any]:
        return self.first(wire.encode(self.module, "known-"))[1:]

    def _take(self) -> "Engine":
        try:
            engine = self._idle.pop()
        except IndexError:
            from pyswip_bridge.bridge.engine import Engine  # starts SWI-Prolog on first use

            engine = Engine()
        if engine.consults != self.consults:
            request = wire.encode([self.module, self._stack_limit], "adopt-")
            self._decoded(engine.run(engine.channel.call, request), engine)
            engine.consults = self.consults
        return engine

    def _release(self, engine: "Engine") -> None:
        engine.raised = None
        if len(self._idle) >= _SPARE_ENGINES:
            engine.destroy()
        else:
            self._idle.append(engine)
