"""The host that runs Prolog in this process, through pyswip."""

import os
import threading
from collections.abc import Generator
from operator import attrgetter
from pathlib import Path

from pyswip_bridge.bridge import callbacks
from pyswip_bridge.bridge.hosts import engine_thread, through_pyswip


class Embedded:
    """There is one, which the first Program and every Guest share."""

    def __init__(self) -> None:
        self._lock = threading.RLock()  # held while Prolog starts, and across a fork
        self._has_started = self._is_user_free = False
        self._is_sound = True
        self._calls: set[_Listener] = set()  # those that are under way, on any thread

    def start(self) -> bool:
        """Start Prolog if need be. False if a fork, or Ctrl-C while it started, has spoilt it."""
        with self._lock:
            if self._is_sound and not self._has_started:
                self._is_sound = False
                self._is_user_free = through_pyswip.start()
                through_pyswip.define(b"exchange", _this_thread)
                _run(b"use_module", str(Path(__file__).with_suffix(".pl")).encode())
                self._serve = through_pyswip.predicate(b"serve", 2)
                self._has_started = self._is_sound = True
            return self._is_sound

    def take_user(self) -> bool:
        """Whether the caller gets the module `user`, as only the first one can."""
        with self._lock:
            is_free = self.start() and self._is_user_free
            self._is_user_free = False
            return is_free

    def call(self, step: bytes) -> bytes:
        outer = _this_thread.listener
        idle = _this_thread.idle_listeners  # to make one for each step would be slow
        listener = idle.pop() if idle else _Listener()
        try:
            _this_thread.listener = listener
            self._calls.add(listener)
            reply = through_pyswip.call(self._serve, step)
        finally:
            _this_thread.listener = outer
            self._calls.discard(listener)
        if listener.stopped_by:
            raise listener.stopped_by
        idle.append(listener)
        return reply

    def is_usable(self) -> bool:
        return self._is_sound

    def kill(self) -> None:
        """This Prolog cannot be killed; the next heartbeat stops the step."""

    def close(self) -> None:
        """This Prolog lasts as long as the process."""

    def _before_fork(self) -> None:
        """A thread that is inside Prolog may hold a lock, which the child would never get."""
        self._lock.acquire()
        if self._has_started and self._is_sound:
            _run(b"stop_heartbeat")

    def _after_fork_in_child(self) -> None:
        if self._calls:
            self._is_sound = False
        self._after_fork()

    def _after_fork(self) -> None:
        if self._has_started and self._is_sound:
            _run(b"start_heartbeat")
        self._lock.release()


def _run(name: bytes, *argument: bytes) -> None:
    """Call a predicate that embedded.pl can see, with one text or with no argument."""
    through_pyswip.call(through_pyswip.predicate(name, len(argument)), *argument)


class _Listener:
    """Answers the calls that Prolog makes during one step."""

    def __init__(self) -> None:
        self.stopped_by: BaseException | None = None
        answers = self._answers()
        next(answers)
        self.answer = answers.send

    def _answers(self) -> Generator[bool, int, None]:
        """Yields whether exchange/2 succeeds, for each term that it is sent.

        Python runs a pending signal handler on entering a function, before any `try`, and ctypes
        would swallow the KeyboardInterrupt. A generator resumes inside its `try`.
        """
        while True:
            try:
                term = yield False
                while True:
                    term = yield self._answer(term)
            except GeneratorExit:
                return
            except BaseException as error:
                self.stopped_by = self.stopped_by or error

    def _answer(self, term: int) -> bool:
        call = through_pyswip.text_of(term)
        if call == b"engine":  # see make_engine_hook/1 in embedded.pl
            engine_thread.run(lambda: _run(b"make_spare_engine"), through_pyswip.core.PL_VERSION)
            return True
        if self.stopped_by and call == callbacks.POLL:
            return False
        try:
            return through_pyswip.unify(term + 1, callbacks.answer(call))
        except GeneratorExit as error:  # a function's own, which must not end `_answers`
            self.stopped_by = self.stopped_by or error
            return False


class _PrologsOwnThread:
    """Stands in for a listener on a thread that Prolog itself has started."""

    @staticmethod
    def answer(term: int) -> bool:
        callbacks.current.started_by = prolog
        try:
            return through_pyswip.unify(term + 1, callbacks.answer(through_pyswip.text_of(term)))
        except BaseException:
            return False


class _Thread(threading.local):
    """This is exchange/2: calling it calls the listener of the thread that Prolog is on.

    A plain method could lose a Ctrl-C, for the reason that `_Listener._answers` gives.
    """

    listener: _Listener | type[_PrologsOwnThread] = _PrologsOwnThread
    __call__ = property(attrgetter("listener.answer"))

    def __init__(self) -> None:
        self.idle_listeners: list[_Listener] = []


_this_thread = _Thread()
prolog = Embedded()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=prolog._before_fork,
        after_in_parent=prolog._after_fork,
        after_in_child=prolog._after_fork_in_child,
    )
