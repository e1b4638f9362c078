"""Turns what Prolog reports into Python exceptions and warnings."""

import re
from functools import reduce
from typing import Any

from pyswip_bridge.bridge.hosts.locate import not_found
from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import (
    ConversionError,
    PrologError,
    PrologLoadError,
    PrologStackError,
    closest,
)
from pyswip_bridge.language import _

_STREAM = re.compile(r"Stream <stream>\(\w+\)[:\d]* ")
_LIKENESS = 0.7  # more than usual, since among so many names some are alike by chance


def query_error(term: Any, text: str, known: list[Any]) -> PrologError:
    """The exception for a Prolog error.

    `known` holds the name and arity of every predicate, if the error is an unknown one.
    """
    message = _STREAM.sub("", text)
    match term:
        case Term("bridge", ("cyclic" | Term("opaque"),)):
            return ConversionError(message, term)
        case Term("bridge", (Term("missing"),)):
            return not_found(message)
        case Term("error", (Term("resource_error"), _)):
            return PrologStackError(message, term)
        case Term("error", (Term("existence_error", ("procedure", Term("/", (name, _)))), _)):
            close = closest(name, {other for other, _arity in known}, cutoff=_LIKENESS)
            if found := sorted({f"{other}/{arity}" for other, arity in known if other == close}):
                names = reduce(_either, found)
                message = _("{error}. Did you mean {names}?", error=message, names=names)
    return PrologError(message, term)


def _either(one: str, other: str) -> str:
    return _("{one} or {other}", one=one, other=other)


def words(fault: Any) -> str:
    """The sentence for a fault that errors.pl has recognised."""
    match fault:
        case Term("missing", (library,)):
            return _(
                "This SWI-Prolog lacks library({library}), which is in its package clib "
                "(on Debian, swi-prolog-core-packages).",
                library=library,
            )
        case Term("too_deep", (limit,)):
            return _("the clause is nested past the limit of {limit:,} levels", limit=limit)
        case "cyclic":
            return _("the answer is a cyclic term, which has no Python form")
        case Term("opaque", (term,)):
            return _(
                "{term} has no Python form; start its variable's name with _ to hide it", term=term
            )
        case Term("unused", (name,)):
            return _("a value is given for {name}, but the goal has no such variable", name=name)
        case "directive":
            return _("a directive is no clause; run it with once, or load it with consult_text")
        case "grammar_rule":
            return _("a grammar rule is kept as a clause with two more arguments; retract that")
        case "halt":
            return _("halt was called; it ends the query, not Python")
        case Term("stack", (size,)):
            return _("Stack limit of {size:,} MB exceeded, perhaps by endless recursion", size=size)
        case Term("unknown", (predicate,)):
            return _("Unknown procedure: {predicate}", predicate=predicate)
    return _("Unhandled exception: {ball}", ball=fault.args[0])


def load_faults(reports: list[Any], kind: str) -> list[PrologLoadError]:
    """The errors, or the warnings, among a consult's reports."""
    return [
        PrologLoadError(
            f"{file}:{line}:{column}: {_STREAM.sub('', text)}", term, file, line, column
        )
        for its_kind, file, line, column, term, text in reports
        if its_kind == kind
    ]
