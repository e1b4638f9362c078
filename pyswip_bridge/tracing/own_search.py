"""The user's own search, run on a problem."""

import sys
from contextlib import closing
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Unpack

from pyswip_bridge.errors import InputError, Undecided
from pyswip_bridge.files import PROLOG_SUFFIXES, read_text
from pyswip_bridge.language import _
from pyswip_bridge.readers.python.notebook import code_of
from pyswip_bridge.search.algorithms import find_algorithm
from pyswip_bridge.search.limits import (
    MAX_EXPANSIONS,
    MAX_STEPS,
    TIMEOUT,
    Budget,
)
from pyswip_bridge.search.metered import require_problem
from pyswip_bridge.search.problem import Problem
from pyswip_bridge.search.results import Source, Trace
from pyswip_bridge.search.run import Limits, count_of
from pyswip_bridge.student.entries import Entry, Finder, methods, own_runs
from pyswip_bridge.student.files import (
    PYTHON_SUFFIXES,
    is_prolog,
    new_submission,
    with_what_it_loads,
)
from pyswip_bridge.student.paths import Reading
from pyswip_bridge.student.submission import Bounds, Ended, Ending, Role, Submission, Text
from pyswip_bridge.student.unread import no_search_found, tied_to_its_problem, why_no_path
from pyswip_bridge.tracing.watched import Watched

_MOST_ANSWERS = 100_000


class OwnSearch:
    """`algorithm` picks among several searches in the file."""

    def __init__(
        self,
        program: str | PathLike[str],
        entry: str | None = None,
        algorithm: str | None = None,
        encoding: str | None = None,
    ) -> None:
        self._path, self._entry_text, self._encoding = Path(program), entry, encoding
        self._wanted_method = algorithm and find_algorithm(algorithm).method
        if self._path.suffix.lower() not in (*PROLOG_SUFFIXES, *PYTHON_SUFFIXES):
            raise InputError(_("{program} is no Prolog or Python file", program=program))
        self.language = "prolog" if is_prolog(self._path.name) else "python"
        text = read_text(program, encoding)
        is_notebook = self._path.suffix.lower() == ".ipynb"
        self._main = Text(str(program), code_of(text, str(program)) if is_notebook else text)
        self.method: str | None = None  # known once it has been run

    def trace(
        self,
        problem: Problem,
        answers: int | str = 1,
        max_steps: int | None = None,
        **limits: Unpack[Limits],
    ) -> Trace:
        """With no `max_steps`, the search goes on past the steps that are kept."""
        require_problem(problem)
        budget = Budget(
            limits.get("max_expansions", MAX_EXPANSIONS), limits.get("timeout", TIMEOUT)
        )
        bounds = Bounds(
            min(count_of(answers), _MOST_ANSWERS),
            events=2 * (max_steps or MAX_STEPS // 10),  # not every event is a step
            stops_at_events=max_steps is not None,
            expansions=budget.max_expansions,
        )
        max_depth = limits.get("max_depth")
        try:
            with closing(new_submission(self._path.name, is_own=True)) as submission:
                submission.allow(max(budget.timeout, 10))
                texts = with_what_it_loads(self._main, self._neighbour)
                submission.load(texts)
                entry = self._entry(submission, max_depth is not None)
                watched = Watched(submission, entry, self.method, problem.for_engine(self.language))
                source = Source(self._main.name, self._main.text, self.language)
                found = watched.trace(
                    source, bounds, budget, max_depth, max_steps, others=texts[1:]
                )
                print(watched.printed, end="", file=sys.stderr)
                return found
        except Ended as end:
            raise InputError(f"{self._path}: {end}") from None

    def _neighbour(self, stem: str) -> Text | None:
        suffixes = PROLOG_SUFFIXES if self.language == "prolog" else (".py",)
        name = stem if self.language == "prolog" else stem.replace(".", "/")
        paths = (self._path.parent / (name + suffix) for suffix in suffixes)
        path = next((each for each in paths if each.is_file()), None)
        return Text(str(path), read_text(path, self._encoding)) if path else None

    def _entry(self, submission: Submission, has_depth: bool) -> Entry:
        finder, entries = self._entries(submission, has_depth)
        is_in_doubt = not entries or finder.near_misses or any(each.misfits for each in entries)
        # Its own demonstration is run only if it has something to teach.
        if is_in_doubt and own_runs(submission):
            finder, entries = self._entries(submission, has_depth)
        # A search that crashes or never ends gives no path, and its steps show why.
        broken = [
            miss._replace(reading=Reading(is_walked=True))
            for miss in finder.near_misses.values()
            if miss.probed.expanded
            and (miss.probed.end.is_error or miss.probed.end is Ending.ENDLESS)
        ]
        entries = entries or broken[:1]
        found = [(entry, next(iter(methods(submission, entry)), None)) for entry in entries]
        if len(found) > 1:
            found = [each for each in found if each[1] == self._wanted_method] or found
        if len(found) > 1:
            cause = _("{program} has several searches", program=self._path)
            raise Undecided(cause, [["--entry", entry.name] for entry, _method in found])
        if not found:
            raise InputError(f"{self._path}: {_why_no_entry(finder)}")
        entry, self.method = found[0]
        if has_depth and not entry.takes(Role.DEPTH):
            raise InputError(_("{entry} takes no depth limit (--max-depth)", entry=entry.name))
        return entry

    def _entries(self, submission: Submission, has_depth: bool) -> tuple[Finder, list[Entry]]:
        finder = Finder(
            submission, frozenset([Role.DEPTH] if has_depth else []), may_lack_a_path=True
        )
        return finder, self._given_entries(finder) if self._entry_text else finder.outermost()

    def _given_entries(self, finder: Finder) -> list[Entry]:
        text = self._entry_text or ""
        if "(" in text:
            found = [entry] if (entry := finder.written(text)) else []
        else:
            found = [e for each in finder.named(text) for e in islice(finder.ways_in(each), 1)][:1]
        if not finder.named(text.partition("(")[0].strip()):
            names = ", ".join(each.name for each in finder.routines)
            message = _("{entry} is not defined. It defines: {names}", entry=text, names=names)
            raise InputError(f"{self._path}: {message}")
        return found


def _why_no_entry(finder: Finder) -> str:
    if refusals := [why for routine, why in finder.refusals.items() if routine.loops]:
        return refusals[0]
    if run := next((each for each in own_runs(finder.submission) if each.answer), None):
        return tied_to_its_problem(run)
    if miss := next(iter(finder.near_misses.values()), None):
        return miss.probed.error if miss.probed.undefined else why_no_path(miss)
    return no_search_found(finder.submission)
