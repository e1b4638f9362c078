"""Runs a Python file as `python FILE` would, under a recorder, with no keyboard, screen or disk."""

import io
import random
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from math import inf
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from pyswip_bridge.readers.python.disk import DraftDisk
from pyswip_bridge.readers.python.instrument import RECORDER, instrumented
from pyswip_bridge.readers.python.recorder import Call, Recorder, Stopped
from pyswip_bridge.readers.python.user_code import user_files

_BAD_USAGE = 2  # the exit status with which argparse asks for arguments
_MAX_PRINTED = 2**22  # characters; a loop that only prints makes no recorded call


@dataclass
class Record:
    recorder: Recorder
    printed: list[tuple[int, str]]  # each text, after the number of calls before it
    names: dict[str, Any]  # the file's globals

    def printed_by(self, call: Call) -> str:
        return self.printed_between(call.number, call.end)

    def printed_between(self, first: int, last: int) -> str:
        """What was printed after the call with the `first` number began, and before the `last`."""
        return "".join(text for count, text in self.printed if first < count <= last)


@dataclass(frozen=True)
class Demonstration:
    """A way to run a file, which can be repeated."""

    path: str
    text: str
    typed: str = ""
    unwatched: frozenset[int] = frozenset()  # as in Recorder
    seconds: float = inf  # of processor time, after which a run is stopped, however few its calls
    chance: Any = field(default_factory=random.getstate)

    def run(self, recorder: Recorder | None = None) -> Record:
        recorder = recorder or Recorder(self.path, keeps_variables=True)
        recorder.unwatched, recorder.stops_at = self.unwatched, time.process_time() + self.seconds
        user_files.add(self.path)
        screen, disk = _Screen(recorder), DraftDisk()
        module = ModuleType("__main__")
        # Its own `open` stays with it, since we go on calling its functions after the run.
        given = {RECORDER: recorder, "open": disk.open}
        vars(module).update(given, __file__=self.path)
        with (
            self._as_a_program(module, given),
            disk.in_use(),
            redirect_stdout(screen),
            redirect_stderr(screen),
        ):
            try:
                with recorder.statement():
                    code = instrumented(self.text, self.path, recorder.origins, is_main=True)
                    exec(code, vars(module))
            except SystemExit as leaving:
                if leaving.code == _BAD_USAGE:
                    recorder.errors.append((len(recorder.calls), leaving))
            except Stopped as stopped:
                recorder.errors.append((len(recorder.calls), stopped))
                recorder.calls[0].error = stopped
            finally:
                recorder.is_on = False
        return Record(recorder, screen.printed, vars(module))

    @contextmanager
    def _as_a_program(self, module: ModuleType, given: dict[str, Any]) -> Iterator[None]:
        neighbours = _Neighbours(Path(self.path).resolve().parent, given)
        before = sys.modules["__main__"], sys.stdin, sys.argv, sys.path
        depth, chance = sys.getrecursionlimit(), random.getstate()
        hidden = neighbours.forget()
        sys.modules["__main__"], sys.stdin, sys.argv = module, io.StringIO(self.typed), [self.path]
        sys.path = [*sys.path, str(neighbours.folder)]
        sys.meta_path.insert(0, neighbours)
        sys.setrecursionlimit(2 * depth)  # a recorded call takes two frames
        random.setstate(self.chance)
        sleep, time.sleep = time.sleep, lambda _seconds: None  # nobody is watching its pauses
        try:
            yield
        finally:
            time.sleep = sleep
            random.setstate(chance)
            sys.setrecursionlimit(depth)
            sys.meta_path.remove(neighbours)
            sys.modules["__main__"], sys.stdin, sys.argv, sys.path = before
            neighbours.forget()
            sys.modules.update(hidden)


class _Screen(io.StringIO):
    def __init__(self, recorder: Recorder) -> None:
        super().__init__()
        self.printed: list[tuple[int, str]] = []
        self._recorder, self._room = recorder, _MAX_PRINTED

    def write(self, text: str) -> int:
        self._room -= len(text)
        if self._room < 0:
            raise Stopped
        self._recorder.writes += 1
        self.printed.append((len(self._recorder.calls), text))
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Scripts for Windows often ask for UTF-8."""


class _Neighbours:
    """An import hook: the modules beside the file are recorded as well."""

    def __init__(self, folder: Path, given: dict[str, Any]) -> None:
        """Each of them gets the `given` globals."""
        self.folder, self._given = folder, given

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path or [str(self.folder)])
        if not (spec and spec.origin and self._is_beside(name, spec.origin)):
            return None
        spec.loader = _Loader(name, spec.origin, self._given)
        return spec

    def forget(self) -> dict[str, ModuleType]:
        """Unloads them, so that each run loads its own. Returns what was loaded."""
        loaded = {
            name: module
            for name, module in list(sys.modules.items())
            if self._is_beside(name, getattr(module, "__dict__", {}).get("__file__") or "")
        }
        for name in loaded:
            del sys.modules[name]
        return loaded

    def _is_beside(self, name: str, file: str) -> bool:
        if not file.startswith(str(self.folder)) or name.partition(".")[0] == "pyswip_bridge":
            return False
        stem = self.folder.joinpath(*name.split("."))
        return Path(file) in (stem.with_suffix(".py"), stem / "__init__.py")


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, given: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._given = given

    def get_code(self, fullname: str) -> CodeType:
        text = self.get_data(self.path)
        return instrumented(text, self.path, self._given[RECORDER].origins, is_main=False)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(self._given)
        user_files.add(self.path)
        super().exec_module(module)
