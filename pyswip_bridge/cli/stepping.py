"""The command that steps through a file's first fault. Each one is run before it is suggested."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pyswip_bridge.errors import command_line
from pyswip_bridge.language import current_language
from pyswip_bridge.marking.explain.explanation import Explanation
from pyswip_bridge.marking.explain.finding import Kind
from pyswip_bridge.processes.child import ChildGone, ChildProcess

_PAGE = "steps.html"
_SMALL_PROBLEMS = ["tree", "routes"]
_STEPS = "300"  # enough to see a loop go round, and few enough to step through
_STATUSES = {Kind.CRASH: "error", Kind.ENDLESS: "limit", Kind.NO_ANSWER: "no-solution"}
_SECONDS = 20  # for one try

# A command's words, and whether its JSON and the folder of its page show the fault.
_Try = tuple[list[str], Callable[[Any, Path], bool]]


def stepping_command(found: Explanation, file: str, encoding: str | None) -> str | None:
    """A command that shows the first fault step by step, or None if there is none that does."""
    options = ["--encoding", encoding] if encoding else []
    options += [] if current_language() == "en" else ["--lang", current_language()]
    for words, shows_fault in _tries(found, file):
        if _is_shown_by([*words, *options], shows_fault):
            return command_line(["pyswip-bridge", *words, *options])
    return None


def _tries(found: Explanation, file: str) -> Iterator[_Try]:
    first = next((each for each in found.findings if not each.kind.is_of_the_text), None)
    if first is None or first.kind is Kind.PROBLEM:
        return
    if first.kind is Kind.HEURISTIC:
        yield ["audit", file], lambda report, _folder: report["admissible"] is False
        return
    program = ["--program", file, *(["--entry", first.entry] if first.entry else [])]
    page = ["--html", _PAGE]
    trace = [*program, "--max-steps", _STEPS, *page]
    if status := _STATUSES.get(first.kind):
        for problem in [file, *_SMALL_PROBLEMS]:
            yield ["trace", problem, *trace], lambda run, _folder: run["status"] == status
    for search in found.searches:
        if search.entry == first.entry:  # its page links to the smallest graph on which it fails
            words = ["check", search.judged_as, file, "--entry", search.entry, *page]
            yield words, lambda _rows, folder: any(folder.glob("*/*.html"))
    if not status:  # a wrong order shows in any run
        yield ["trace", file, *trace], lambda _run, folder: (folder / _PAGE).exists()


def _is_shown_by(words: list[str], shows_fault: Callable[[Any, Path], bool]) -> bool:
    with TemporaryDirectory() as folder:
        tried = [str(Path(folder, word)) if word == _PAGE else word for word in words]
        # With -P, a student's queue.py in this folder does not hide the standard one.
        command = [sys.executable, "-P", "-m", "pyswip_bridge", *tried, "--json"]
        try:
            return shows_fault(json.loads(_output_of(command)), Path(folder))
        except (ValueError, KeyError):  # it gave no such report
            return False


def _output_of(command: list[str]) -> bytes:
    """What the command has printed by the time that it ends, or is stopped."""
    lines = []
    with closing(ChildProcess(command)) as child, suppress(ChildGone):
        child.allow(_SECONDS)
        while True:
            lines.append(child.receive())
    return b"\n".join(lines)
