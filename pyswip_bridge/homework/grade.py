"""Grades a class's files, several at a time."""

import math
import os
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from pyswip_bridge.bridge.helper import dismiss_spare
from pyswip_bridge.errors import InputError, PrologLoadError
from pyswip_bridge.files import PACKAGE, PROLOG, read_text
from pyswip_bridge.homework.cases import Case, cases_for
from pyswip_bridge.homework.child import MAX_ANSWERS
from pyswip_bridge.homework.hints import hint
from pyswip_bridge.homework.judge import Fault, fault
from pyswip_bridge.homework.prolog_work import PrologWork
from pyswip_bridge.homework.python_work import PythonWork
from pyswip_bridge.homework.tasks import Task
from pyswip_bridge.homework.work import Ended, Work
from pyswip_bridge.readers.turbo.translate import is_turbo, translate

_SUFFIXES = (".pl", ".pro", ".py")
_MAX_CHARACTERS = 1_000_000


class Grade(NamedTuple):
    file: str
    verdict: str  # pass, fail, error or limit
    message: str | None = None
    hint: str | None = None
    case: str | None = None  # the smallest input on which it fails
    expected: str | None = None
    got: str | None = None


def submissions(paths: list[str]) -> list[Path]:
    found: list[Path] = []
    for path in map(Path, paths):
        if path.is_dir():
            found += sorted(
                file
                for file in path.rglob("*")
                if file.suffix.lower() in _SUFFIXES and file.is_file()
                if not any(part.startswith((".", "__")) for part in file.relative_to(path).parts)
            )
        elif path.is_file() and path.suffix.lower() in _SUFFIXES:
            found.append(path)
        else:
            raise InputError(f"{path} is not a folder or an existing .pl, .pro or .py file")
    if not found:
        raise InputError("there is no .pl, .pro or .py file to check")
    return [file for file in dict.fromkeys(found) if not _is_our_common(file)] or found[:1]


def _is_our_common(file: Path) -> bool:
    """It comes along with a copied listing, and the check supplies what it holds."""
    with suppress(InputError):
        return file.name == "common.pl" and read_text(file) == read_text(PROLOG / "common.pl")
    return False


@dataclass
class Grader:
    task: Task
    seconds: float
    entry: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        self._cases = cases_for(self.task)
        self._running: set[Work] = set()
        self._is_stopping = False

    def grade_all(self, files: list[Path]) -> Generator[Grade, None, None]:
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
        try:
            yield from pool.map(self.grade, files)
        finally:  # after Ctrl-C too
            self._is_stopping = True
            for work in list(self._running):
                work.close()
            pool.shutdown(cancel_futures=True)
            dismiss_spare()

    def grade(self, path: Path) -> Grade:
        is_prolog = path.suffix.lower() != ".py"
        try:
            text = read_text(path, self.encoding)
            if is_prolog and len(text) <= _MAX_CHARACTERS and is_turbo(text):
                text = translate(text, path.name)
        except (InputError, PrologLoadError) as error:
            return Grade(str(path), "error", str(error))
        if len(text) > _MAX_CHARACTERS:
            return Grade(str(path), "limit", f"it has more than {_MAX_CHARACTERS:,} characters")
        names = f"{' '.join(self._calls())} после цель принадлежит"
        with closing((PrologWork if is_prolog else PythonWork)(self.seconds)) as work:
            self._running.add(work)
            try:
                if self._is_stopping:
                    work.close()
                grade, slip = self._try(work, str(path), text)
            except Ended as end:
                grade, slip = Grade(str(path), end.verdict, str(end)), None
            finally:
                self._running.discard(work)
        if grade.verdict == "pass":
            return grade
        return grade._replace(hint=hint(slip, text, is_prolog, names))

    def _try(self, work: Work, file: str, text: str) -> tuple[Grade, str | None]:
        task = self.task
        refusal = work.load(
            {
                "text": text,
                "seconds": math.ceil(self.seconds) + 5,
                "calls": self._calls(),
                "takes_path": task.takes_path,
                "entry": self.entry or task.function,
                "parameters": task.parameters,
                "hidden": [str(PACKAGE), str(PROLOG)],
            }
        )
        if refusal:
            return Grade(file, "error", refusal), None

        def attempt(case: Case) -> _Failure | None:
            most = MAX_ANSWERS if task.asks.endswith("paths") else 1
            reply = work.run(vars(case) | {"estimates": [*case.estimates.items()], "most": most})
            found = fault(task, case, reply)
            return _Failure(case, found, reply) if found else None

        failure = next(filter(None, map(attempt, self._cases)), None)
        if not failure:
            return Grade(file, "pass"), None
        case, (slip, expected, got), reply = _smallest(failure, attempt)
        if slip == "too shallow" and attempt(replace(case, max_depth=len(case.arcs) + 2)):
            slip = "lost answers"  # they stay lost with depth to spare
        verdict = "error" if "error" in reply else "limit" if slip == "endless" else "fail"
        return Grade(file, verdict, None, None, case.text(task), expected, got), slip

    def _calls(self) -> list[str]:
        """--entry is a name to put in the task's calls, or a whole call of the student's own."""
        if not self.entry:
            return self.task.calls
        if "(" in self.entry:
            return [self.entry]
        name = self.entry.partition("/")[0]
        return [name + call[call.index("(") :] for call in self.task.calls]


class _Failure(NamedTuple):
    case: Case
    fault: Fault
    reply: dict[str, Any]


def _smallest(failure: _Failure, attempt: Callable[[Case], _Failure | None]) -> _Failure:
    """Take arcs, goals and depth away for as long as it still fails, and time is left."""
    with suppress(Ended):
        while smaller := next(filter(None, map(attempt, failure.case.smaller())), None):
            failure = smaller
    return failure
