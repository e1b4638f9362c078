"""load_problem."""

import os
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any, cast

from pyswip_bridge.errors import InputError, suggestion
from pyswip_bridge.files import BOOK_PROBLEMS, PROLOG_SUFFIXES
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.problem import Problem

# The module that reads each kind. It is imported on demand, to keep commands quick.
BUILT_IN = {name: f"book.{name}" for name in BOOK_PROBLEMS}
BUILT_IN |= dict.fromkeys(["tree", "routes"], "book.graphs")
_FILES = dict.fromkeys(PROLOG_SUFFIXES, "prolog.file") | {".py": "python_file", ".csv": "csv_file"}


def load_problem(source: Any, other: Any = None, /, **options: Any) -> Problem:
    """A built-in problem by name, a .pl, .pro, .py or .csv file, a networkx graph, or an
    object in the style of aima-python or simpleai.

    Given a Prolog file and a Python statement of one problem, each engine runs its own.
    The options are start, goal, heuristic, successor, encoding, undirected and weight.
    """
    chosen = Options(**options)
    return _load_one(source, chosen) if other is None else _load_pair(source, other, chosen)


def _load_one(source: Any, options: Options) -> Problem:
    if callable(options.heuristic):  # a Python function, so Prolog has to call back
        problem = _load_one(source, replace(options, heuristic=None))
        return replace(problem, heuristic=options.heuristic, prolog=None)
    reader = import_module(f"pyswip_bridge.readers.{_reader(source)}")
    return cast(Problem, reader.load(source, options))


def _reader(source: Any) -> str:
    if isinstance(source, Problem) or hasattr(source, "actions"):
        return "python_file"
    if hasattr(source, "is_multigraph"):
        return "networkx_graph"
    if isinstance(source, (str, os.PathLike)) and (
        reader := BUILT_IN.get(str(source)) or _FILES.get(Path(source).suffix.lower())
    ):
        return reader
    raise InputError(
        f"{source} is no problem; name one of {', '.join(BUILT_IN)}, "
        f"or a {', '.join(_FILES)} file{suggestion(source, BUILT_IN)}"
    )


def _load_pair(first: Any, second: Any, options: Options) -> Problem:
    from pyswip_bridge.readers import pair

    if _reader(first) != "prolog.file":
        first, second = second, first
    if (_reader(first), _reader(second)) != ("prolog.file", "python_file"):
        raise InputError("two statements of a problem must be a Prolog file and a Python file")
    return pair.load(first, second, options)
