"""Starts, limits and ends a child, with whatever it starts, on Linux and macOS."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

assert sys.platform != "win32"

# Nothing is ever written to the guard, so `read` returns only when this process has died.
_GUARD = 'read line; kill -s KILL -- "-$1"; [ -z "$2" ] || /bin/rm -rf -- "$2"'


def start(
    command: Sequence[str], environment: Mapping[str, str], **options: Any
) -> subprocess.Popen[bytes]:
    """A child in a session of its own, which the terminal's Ctrl-C does not reach."""
    return subprocess.Popen(command, env=environment, start_new_session=True, **options)


class Family:
    """A child's group of processes, and a shell that kills them if we cannot."""

    def __init__(self, pid: int, memory: int | None, scratch: str | None) -> None:
        self._group: int | None = pid
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", _GUARD, "guard", str(pid), scratch or ""],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        if memory and sys.platform == "linux":
            import resource

            with suppress(ProcessLookupError):
                resource.prlimit(pid, resource.RLIMIT_AS, (memory, memory))

    def kill(self) -> None:
        if group := self._group:
            with suppress(OSError):
                os.killpg(group, signal.SIGKILL)

    def release(self) -> None:
        """Call it before waiting for the child, whose number may then go to another process."""
        self._guard.kill()
        self._guard.wait()
        self.disown()

    def disown(self) -> None:
        """Let go of the processes without ending them."""
        self._group = None
        self._guard.returncode = 0
        if self._guard.stdin:
            self._guard.stdin.close()
