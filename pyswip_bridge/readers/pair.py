"""One problem, stated once in Prolog and once in Python."""

from dataclasses import dataclass, is_dataclass, replace
from enum import Enum
from functools import partial
from typing import Any, Self

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.prolog import file as prolog_file
from pyswip_bridge.readers.prolog.reader import pattern_of
from pyswip_bridge.readers.python import file as python_file
from pyswip_bridge.search.problem import Problem
from pyswip_bridge.search.states import parts_of, plain, same_state


@dataclass(frozen=True, kw_only=True)
class Pair(Problem):
    """The Python statement, with the Prolog one beside it."""

    in_prolog: Problem

    def for_engine(self, engine: str) -> Problem:
        return self.in_prolog if engine == "prolog" else self

    def picklable(self) -> Self:
        return Problem.picklable(replace(self, in_prolog=self.in_prolog.picklable()))


def load(prolog_path: Any, python_source: Any, options: Options) -> Problem:
    """One problem, with the rules of both files.

    Start and goal are written as in Prolog and apply to both; the rest is the Prolog file's.
    """
    heuristic = "none" if options.heuristic == "none" else None
    python = python_file.load(
        python_source, Options(heuristic=heuristic, encoding=options.encoding)
    )
    prolog = prolog_file.load(prolog_path, options, default_start=plain(python.start))
    if options.start is not None:
        try:
            python = replace(python, start=_shaped_like(python.start, prolog.start))
        except TypeError:
            raise InputError(
                _(
                    "the start {start} is unlike {example}",
                    start=options.start,
                    example=repr(python.start),
                )
            ) from None
    if (pattern := pattern_of(prolog.goal)) is not None:
        python = replace(python, is_goal=partial(same_state, pattern))
    return Pair(
        python.start,
        python.successors,
        python.is_goal,
        python.heuristic,
        name=_("{one} and {other}", one=prolog.name, other=python.name),
        notes=prolog.notes,
        own_search=prolog.own_search or python.own_search,
        in_prolog=prolog,
    )


def _shaped_like(example: Any, term: Any) -> Any:
    """A Prolog term as a Python state of the same kind as `example`."""
    parts, models = parts_of(term), parts_of(example)
    if parts is None:
        if isinstance(example, (bool, Enum)):
            choices = type(example) if isinstance(example, Enum) else [False, True]
            return next((each for each in choices if same_state(term, each)), term)
        return term
    if isinstance(example, Term):
        return term
    if isinstance(term, Term) and models and len(models) == len(parts) + 1:
        parts = (term.name, *parts)
    if models is None or len(models) != len(parts) or isinstance(example, frozenset):
        models = (models[0] if models else None,) * len(parts)
    items = list(map(_shaped_like, models, parts))
    if isinstance(example, frozenset):
        return frozenset(items)
    is_record = is_dataclass(example) or hasattr(example, "_fields")
    return type(example)(*items) if is_record else tuple(items)
