"""The helper process: it runs its parent's requests, and passes Prolog's calls back."""

import os
import sys
import threading
import time

from pyswip_bridge.bridge import engine
from pyswip_bridge.bridge.embedded import Embedded
from pyswip_bridge.bridge.link import Link


class _Stopped(Exception):
    """The parent wants the request to end."""


class Relay:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._turn = threading.Lock()  # to use the link; Prolog's own threads want it too
        self._turn.acquire()
        self._running: list[int] = []
        self._stopped: set[int] = set()
        self._calls = 0
        engine.boot(self._ask)
        self._prolog = Embedded()
        if sys.platform == "win32":
            threading.Thread(target=self._keep_parent_awake, daemon=True).start()

    def serve(self, awaited: int | None = None) -> bytes:
        """Run requests until the parent answers the call that is awaited."""
        while True:
            kind, number, text = self._link.receive()
            if kind == b"answer":
                if number == awaited:
                    return text
            elif kind == b"folder":
                os.chdir(os.fsdecode(bytes.fromhex(text.decode())))
            elif kind == b"stop":
                self._link.send(b"heard", number)
                if number in self._running:
                    self._stopped.add(number)
                    raise _Stopped
                self._link.send(b"reply", number)
            elif threading.current_thread() is not threading.main_thread():
                self._link.send(b"refusal", number)
            else:
                self._link.send(b"reply", number, self._run(kind, number, text))

    def _run(self, kind: bytes, number: int, text: bytes) -> bytes:
        query, _, request = text.partition(b" ")
        self._running.append(number)
        self._turn.release()
        try:
            reply: bytes = getattr(self._prolog, kind.decode())(int(query), request)
            return reply
        except _Stopped:
            return b""
        finally:
            self._turn.acquire()
            self._stopped.discard(self._running.pop())

    def _ask(self, call: bytes) -> bytes:
        with self._turn:
            if call == engine.POLL and self._running[-1] in self._stopped:
                raise _Stopped
            self._calls += 1
            self._link.send(b"call", self._calls, call)
            return self.serve(awaited=self._calls)

    def _keep_parent_awake(self) -> None:
        """On Windows, Ctrl-C does not cut a read short, so the parent must have lines to read."""
        try:
            while True:
                time.sleep(0.1)
                if self._running:
                    self._link.send(b"busy", -1)
        except EOFError:
            pass


def _die_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)  # nothing is ever written, so this returns when the parent's end closes
    if sys.platform != "win32":
        os.killpg(0, 9)  # and whatever shell/1 has started
    os._exit(1)


def main(pipes: list[int]) -> None:
    if sys.platform == "win32":
        import msvcrt

        pipes = [msvcrt.open_osfhandle(handle, 0) for handle in pipes]
    for pipe in pipes:
        os.set_inheritable(pipe, False)
    requests, replies, lifeline = pipes
    threading.Thread(target=_die_with_parent, args=[lifeline], daemon=True).start()
    try:
        Relay(Link(requests, replies)).serve()
    except EOFError:
        _die_with_parent(lifeline)
