"""Turns what Prolog reports into Python exceptions and warnings."""

import re
from typing import Any

from pyswip_bridge.bridge.locate import not_found
from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import (
    ConversionError,
    PrologError,
    PrologLoadError,
    PrologStackError,
    closest,
)

_STREAM = re.compile(r"Stream <stream>\(\w+\)[:\d]* ")


def query_error(term: Any, text: str, known: list[Any]) -> PrologError:
    """`known` holds the name and arity of every predicate, if the error is an unknown one."""
    message = _STREAM.sub("", text)
    match term:
        case Term("bridge", ("cyclic" | Term("opaque"),)):
            return ConversionError(message, term)
        case Term("bridge", (Term("missing"),)):
            return not_found(message)
        case Term("error", (Term("resource_error"), _)):
            return PrologStackError(message, term)
        case Term("error", (Term("existence_error", ("procedure", Term("/", (name, _)))), _)):
            close = closest(name, {other for other, _ in known}, cutoff=0.7)
            if found := sorted({f"{other}/{arity}" for other, arity in known if other == close}):
                message += f". Did you mean {' or '.join(found)}?"
    return PrologError(message, term)


def load_faults(reports: list[Any], kind: str) -> list[PrologLoadError]:
    """The errors, or the warnings, among a consult's reports."""
    return [
        PrologLoadError(
            f"{file}:{line}:{column}: {_STREAM.sub('', text)}", term, file, line, column
        )
        for its_kind, file, line, column, term, text in reports
        if its_kind == kind
    ]
