"""The host that runs plain swipl in a child process. helper.pl is the other side of the pipes."""

import itertools
import os
from contextlib import suppress
from pathlib import Path

from pyswip_bridge.bridge import callbacks
from pyswip_bridge.bridge.hosts.environment import utf8_locale
from pyswip_bridge.bridge.hosts.locate import OPTIONS, executable, locate
from pyswip_bridge.deadline import Deadline
from pyswip_bridge.errors import PrologError, PrologTimeoutError
from pyswip_bridge.language import _, later, translated
from pyswip_bridge.literals import quoted
from pyswip_bridge.processes.child import ChildGone, ChildOutOfTime, ChildProcess

_SECONDS_TO_STOP = 1.0  # of its own time, before a helper that has been told to stop is killed
_MARK = b"\1\1\1"  # before and after each of its messages
_CANCEL = b"\x18"  # makes it drop the line that this ends
_CLOSED = later("This Program's Prolog was closed; make a new Program")
_KILLED = later("This Program's Prolog would not stop, and was killed; make a new Program")


class Helper:
    """A swipl that serves one program. Once it has gone, each call says why."""

    def __init__(self, memory: int | None) -> None:
        script = ["-g", "use_module(helper, [])", "-t", "pyswip_bridge_host:serve_parent"]
        self._child = ChildProcess(
            [executable(), *OPTIONS, f"--home={locate().home}", *script],
            environment=os.environ | utf8_locale(),
            folder=str(Path(__file__).parent),
            memory=memory,
            stderr=None,
        )
        self.seconds_used = self._child.seconds_used
        self._parent = os.getpid()
        self._numbers = itertools.count()
        self._folder = ""  # our working directory, when we last told the helper
        self._why_gone: str | None = None
        self._running: callbacks.Step | None = None
        self._time_to_stop: Deadline | None = None
        self._child.kill_when(self._will_not_stop)

    def call(self, step: bytes) -> bytes:
        number, outer = next(self._numbers), self._running
        if not self._why_gone:
            try:
                self._running = callbacks.current.step
                self._follow_folder()
                self._send(b"request", number, step)
                return self._reply(number)
            except ChildOutOfTime:
                self._end(_KILLED)
            except ChildGone:
                self._end(_crashed(self._child.close()))
            except BaseException:
                self._stop(number)
                raise
            finally:
                self._running, self._time_to_stop = outer, None
        message = translated(self._why_gone or _CLOSED)
        if callbacks.current.step.is_late():
            raise PrologTimeoutError(_("Time limit exceeded. {reason}", reason=message))
        raise PrologError(message)

    def is_usable(self) -> bool:
        return self._parent == os.getpid()

    def kill(self) -> None:
        self._why_gone = self._why_gone or _CLOSED
        self._child.kill()

    def close(self) -> None:
        self._end(_CLOSED)

    def _end(self, why: str) -> None:
        self._why_gone = self._why_gone or why
        self._child.close()

    def _follow_folder(self) -> None:
        """Tell the helper if os.chdir has moved us."""
        with suppress(FileNotFoundError):  # it may have been deleted
            if (folder := os.getcwd()) != self._folder:
                self._send(b"folder", 0, quoted(folder).encode(errors="replace"))
                self._folder = folder

    def _reply(self, awaited: int) -> bytes:
        """The reply to that request. Prolog's calls are answered until it comes."""
        while True:
            kind, number, text = self._receive()
            if kind == b"call":
                self._send(b"answer", number, callbacks.answer(text))
            elif number == awaited:
                if kind == b"refusal":
                    raise PrologError(translated(callbacks.NOT_FROM_THREADS))
                return text

    def _stop(self, number: int) -> None:
        """End a request, however far it had come. A helper that does not comply is killed."""
        try:
            self._time_to_stop = Deadline(_SECONDS_TO_STOP, self.seconds_used)
            self._child.send(_CANCEL)
            self._send(b"stop", number)
            heard = b"%bheard %d %b" % (_MARK, number, _MARK)
            while not self._child.receive().endswith(heard):
                pass  # Ctrl-C may have left us in the middle of a message
            self._reply(number)
        except BaseException:  # a second Ctrl-C too
            self._end(_KILLED)

    def _will_not_stop(self) -> bool:
        """The child's watching thread asks this, ten times a second."""
        if time_to_stop := self._time_to_stop:
            return bool(self._running) and time_to_stop.has_passed()
        if (step := self._running) and step.reason_to_stop():
            self._time_to_stop = Deadline(_SECONDS_TO_STOP, self.seconds_used)
        return False

    def _send(self, kind: bytes, number: int, text: bytes = b"") -> None:
        self._child.send(b"%b %d %b" % (kind, number, text))

    def _receive(self) -> tuple[bytes, int, bytes]:
        """The next message. Whatever precedes it was printed by a command that Prolog ran."""
        printed, mark, line = self._child.receive().partition(_MARK)
        while not mark:
            _pass_on(printed + b"\n")
            printed, mark, line = self._child.receive().partition(_MARK)
        if printed:
            _pass_on(printed)
        lines = [line]  # a text may have newlines in it
        while not lines[-1].endswith(_MARK):
            lines.append(self._child.receive())
        kind, number, text = b"\n".join(lines).removesuffix(_MARK).split(b" ", 2)
        return kind, int(number), text


def _pass_on(printed: bytes) -> None:
    callbacks.current.step.console.write("stdout", printed.decode(errors="replace"))


def _crashed(status: int) -> str:
    return _(
        "This Program's Prolog crashed (exit status {status}); make a new Program", status=status
    )
