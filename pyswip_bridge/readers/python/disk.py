"""A disk for a program that we run only in order to read it: what it writes stays in memory."""

import builtins
import io
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cached_property
from types import ModuleType
from typing import Any

try:
    import sqlite3

    from pyswip_bridge.readers.python.databases import DraftDatabases
except ImportError:  # Python can be built without it
    _HAS_SQLITE = False
else:
    _HAS_SQLITE = True

# pathlib and shutil go through these as well.
_PASSED_OVER = ["remove", "unlink", "rmdir", "truncate", "chmod", "utime", "system"]
_real_open, _real_mkdir = open, os.mkdir
_in_use: ContextVar["DraftDisk | None"] = ContextVar("disk", default=None)


class DraftDisk:
    """The program can read back what it has written. The user's files stay as they were."""

    def __init__(self) -> None:
        self._drafts: dict[str, bytes] = {}  # by absolute path
        self._new_folders: list[str] = []

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Meanwhile, this thread's libraries write here too."""
        diversions: list[tuple[ModuleType, str, Callable[..., Any]]] = [
            (builtins, "open", DraftDisk.open),
            (io, "open", DraftDisk.open),
            (os, "mkdir", DraftDisk._mkdir),
            (os, "rename", DraftDisk._rename),
            (os, "replace", DraftDisk._rename),
            *((os, name, DraftDisk._pass_over) for name in _PASSED_OVER),
        ]
        if _HAS_SQLITE:
            diversions.append((sqlite3, "connect", DraftDisk._connect))
        with ExitStack() as undo:
            undo.callback(self._remove_new_folders)
            undo.callback(_in_use.reset, _in_use.set(self))
            for module, name, method in diversions:
                real = getattr(module, name)
                undo.callback(setattr, module, name, real)
                setattr(module, name, _diverted(real, method))
            yield

    def open(
        self, file: Any, mode: str = "r", buffering: int = -1, *more: Any, **named: Any
    ) -> Any:
        """As Python's own open."""
        path = None if isinstance(file, int) or named.get("opener") else _absolute(file)
        if path is None or not (path in self._drafts or set(mode) & set("wax+")):
            return _real_open(file, mode, buffering, *more, **named)
        if "w" in mode or (path not in self._drafts and not os.path.exists(path)):
            self._drafts[path] = b""
        draft = _Draft(self._contents(path), self._drafts, path)
        if "a" in mode:
            draft.seek(0, io.SEEK_END)
        return draft if "b" in mode else io.TextIOWrapper(draft, *more, **named)

    @cached_property
    def _databases(self) -> "DraftDatabases":
        return DraftDatabases()

    def _connect(self, *arguments: Any, **named: Any) -> Any:
        return self._databases.connect(*arguments, **named)

    def _contents(self, path: str) -> bytes:
        if path in self._drafts:
            return self._drafts[path]
        with _real_open(path, "rb") as file:
            return file.read()

    def _rename(self, src: Any, dst: Any) -> None:
        if _absolute(src) in self._drafts or os.path.isfile(src):
            self._drafts[_absolute(dst)] = self._contents(_absolute(src))

    def _mkdir(self, path: Any, *more: Any, **named: Any) -> None:
        """A program may look for its folder, so that is really made, until the run ends."""
        _real_mkdir(path, *more, **named)
        self._new_folders.append(_absolute(path))

    def _remove_new_folders(self) -> None:
        while self._new_folders:
            with suppress(OSError):  # something else has put a file there
                os.rmdir(self._new_folders.pop())

    def _pass_over(self, *_arguments: Any, **_named: Any) -> int:
        """The status of a command that went well, as os.system gives it."""
        return 0


class _Draft(io.BytesIO):
    """An open file, which saves itself among the drafts."""

    def __init__(self, contents: bytes, drafts: dict[str, bytes], path: str) -> None:
        super().__init__(contents)
        self._drafts, self.name = drafts, path

    def close(self) -> None:
        if not self.closed:
            self._drafts[self.name] = self.getvalue()
        super().close()


def _diverted(real: Callable[..., Any], method: Callable[..., Any]) -> Callable[..., Any]:
    """Another thread, or a library that keeps the function for later, gets the real one."""

    def function(*arguments: Any, **named: Any) -> Any:
        disk = _in_use.get()
        return method(disk, *arguments, **named) if disk else real(*arguments, **named)

    return function


def _absolute(file: Any) -> str:
    return os.path.abspath(os.fsdecode(file))
