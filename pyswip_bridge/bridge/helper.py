"""A helper process, seen from its parent. It takes the same steps as Embedded; see relay.py."""

import atexit
import itertools
import math
import os
import subprocess
import sys
import time
import weakref
from contextlib import suppress
from typing import Any

from pyswip_bridge.bridge import callbacks, children, watcher
from pyswip_bridge.bridge.link import Link
from pyswip_bridge.bridge.locate import locate
from pyswip_bridge.errors import PrologError, PrologTimeoutError
from pyswip_bridge.files import PACKAGE
from pyswip_bridge.language import _, later, translated

PATIENCE = 1.0  # seconds that a helper gets to stop, before it is killed
_SCRIPT = """import sys; sys.path.append(sys.argv[1])
from pyswip_bridge.bridge.relay import main; main([*map(int, sys.argv[2:])])"""
_CLOSED = later("This Program's Prolog was closed; make a new Program")
_KILLED = later("This Program's Prolog would not stop, and was killed; make a new Program")


class Helper:
    is_embedded = False

    def __init__(self) -> None:
        environment = os.environ | {"PYSWIP_BRIDGE_FOUND": "\n".join(locate())}
        (requests, to_helper), (from_helper, replies) = os.pipe(), os.pipe()
        lifeline, held = os.pipe()
        self._link, self._lifeline = Link(from_helper, to_helper), os.fdopen(held, "wb", 0)
        self._numbers = itertools.count()
        self._kill_at = math.inf
        self._folder = b""  # our working directory, when we last told the helper
        self._fate = ""  # why it is gone
        _helpers.add(self)
        try:
            self._process = _start([requests, replies, lifeline], environment)
        finally:
            for pipe in (requests, replies, lifeline):
                os.close(pipe)

    def call(self, query: int, request: bytes) -> bytes:
        return self._step(b"call", query, request)

    def next(self, query: int, request: bytes) -> bytes:
        return self._step(b"next", query, request)

    def close(self, query: int, request: bytes = b"") -> bytes:
        return b"" if self._fate else self._step(b"close", query, request)

    def end(self, is_idle: bool = True, fate: str = _CLOSED) -> None:
        """A request that is running finds its helper dead, and then clears up itself."""
        self._kill(fate)
        if is_idle:
            self._process.wait()
            self._link.close()
            self._lifeline.close()

    def _kill(self, fate: str) -> None:
        self._fate = self._fate or fate
        children.kill(self._process)

    def _step(self, kind: bytes, query: int, request: bytes) -> bytes:
        number, deadline = next(self._numbers), callbacks.current.deadline
        if not self._fate:
            try:
                self._allow_until(deadline)
                self._follow_folder()
                self._link.send(kind, number, b"%d %b" % (query, request))
                return self._reply(number, deadline)
            except EOFError:
                self.end(fate=_crashed(self._process.wait()))
            except BaseException:
                self._stop(number)
                raise
            finally:
                self._allow_until(math.inf)
        message = translated(self._fate)
        if time.monotonic() > deadline:
            raise PrologTimeoutError(_("Time limit exceeded. {fate}", fate=message))
        raise PrologError(message)

    def _follow_folder(self) -> None:
        with suppress(FileNotFoundError):  # it may have been deleted
            if (folder := os.getcwdb()) != self._folder:
                self._link.send(b"folder", 0, folder.hex().encode())
                self._folder = folder

    def _reply(self, awaited: int, deadline: float | None) -> bytes:
        """Time spent on Prolog's calls is not the helper's, so it is not killed for that."""
        while True:
            kind, number, text = self._link.receive()
            if kind == b"call":
                if deadline:
                    self._allow_until(math.inf)
                self._link.send(b"answer", number, callbacks.answer(text))
                if deadline:
                    self._allow_until(deadline)
            elif number == awaited:
                if kind == b"refusal":
                    raise PrologError(translated(callbacks.NOT_FROM_THREADS))
                return text

    def _stop(self, number: int) -> None:
        """End a request, however far it had come. A helper that does not comply is killed."""
        try:
            self._allow_until(0)
            self._link.send(b"stop", number)
            while self._link.receive()[:2] != (b"heard", number):
                pass
            self._reply(number, None)
        except BaseException:  # a second Ctrl-C too
            self.end(fate=_KILLED)

    def _allow_until(self, deadline: float) -> None:
        if deadline == math.inf:
            watcher.busy.pop(self, None)
        else:
            self._kill_at = max(deadline, time.monotonic()) + PATIENCE
            watcher.busy[self] = self._kill_if_late
            watcher.wake()

    def _kill_if_late(self) -> None:
        if time.monotonic() > self._kill_at:
            self._kill(_KILLED)

    def _disown(self) -> None:
        """In a forked child, whose copies of the pipes would keep the helper alive."""
        self._link.close()
        self._lifeline.close()
        if process := getattr(self, "_process", None):
            process.returncode = 0


def _crashed(status: int) -> str:
    return _(
        "This Program's Prolog crashed (exit status {status}); make a new Program", status=status
    )


def _start(pipes: list[int], environment: dict[str, str]) -> subprocess.Popen[bytes]:
    """In a process group of its own, so that the terminal's Ctrl-C comes to us alone."""
    options: dict[str, Any] = {"pass_fds": pipes, "start_new_session": True}
    if sys.platform == "win32":
        import msvcrt

        pipes = [msvcrt.get_osfhandle(pipe) for pipe in pipes]
        for handle in pipes:
            os.set_handle_inheritable(handle, True)
        options = {
            "startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": pipes}),
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP,
        }
    command = [sys.executable, "-I", "-S", "-c", _SCRIPT, str(PACKAGE.parent), *map(str, pipes)]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, env=environment, **options)


def new_helper() -> Helper:
    """Whoever has needed two helpers is likely to need more, so from then on one waits ready."""
    surroundings = dict(os.environ)
    try:
        helper, started_in = _spare.pop()
    except IndexError:
        helper, started_in = Helper(), surroundings
    if started_in != surroundings or helper._process.poll() is not None:
        helper.end()
        helper = Helper()
    if next(_count) and not _spare:
        _spare.append((Helper(), surroundings))
    return helper


@atexit.register
def dismiss_spare() -> None:
    while _spare:
        _spare.pop()[0].end()


def _after_fork() -> None:
    for helper in _helpers:
        helper._disown()
    _spare.clear()


_helpers: weakref.WeakSet[Helper] = weakref.WeakSet()
_spare: list[tuple[Helper, dict[str, str]]] = []
_count = itertools.count()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
