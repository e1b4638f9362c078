"""A Python submission, in a child process that runs child.py."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from pyswip_bridge.homework.child import Message
from pyswip_bridge.homework.work import Ended, Work

_MAX_REPLY = 2**22


class PythonWork(Work):
    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", str(Path(__file__).with_name("child.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder.name,
            start_new_session=True,
        )
        self._is_late = False
        self._timer = threading.Timer(seconds, self._kill)
        self._timer.start()

    def load(self, submission: Message) -> str | None:
        return self._ask(submission).get("error")

    def run(self, case: Message) -> Message:
        return self._ask(case)

    def _ask(self, message: Message) -> Message:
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
            raise (self.late() if self._is_late else self.crashed()) from None
        if "limit" in reply:
            raise Ended("limit", str(reply["limit"]))
        return reply

    def _kill(self) -> None:
        self._is_late = True
        if self._process.returncode is None:
            with suppress(OSError):
                if sys.platform == "win32":
                    self._process.kill()
                else:
                    os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self._timer.cancel()
        self._kill()
        with suppress(OSError), self._process:  # closes the pipes and waits
            pass
        self._folder.cleanup()
