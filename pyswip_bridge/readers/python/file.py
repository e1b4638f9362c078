"""A Python file, a notebook, a Problem or an object like one, with the user's options applied."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import inf
from pathlib import Path
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import read_text
from pyswip_bridge.language import _
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.python import named
from pyswip_bridge.readers.python.classes import has_its_methods, problem_of
from pyswip_bridge.readers.python.disk import DraftDisk
from pyswip_bridge.readers.python.notebook import code_of
from pyswip_bridge.readers.python.observed import observed_problem
from pyswip_bridge.readers.python.reading import Reading, read_run
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.readers.python.user_code import run_file
from pyswip_bridge.search.problem import Problem


class NoSearch(InputError):
    """The file neither names a successor function nor runs a search."""


def load(source: Any, options: Options) -> Problem:
    if not (isinstance(source, Problem) or has_its_methods(source)):
        return PythonFile.at(source, options.encoding).load(source, options)
    options.allow_only("heuristic successor", _("a Python problem"))
    source = source if isinstance(source, Problem) else problem_of(source)
    return named.problem_named({"problem": source}, source, options)


class PythonFile:
    """The documented names come first. A file that lacks them is read from its own run."""

    def __init__(
        self, path: Any, text: str, names: dict[str, Any] | None = None, seconds: float = inf
    ) -> None:
        """`names` are its globals, if it has been run already. `seconds` is as in read_run."""
        self._path, self._text, self._names, self._seconds = path, text, names, seconds

    @classmethod
    def at(cls, path: Any, encoding: str | None) -> "PythonFile":
        text = read_text(path, encoding)
        return cls(
            path, code_of(text, str(path)) if Path(path).suffix.lower() == ".ipynb" else text
        )

    def load(self, name: Any, options: Options) -> Problem:
        """Messages call the file by `name`. Problems from one PythonFile have the same states."""
        options.allow_only("heuristic successor", _("a Python problem"))
        try:
            with DraftDisk().in_use():
                self._names = self._names or run_file(self._path, self._text)
        except InputError as error:
            waits = isinstance(error.__cause__, EOFError)
            if not (waits or any(search.reached_goal for search in self.reading.searches)):
                raise
            return self.observed(name, options)
        try:
            problem = named.problem_among(self._names, self._text, name, options)
        except named.NamesMissing as missing:
            if options.successor is not None:
                raise
            return self._observed_despite(missing, name, options)
        problem = replace(problem, own_search=named.own_search_in(self._text, self._path))
        if not problem.has_costs and options.successor is None and self._has_run_with_costs():
            return self.observed(name, options)  # its class has them under a name of its own
        if not named.lacks_costs(problem, self._names):
            return self._with_playback(problem, options) if problem.own_search else problem
        # This is not what the names promise, so a search in the file knows better what they mean.
        if options.successor is None and any(s.reached_goal for s in self.reading.searches):
            return self.observed(name, options)
        problem = named.with_unit_costs(problem)
        return _not_consulted(problem) if problem.own_search else problem

    def _has_run_with_costs(self) -> bool:
        return any(search.adds_up_costs for search in self.reading.searches if search.reached_goal)

    def _with_playback(self, problem: Problem, options: Options) -> Problem:
        """A search that solves the stated problem may still keep a guard to itself."""
        if (options.goal, options.successor) == (None, None):
            with suppress(InputError):  # no run confirms the search
                search, observed = self._chosen
                is_from_the_start = search.takes_plain_states and search.start == problem.start
                if is_from_the_start and all(
                    search.is_goal(state) == bool(problem.is_goal(search.space.value(state)))
                    for state in search.met
                ):
                    return replace(problem, playback=observed.playback)
        return _not_consulted(problem)

    @cached_property
    def reading(self) -> Reading:
        return read_run(self._path, self._text, seconds=self._seconds)

    @cached_property
    def _chosen(self) -> tuple[Search, Problem]:
        return self.reading.chosen()

    def observed(self, name: Any, options: Options) -> Problem:
        """The problem that its own search solves, whatever its names say."""
        try:
            search, problem = self._chosen
        except InputError as doubt:
            raise InputError(f"{name}: {doubt}") from None
        return observed_problem(search, problem, options)

    def _observed_despite(self, missing: InputError, name: Any, options: Options) -> Problem:
        try:
            search, problem = self._chosen
        except InputError as doubt:
            names_its_moves = "successors" in (self._names or {})
            if self.reading.searches and not names_its_moves:
                raise InputError(f"{name}: {doubt}") from None
            raise (InputError if names_its_moves else NoSearch)(
                _("{missing}. Nor can it be read by running it: {why}", missing=missing, why=doubt)
            ) from None
        return observed_problem(search, problem, options)


def _not_consulted(problem: Problem) -> Problem:
    note = _(
        "The file's own search was not consulted on this answer. {note}", note=problem.own_search
    )
    return replace(problem, own_search=note)
