"""One child process, seen from the parent: limited in time, and never left behind."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

_MAX_REPLY = 2**22


class Ended(Exception):
    """The child will answer no more."""

    def __init__(self, verdict: str, message: str) -> None:
        super().__init__(message)
        self.verdict = verdict


class Session:
    def __init__(self, is_prolog: bool, seconds: float) -> None:
        script = ["-I", "-S", str(Path(__file__).with_name("child.py"))]
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, *(["-m", f"{__package__}.prolog_child"] if is_prolog else script)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
            start_new_session=True,
        )
        self._seconds = seconds
        self._is_late = False
        self._timer = threading.Timer(seconds, self.stop)
        self._timer.start()

    def ask(self, message: dict[str, Any]) -> dict[str, Any]:
        assert self._process.stdin
        assert self._process.stdout
        try:
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()
            line = self._process.stdout.readline(_MAX_REPLY)
            if len(line) == _MAX_REPLY:
                raise Ended("limit", f"its answers take more than {_MAX_REPLY >> 20} MB")
            reply = dict(json.loads(line))
        except (OSError, ValueError, TypeError):
            if self._is_late:
                raise Ended("limit", f"it ran for more than {self._seconds:g} s") from None
            raise Ended("error", "it crashed or exited without answering") from None
        if "limit" in reply:
            raise Ended("limit", str(reply["limit"]))
        return reply

    def stop(self) -> None:
        self._is_late = True
        if self._process.returncode is None:
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        self.stop()
        with suppress(OSError), self._process:  # closes the pipes and waits
            pass
        self._folder.cleanup()
