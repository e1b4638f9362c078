"""Ends a child process."""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def kill(process: subprocess.Popen[bytes]) -> None:
    """With whatever it has started, where the system has groups of processes."""
    if process.returncode is None:
        with suppress(OSError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
