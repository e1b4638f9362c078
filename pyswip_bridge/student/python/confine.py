"""Keeps a submission to the standard library and a scratch folder, with no network or processes."""

import os
import sys
from types import ModuleType
from typing import Any

from pyswip_bridge.language import _

if sys.platform == "linux":
    import resource

    import landlockpy

_FORBIDDEN = (
    *("subprocess.", "os.system", "os.exec", "os.fork", "os.posix_spawn", "os.spawn"),
    *("os.startfile", "os.kill", "signal.pthread_kill", "_winapi.", "winreg.", "webbrowser."),
    *("socket.", "syslog.", "ctypes.", "sqlite3.", "resource.", "os.link", "os.symlink"),
    "cpython.PyInterpreterState_New",
)
_CHANGES = {
    *("os.chflags", "os.chmod", "os.chown", "os.mkdir", "os.remove", "os.removexattr", "os.rename"),
    *("os.rmdir", "os.setxattr", "os.truncate", "os.utime", "os.chdir"),
}
# These reach the system without telling the interpreter's guard.
_UNGUARDED = {"_posixsubprocess", "_ctypes", "_dbm", "_gdbm", "_tkinter", "readline", "_posixshmem"}
_READING = {"open", "os.listdir", "os.scandir"}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_SYSTEM_FOLDERS = ["/lib", "/lib64", "/usr/lib", "/usr/lib64"]  # for compiled modules
_SYSTEM_FILES = ["/etc/ld.so.cache", "/dev/urandom"]
_MOST_FILE_BYTES = 2**24  # in a file that a submission writes


def has_kernel_guard() -> bool:
    """Whether Landlock works here. Without it, the interpreter's guard stands alone."""
    if sys.platform != "linux":
        return False
    try:
        return landlockpy.supported()
    except landlockpy.LandlockError:  # a container may forbid even the question
        return False


def guards_in_words() -> str:
    if has_kernel_guard():
        return _("students' Python is held by the kernel (Landlock) and by the interpreter's guard")
    return _(
        "students' Python is held by the interpreter's guard alone, which hostile code can get "
        "round; the kernel's guard, Landlock, is not available here"
    )


def confine(library: list[str]) -> None:
    """The scratch folder is the working directory. Nothing undoes this."""
    scratch = os.path.realpath(os.getcwd())
    library = [os.path.realpath(folder) for folder in library if os.path.exists(folder)]
    # These come first, since the catalogue cannot be read afterwards.
    no_process = _("a submission may not start a process")
    no_writing = _("a submission may not write outside its scratch folder")
    no_reading = _("a submission may not read anything but itself and the standard library")
    if sys.platform == "linux":
        if has_kernel_guard():
            _ask_the_kernel(library, scratch)
        # Only now, since finding the C library for Landlock starts a process.
        resource.setrlimit(resource.RLIMIT_NPROC, (0, 0))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (_MOST_FILE_BYTES, _MOST_FILE_BYTES))
    for name in [*sys.modules]:
        if name.startswith(("pyswip_bridge", "landlockpy", "ctypes")) or name in _UNGUARDED:
            del sys.modules[name]
    if sys.platform != "win32":  # so that subprocess can still be imported
        stand_in = sys.modules["_posixsubprocess"] = ModuleType("_posixsubprocess")
        vars(stand_in)["fork_exec"] = lambda *_arguments: _refuse(no_process)

    def guard(event: str, arguments: tuple[Any, ...]) -> None:
        if event.startswith(_FORBIDDEN):
            _refuse(_("a submission may not use {event}", event=event))
        elif event == "import" and arguments[0] in _UNGUARDED:
            raise ImportError(_("a submission may not import {module}", module=arguments[0]))
        elif event in _CHANGES or (event == "open" and arguments[2] & _WRITING):
            if not all(_is_in(path, [scratch]) for path in arguments[: 1 + (event == "os.rename")]):
                _refuse(no_writing)
        elif event in _READING and not _is_in(arguments[0] or ".", [scratch, *library]):
            _refuse(no_reading)

    sys.addaudithook(guard)


def _refuse(message: str) -> None:
    raise PermissionError(message)


def _is_in(path: Any, folders: list[str]) -> bool:
    if isinstance(path, int) or path == os.devnull:  # a file that is already open
        return True
    real = os.path.realpath(os.fsdecode(path)) + os.sep
    inner = (real.removeprefix(each + os.sep) for each in folders if real.startswith(each + os.sep))
    return any("-packages" not in rest for rest in inner)


def _ask_the_kernel(library: list[str], scratch: str) -> None:
    """Landlock holds even against code that gets round the interpreter."""
    access, scope = landlockpy.AccessFS, landlockpy.Scope
    reading = access.READ_FILE | access.READ_DIR
    making = access.MAKE_REG | access.MAKE_DIR | access.REMOVE_FILE | access.REMOVE_DIR
    writing = access.WRITE_FILE | access.TRUNCATE
    folders = [*library, *_SYSTEM_FOLDERS, os.path.join(sys.base_prefix, "lib")]
    # Whatever this kernel can refuse is refused, unless a rule allows it.
    with landlockpy.Ruleset(scoped=scope.SIGNAL | scope.ABSTRACT_UNIX_SOCKET) as rules:
        for folder in filter(os.path.isdir, folders):
            rules.allow_path(folder, reading)
        for file in filter(os.path.exists, _SYSTEM_FILES):
            rules.allow_path(file, access.READ_FILE)
        rules.allow_path(os.devnull, access.READ_FILE | writing)
        rules.allow_path(scratch, reading | writing | making | access.REFER)
        rules.restrict()
