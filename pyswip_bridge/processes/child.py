"""A child process that we talk to in lines, and that never outlives us."""

import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import BinaryIO, cast

from pyswip_bridge.deadline import Deadline
from pyswip_bridge.processes.clock import TICK_SECONDS, ChildClock

if sys.platform == "win32":
    from pyswip_bridge.processes.windows import Family, start
else:
    from pyswip_bridge.processes.posix import Family, start


class ChildGone(Exception):
    """The child has exited, or was killed."""


class ChildOutOfTime(ChildGone):
    """The child was killed, because it had used the time that it was allowed."""


class LineTooLong(Exception):
    """The child has written more than was asked for."""


class ChildProcess:
    """Runs a command out of reach of the terminal's Ctrl-C, with pipes to and from it.

    `memory` is in bytes; macOS has no way to limit it. If this process dies before it has called
    `close`, the child is killed, and on POSIX systems the folder `scratch` is then removed.
    """

    def __init__(
        self,
        command: Sequence[str],
        *,
        environment: Mapping[str, str] | None = None,
        folder: str | None = None,
        scratch: str | None = None,
        memory: int | None = None,
        stderr: int | None = subprocess.DEVNULL,
    ) -> None:
        self._process = start(
            command,
            os.environ if environment is None else environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            cwd=folder,
        )
        self.pid = self._process.pid
        self._input = cast(BinaryIO, self._process.stdin)
        self._output = cast(BinaryIO, self._process.stdout)
        self._family = Family(self.pid, memory, scratch)
        self._clock = ChildClock(self.pid)
        self._is_overdue: Callable[[], bool] = lambda: False
        self._is_awaited = self._is_out_of_time = False
        self._closed = threading.Event()
        _children.add(self)
        threading.Thread(target=self._watch, name="child's clock", daemon=True).start()

    def seconds_used(self) -> float:
        """The child's own clock: its processor time, plus the time that it slept as we waited."""
        return self._clock.read()

    def allow(self, seconds: float | None) -> None:
        """Kill the child when it has used so many seconds more. None lifts the limit."""
        self.kill_when(Deadline(seconds, self.seconds_used).has_passed)

    def kill_when(self, is_overdue: Callable[[], bool]) -> None:
        """As `allow`, for a limit of the caller's own. Another thread asks it at each tick."""
        self._is_overdue = is_overdue

    def send(self, line: bytes) -> None:
        """Write a line, to which the newline is added. Raises ChildGone."""
        try:
            self._is_awaited = True
            self._input.write(line + b"\n")
            self._input.flush()
        except (OSError, ValueError):  # ValueError says that another thread has closed the pipe
            raise self._gone() from None
        finally:
            self._is_awaited = False

    def receive(self, max_bytes: int = -1) -> bytes:
        """The next line, without its newline. Raises ChildGone or LineTooLong."""
        try:
            self._is_awaited = True
            line = self._output.readline(max_bytes)
        except ValueError:
            raise self._gone() from None
        finally:
            self._is_awaited = False
        if line.endswith(b"\n"):
            return line[:-1]
        raise LineTooLong if len(line) == max_bytes else self._gone()

    def receive_all(self) -> bytes:
        """The lines that the child writes until it exits or is killed, joined by newlines."""
        lines = []
        with suppress(ChildGone):
            while True:
                lines.append(self.receive())
        return b"\n".join(lines)

    def kill(self) -> None:
        """End the child and whatever it has started. Any thread may call this, at any time."""
        self._family.kill()

    def close(self) -> int:
        """Kill the child, free all that it holds, and return its exit status."""
        self._closed.set()
        self._family.kill()
        self._family.release()
        self._close_pipes()
        return self._process.wait()

    def _close_pipes(self) -> None:
        """Closing the buffers would flush them, and wait for any thread that is reading."""
        for pipe in (self._input, self._output):
            with suppress(OSError):
                pipe.raw.close()  # type: ignore[attr-defined]

    def _gone(self) -> ChildGone:
        return ChildOutOfTime() if self._is_out_of_time else ChildGone()

    def _watch(self) -> None:
        while not self._closed.wait(TICK_SECONDS):
            if self._is_awaited:
                self._clock.tick()
            if self._is_overdue():
                self._is_out_of_time = True
                self.kill()
                return

    def _disown(self) -> None:
        """In the child of a fork, whose copies of the pipes would keep our child alive."""
        self._closed = threading.Event()
        self._family.disown()
        self._close_pipes()
        self._process.returncode = 0


def _after_fork() -> None:
    for child in _children:
        child._disown()


_children: weakref.WeakSet[ChildProcess] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
