"""A program's engines, in this process.

Requests run on the main engine, a nested one on top of the query that is open. A second open
query needs another engine, and handover.pl then carries the program's state between the two.
"""

from __future__ import annotations

from pyswip_bridge.bridge.engine import Engine, request_for
from pyswip_bridge.bridge.swipl import Channel

TYPE_CHECKING = False  # a helper process has no time to import typing
if TYPE_CHECKING:
    from pyswip_bridge.bridge.engine import Step

_TRUE = b"[1,0]"


class Embedded:
    """Each of the three steps takes a lazy query's number and a request, and gives the reply."""

    is_embedded = True

    def __init__(self) -> None:
        self._main = self._latest = Engine()
        self._spare: list[Engine] = []
        self._queries: dict[int, Engine] = {}

    def call(self, _: int, request: bytes) -> bytes:
        engine = self._latest
        if not engine.is_running:
            engine = self._main
            if engine.has_query and engine.run(Channel.call, request_for(b"may_stack")) != _TRUE:
                engine = self._idle_engine()
        if engine is not self._latest:
            self._turn_to(engine)
        return engine.run(Channel.call, request)

    def next(self, query: int, request: bytes) -> bytes:
        if request:
            engine = self._queries[query] = self._idle_engine()
            engine.has_query = True
        return self._resume(self._queries[query], Channel.next, request)

    def close(self, query: int, _: bytes = b"") -> bytes:
        engine = self._queries.get(query)
        if engine and not engine.is_running:
            self._resume(engine, Channel.close, b"")
            engine.has_query = False
            del self._queries[query]
        return b""

    def end(self, is_idle: bool) -> None:
        if is_idle:
            for query in list(self._queries):
                self.close(query)
            for engine in [self._main, *self._spare]:
                engine.destroy()

    def _idle_engine(self) -> Engine:
        for engine in [self._main, *self._spare]:
            if not (engine.has_query or engine.is_running):
                return engine
        self._spare.append(Engine())
        return self._spare[-1]

    def _resume(self, engine: Engine, step: Step, request: bytes) -> bytes:
        if engine is (caller := self._latest):
            return engine.run(step, request)
        try:
            self._turn_to(engine)
            return engine.run(step, request)
        finally:
            if caller.is_running:  # it goes on as soon as we return
                self._turn_to(caller)

    def _turn_to(self, engine: Engine) -> None:
        parcel = id(self)
        self._latest.run(Channel.call, request_for(b"hand_over(%d)" % parcel))
        engine.run(Channel.call, request_for(b"take_over(%d)" % parcel))
        self._latest = engine
