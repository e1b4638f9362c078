"""One Prolog engine: it runs a request, and serves Prolog's calls back to Python meanwhile.

Every open query has an engine to itself, which is why queries can nest, interleave and move
between threads.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Generator
from ctypes import byref, c_void_p
from operator import attrgetter
from pathlib import Path

from pyswip_bridge.bridge import callbacks, swipl, wire
from pyswip_bridge.bridge.terms import String, Term, quoted
from pyswip_bridge.errors import PrologTimeoutError

NEVER = float("inf")
POLL_SECONDS = 0.02


class Engine:
    def __init__(self) -> None:
        self._handle = swipl.create_engine()
        self.listener = _listening(self)
        _alive.add(self)
        self._previous = c_void_p()
        self._previous_place = byref(self._previous)
        self.id = 0
        self.deadline = NEVER
        self.stopped_by: BaseException | None = None  # why the query must end now
        self.raised: BaseException | None = None  # by a registered function; Prolog may catch it
        self.consults = -1  # how many of its program's consults it has heard of
        _, self.id = wire.decode(self.run(self._prepare, wire.encode("prepare")))

    def _prepare(self, request: bytes) -> str:
        self.channel = swipl.Channel("pyswip_bridge", "serve")
        return self.channel.call(request)

    def run(
        self, step: Callable[[bytes], str], request: bytes = b"", timeout: float | None = None
    ) -> str:
        """Take one of the channel's steps, with this engine current on the calling thread."""
        state = _thread.__dict__
        outer = state.get("engine")
        self.deadline = NEVER if timeout is None else time.monotonic() + timeout
        if outer and outer.deadline < self.deadline:
            self.deadline = outer.deadline
        try:
            swipl.set_engine(self._handle, self._previous_place)
            state["engine"] = _busy[self.id] = self
            if not _wake.is_set():
                _wake.set()
            reply = step(request)
        except BaseException as error:  # Ctrl-C landed between two of the C calls
            self.stopped_by = self.stopped_by or error
            if self.id:
                self.channel.close()
        finally:
            state["engine"] = outer
            swipl.set_engine(self._previous, None)
            _busy.pop(self.id, None)
        if self.stopped_by:
            reason, self.stopped_by = self.stopped_by, None
            raise reason
        return reply

    def destroy(self) -> None:
        self.run(self.channel.call, wire.encode("retire"))
        swipl.destroy_engine(self._handle)
        del self.listener
        _alive.remove(self)


def _serve(term: int, text: swipl.Text, engine: Engine | None = None) -> bool:
    """Answer one call from Prolog. Failing tells Prolog to abandon the whole query."""
    name, *arguments = wire.decode(text.get(term))[0]
    if name == "poll":
        if engine and engine.stopped_by:
            return False
        if engine and time.monotonic() > engine.deadline:
            raise PrologTimeoutError()
        return text.unify(term + 1, _NOTHING)
    try:
        reply = wire.encode(callbacks.SERVICES[name](*arguments), "returned-")
    except Exception as error:
        if engine:
            engine.raised = error
        details = Term("python_error", type(error).__name__, String(error))
        reply = wire.encode(Term("error", details, id(error)), "raised-")
    return text.unify(term + 1, reply)


def _listening(engine: Engine) -> Callable[[int], bool]:
    """_serve, safe from Ctrl-C.

    Python runs a pending signal handler on entering a function, before any `try`, and ctypes
    would swallow the KeyboardInterrupt. A generator resumes inside its `try`.
    """

    def listen() -> Generator[bool, int, None]:
        while True:
            try:
                term = yield False
                while True:
                    term = yield _serve(term, text, engine)
            except GeneratorExit:
                return
            except BaseException as error:
                engine.stopped_by = engine.stopped_by or error

    text = swipl.Text()
    listener = listen()
    next(listener)
    return listener.send


class _NoEngine:
    """Stands in on a thread that Prolog itself started."""

    @staticmethod
    def listener(term: int) -> bool:
        return _serve(term, swipl.Text())


class _Thread(threading.local):
    """Calling it calls the thread's engine's listener, with no Python frame on the way."""

    engine = _NoEngine
    __call__ = property(attrgetter("engine.listener"))


def _watch() -> None:
    """Make long queries call back now and then, so that signals and time limits are noticed."""
    engine = None
    while _wake.wait():
        time.sleep(POLL_SECONDS)
        _wake.clear()
        if _busy:
            engine = engine or Engine()
            engine.run(engine.channel.call, wire.encode(list(_busy), "interrupt-"))


def _start_watching() -> None:
    global _wake
    _wake = threading.Event()
    _busy.clear()
    threading.Thread(target=_watch, name="pyswip-bridge watcher", daemon=True).start()


def _boot() -> None:
    """Load the bridge's Prolog half. It goes as text, which no locale or path can upset."""
    swipl.run_goal(b"set_module(pyswip_bridge:base(system))")
    for name in ["wire", "python", "errors", "loader", "restore", "reports", "serve"]:
        text = (Path(__file__).parent / f"{name}.pl").read_text(encoding="utf-8")
        swipl.run_goal(
            f"""open_string({quoted(text)}, Stream),
            load_files(pyswip_bridge:'bridge/{name}', [stream(Stream), optimise(true)]),
            close(Stream)""".encode()
        )


_NOTHING = wire.encode([], "returned-")
_thread = _Thread()
_alive: set[Engine] = set()  # or collecting a dropped query would close its engine's listener
_busy: dict[int, Engine] = {}
_wake: threading.Event
swipl.define("pyswip_bridge", "exchange", _thread)
_boot()
_start_watching()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_start_watching)
