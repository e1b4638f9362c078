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
from pyswip_bridge.student.entries import Entry, Finder, methods
from pyswip_bridge.student.files import is_prolog, new_submission, with_what_it_loads
from pyswip_bridge.student.paths import Reading
from pyswip_bridge.student.submission import Bounds, Ended, Submission, Text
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
        if self._path.suffix.lower() not in (*PROLOG_SUFFIXES, ".py"):
            raise InputError(_("{program} is no Prolog or Python file", program=program))
        self.language = "prolog" if is_prolog(self._path.name) else "python"
        self._main = Text(str(program), read_text(program, encoding))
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
        try:
            with closing(new_submission(self._path.name, is_own=True)) as submission:
                submission.allow(max(budget.timeout, 10))
                submission.load(with_what_it_loads(self._main, self._neighbour))
                entry = self._entry(submission, limits.get("max_depth") is not None)
                watched = Watched(submission, entry, self.method, problem.for_engine(self.language))
                source = Source(self._main.name, self._main.text, self.language)
                found = watched.trace(source, bounds, budget, limits.get("max_depth"), max_steps)
                print(watched.printed, end="", file=sys.stderr)
                return found
        except Ended as end:
            raise InputError(f"{self._path}: {end}") from None

    def _neighbour(self, stem: str) -> Text | None:
        suffixes = PROLOG_SUFFIXES if self.language == "prolog" else ()  # Python finds its own
        paths = (self._path.with_name(stem + suffix) for suffix in suffixes)
        path = next((each for each in paths if each.is_file()), None)
        return Text(str(path), read_text(path, self._encoding)) if path else None

    def _entry(self, submission: Submission, has_depth: bool) -> Entry:
        finder = Finder(submission, frozenset(["depth"] if has_depth else []), may_lack_a_path=True)
        entries = self._given_entries(finder) if self._entry_text else finder.outermost()
        # A search that crashes or never ends gives no path, and its steps show why.
        broken = [m for m in finder.near_misses.values() if m.probed.end in ("error", "endless")]
        entries = entries or [miss._replace(reading=Reading(is_walked=True)) for miss in broken[:1]]
        found = [(entry, next(iter(methods(submission, entry)), None)) for entry in entries]
        if len(found) > 1:
            found = [each for each in found if each[1] == self._wanted_method] or found
        if len(found) > 1:
            cause = _("{program} has several searches", program=self._path)
            raise Undecided(cause, [["--entry", entry.name] for entry, _method in found])
        if not found:
            raise InputError(f"{self._path}: {why_no_entry(finder)}")
        entry, self.method = found[0]
        if has_depth and not entry.takes("depth"):
            raise InputError(_("{entry} takes no depth limit (--max-depth)", entry=entry.name))
        return entry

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


def why_no_entry(finder: Finder) -> str:
    if finder.refusal:
        return finder.refusal
    if not finder.near_misses:
        return _(
            "no search was found that takes its moves from one predicate, function or graph, "
            "which ours could replace"
        )
    miss = next(iter(finder.near_misses.values()))
    routine, record = miss.routine, miss.probed
    name, _slash, arity = routine.name.partition("/")
    words = (
        ["Start", "Goal", "Path", *["_"] * 9][: int(arity)] if arity else ["graph", "start", "goal"]
    )
    call = f"{name}({', '.join(words)})"
    error = f" ({record.error})" if record.error else ""
    return _(
        "{name} asks for moves, but no way of calling it gave the path in a small graph{error}. "
        "If its arguments are the cause, write the call out, as in --entry '{call}'",
        name=routine.name,
        error=error,
        call=call,
    )
