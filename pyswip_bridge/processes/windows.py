"""Starts, limits and ends a child, with whatever it starts, on Windows."""

import ctypes
import struct
import subprocess
import sys
from collections.abc import Mapping, Sequence
from ctypes.wintypes import HANDLE
from typing import Any

assert sys.platform == "win32"

_PROCESS_SET_QUOTA, _PROCESS_TERMINATE = 0x100, 0x1
_LIMIT_PROCESS_MEMORY, _LIMIT_KILL_ON_JOB_CLOSE = 0x100, 0x2000
_EXTENDED_LIMIT_INFORMATION = 9

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE


def start(
    command: Sequence[str], environment: Mapping[str, str], **options: Any
) -> subprocess.Popen[bytes]:
    """A child that our console's Ctrl-C does not reach, and that opens no window under IDLE.

    A virtual environment's python.exe only launches the real one, whose time we would not see,
    and which could start outside the job. So we start that one, as multiprocessing does.
    """
    python: str = sys._base_executable  # type: ignore[attr-defined]
    if command[0] == sys.executable != python:
        command = [python, *command[1:]]
        environment = {**environment, "__PYVENV_LAUNCHER__": sys.executable}
    flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(command, env=environment, creationflags=flags, **options)


class Family:
    """A job that holds a child. The system kills its processes when this process dies."""

    def __init__(self, pid: int, memory: int | None, scratch: str | None) -> None:
        flags = _LIMIT_KILL_ON_JOB_CLOSE | (_LIMIT_PROCESS_MEMORY if memory else 0)
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only LimitFlags and ProcessMemoryLimit set.
        limits = struct.pack("16x I 92x Q 24x", flags, memory or 0)
        job = HANDLE(_kernel.CreateJobObjectW(None, None))
        self._job: HANDLE | None = job
        child = HANDLE(_kernel.OpenProcess(_PROCESS_SET_QUOTA | _PROCESS_TERMINATE, False, pid))
        try:
            if not (
                _kernel.SetInformationJobObject(
                    job, _EXTENDED_LIMIT_INFORMATION, limits, len(limits)
                )
                and _kernel.AssignProcessToJobObject(job, child)
            ):
                raise ctypes.WinError(ctypes.get_last_error())
        finally:
            _kernel.CloseHandle(child)

    def kill(self) -> None:
        if job := self._job:
            _kernel.TerminateJobObject(job, 1)

    def release(self) -> None:
        job, self._job = self._job, None
        if job:
            _kernel.CloseHandle(job)

    def disown(self) -> None:
        """Windows has no fork, so there is nothing to let go of."""
