"""One Prolog engine: it runs a request on any thread, and passes on Prolog's calls meanwhile."""

from __future__ import annotations

import os
import threading
from ctypes import c_void_p
from operator import attrgetter

from pyswip_bridge.bridge import swipl, watcher
from pyswip_bridge.bridge.cradle import new_engine
from pyswip_bridge.bridge.swipl import Channel

TYPE_CHECKING = False  # a helper process has no time to import typing
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    Step = Callable[[Channel, bytes], bytes]

POLL = b"poll"  # what Prolog asks when it has been nudged
_Slot = c_void_p * 1
_answer: Callable[[bytes], bytes]
_nudger: Engine | None = None


def boot(answer: Callable[[bytes], bytes]) -> bool:
    """Start Prolog and load the bridge's half of it. False if someone else had started it.

    `answer` serves Prolog's calls. By raising an exception it ends the query that called.
    """
    global _answer
    _answer = answer
    is_ours = swipl.start()
    swipl.define(b"pyswip_bridge", b"exchange", this_thread)
    swipl.call_system(b"use_module", os.path.join(os.path.dirname(__file__), "serve.pl").encode())
    return is_ours


def request_for(term: bytes) -> bytes:
    """As wire.encode, for a term that is text already."""
    return b"sent(%b,[],[])" % term


class _Level:
    """One level of an engine's stack of requests."""

    def __init__(self) -> None:
        self.channel = Channel()
        self.stopped_by: BaseException | None = None  # why its request must end now
        listener = self._listen()
        next(listener)
        self.listener = listener.send

    def _listen(self) -> Generator[bool, int, None]:
        """Answers Prolog's calls. False tells Prolog to abandon the query.

        Python runs a pending signal handler on entering a function, before any `try`, and ctypes
        would swallow the KeyboardInterrupt. A generator resumes inside its `try`.
        """
        while True:
            try:
                term = yield False
                while True:
                    call = self.channel.get(term)
                    must_stop = self.stopped_by and call == POLL
                    term = yield not must_stop and swipl.unify(term + 1, _answer(call))
            except GeneratorExit:
                return
            except BaseException as error:
                self.stopped_by = self.stopped_by or error


class Engine:
    def __init__(self) -> None:
        with watcher.no_fork:
            self._handle, previous = new_engine(), _Slot()
            try:
                swipl.set_engine(self._handle, previous)
                self._number = swipl.engine_number()
                self._base = _Level()
            finally:
                swipl.set_engine(previous[0], None)
        self.has_query = self.is_running = False

    def run(self, step: Step, request: bytes = b"") -> bytes:
        """Take one of a Channel's steps. A call goes on top of whatever is under way."""
        previous, level = _Slot(), self._base
        outer, was_running = this_thread.level, self.is_running
        try:
            watcher.busy[self] = self._nudge
            swipl.set_engine(self._handle, previous)
            if step is Channel.call and (was_running or self.has_query):
                level = _Level()
            this_thread.level, self.is_running = level, True
            try:
                watcher.wake()
                swipl.forget_folder()
                reply = step(level.channel, request)
            except BaseException as error:  # Ctrl-C landed between two of the C calls
                level.stopped_by = level.stopped_by or error
                level.channel.close()
            if level is not self._base:
                level.channel.discard()
        finally:
            this_thread.level, self.is_running = outer, was_running
            if not was_running:
                del watcher.busy[self]
            swipl.set_engine(previous[0], None)
        if level.stopped_by:
            reason, level.stopped_by = level.stopped_by, None
            raise reason
        return reply

    def destroy(self) -> None:
        with watcher.no_fork:
            swipl.destroy_engine(self._handle)

    def _nudge(self) -> None:
        global _nudger
        _nudger = _nudger or Engine()
        _nudger.run(Channel.call, request_for(b"nudge(%d)" % self._number))


class _PrologThread:
    """Stands in for a level, on a thread that Prolog itself started."""

    @staticmethod
    def listener(term: int) -> bool:
        this_thread.is_prologs = True
        try:
            return swipl.unify(term + 1, _answer(swipl.Reader().get(term)))
        except BaseException:
            return False


class _Thread(threading.local):
    """Calling it calls the listener of the thread's level, with no Python frame on the way."""

    level: _Level | type[_PrologThread] = _PrologThread
    is_prologs = False
    __call__ = property(attrgetter("level.listener"))


this_thread = _Thread()
