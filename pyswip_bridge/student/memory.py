"""Asks the system to refuse a process more memory. macOS has no way to ask."""

import sys


def limit_memory(process: int, size: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.prlimit(process, resource.RLIMIT_AS, (size, size))
    elif sys.platform == "win32":
        _put_in_a_job(process, size)


if sys.platform == "win32":
    _PROCESS_SET_QUOTA, _PROCESS_TERMINATE = 0x100, 0x1
    _JOB_OBJECT_LIMIT_PROCESS_MEMORY = 0x100
    _EXTENDED_LIMIT_INFORMATION = 9

    def _put_in_a_job(process: int, size: int) -> None:
        """The job lasts as long as its process does."""
        import ctypes
        import struct
        from ctypes.wintypes import HANDLE

        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only LimitFlags and ProcessMemoryLimit set.
        limits = struct.pack("16x I 92x Q 24x", _JOB_OBJECT_LIMIT_PROCESS_MEMORY, size)
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = HANDLE
        job = HANDLE(kernel.CreateJobObjectW(None, None))
        member = HANDLE(kernel.OpenProcess(_PROCESS_SET_QUOTA | _PROCESS_TERMINATE, False, process))
        try:
            if not (
                kernel.SetInformationJobObject(
                    job, _EXTENDED_LIMIT_INFORMATION, limits, len(limits)
                )
                and kernel.AssignProcessToJobObject(job, member)
            ):
                raise ctypes.WinError(ctypes.get_last_error())
        finally:
            kernel.CloseHandle(member)
            kernel.CloseHandle(job)
