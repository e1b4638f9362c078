"""load_problem."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from pyswip_bridge.errors import InputError, suggestion
from pyswip_bridge.files import BOOK_PROBLEMS, PROLOG_SUFFIXES
from pyswip_bridge.language import _
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.problem import Problem

Load = Callable[[Any, Options], Problem]

# The module that reads each kind. It is imported on demand, to keep commands quick.
BUILT_IN = {name: f"book.{name}" for name in BOOK_PROBLEMS}
BUILT_IN |= dict.fromkeys(["tree", "routes"], "book.graphs")
_FILES = dict.fromkeys(PROLOG_SUFFIXES, "prolog.file") | {".csv": "csv_file"}
_FILES |= dict.fromkeys([".py", ".ipynb"], "python.file")


def load_problem(source: Any, other: Any = None, /, **options: Any) -> Problem:
    """A built-in problem by name, a .pl, .pro, .py or .csv file, a networkx graph, or an
    object in the style of aima-python or simpleai.

    Given a Prolog file and a Python statement of one problem, each engine runs its own.
    The options are start, goal, heuristic, successor, encoding, undirected and weight.
    """
    chosen = Options(**options)
    return _load_one(source, chosen) if other is None else _load_pair(source, other, chosen)


def load_for_each(source: Any, heuristics: Sequence[Any], **options: Any) -> list[Problem]:
    """One problem under each heuristic, with the same states."""
    if _reader(source) == "python.file" and isinstance(source, (str, os.PathLike)):
        from pyswip_bridge.readers.python.file import PythonFile

        # Each run of a file makes its classes anew, and states of two classes are never equal.
        load = PythonFile.at(source, options.get("encoding")).load
    else:
        load = None
    return [_load_one(source, Options(heuristic=each, **options), load) for each in heuristics]


def _load_one(source: Any, options: Options, load: Load | None = None) -> Problem:
    reader = _reader(source)
    load = load or cast(Load, import_module(f"pyswip_bridge.readers.{reader}").load)
    reads_it_itself = reader == "networkx_graph" and callable(options.heuristic)
    if reads_it_itself or not _has_outside_heuristic(options):
        return load(source, options)
    from pyswip_bridge.readers.heuristic_file import with_heuristic

    # A Prolog file is not asked to choose among heuristics of its own.
    own = "none" if reader == "prolog.file" else None
    return with_heuristic(load(source, replace(options, heuristic=own)), options)


def _has_outside_heuristic(options: Options) -> bool:
    given = options.heuristic
    is_path = isinstance(given, (str, os.PathLike))
    return callable(given) or (is_path and Path(given).suffix.lower() in (*PROLOG_SUFFIXES, ".py"))


def _reader(source: Any) -> str:
    if isinstance(source, Problem) or hasattr(source, "actions"):
        return "python.file"
    if hasattr(source, "is_multigraph"):
        return "networkx_graph"
    if isinstance(source, (str, os.PathLike)) and (
        reader := BUILT_IN.get(str(source)) or _FILES.get(Path(source).suffix.lower())
    ):
        return reader
    raise InputError(
        _(
            "{source} is no problem; name one of {names}, or a {kinds} file{suggestion}",
            source=source,
            names=", ".join(BUILT_IN),
            kinds=", ".join(_FILES),
            suggestion=suggestion(source, BUILT_IN),
        )
    )


def _load_pair(first: Any, second: Any, options: Options) -> Problem:
    from pyswip_bridge.readers import pair

    if _reader(first) != "prolog.file":
        first, second = second, first
    if (_reader(first), _reader(second)) != ("prolog.file", "python.file"):
        raise InputError(_("two statements of a problem must be a Prolog file and a Python file"))
    if _has_outside_heuristic(options):
        raise InputError(_("each of two statements brings its own heuristic"))
    return pair.load(first, second, options)
