"""Turns what Prolog reports into Python exceptions and warnings."""

import re
import warnings
from collections.abc import Callable
from typing import Any

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import (
    ConversionError,
    PrologError,
    PrologLoadError,
    PrologStackError,
    PrologWarning,
)
from pyswip_bridge.files import PROLOG

_OUR_NAMES = re.compile(r"bridge_program_\d+[:_]|(?<=\S)#\d+(?=:|\b)|Stream <stream>\(\w+\)[:\d]* ")
_TURBO_SECTION = re.compile(
    r"^[ \t]*(domains|predicates|clauses|database|constants|goal)[ \t]*(?:%.*)?$", re.I | re.M
)


def query_error(term: Any, text: str, predicates: Callable[[], list[Any]]) -> PrologError:
    message = _OUR_NAMES.sub("", text)
    match term:
        case Term("bridge", ("cyclic" | Term("opaque"),)):
            return ConversionError(message, term)
        case Term("error", (Term("resource_error"), _)):
            return PrologStackError(message, term)
        case Term("error", (Term("existence_error", ("procedure", Term("/", (name, _)))), _)):
            message += _close_names(name, predicates())
    return PrologError(message, term)


def _close_names(name: str, predicates: list[Any]) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name, {known for known, _ in predicates}, n=1, cutoff=0.7)
    found = sorted({f"{known}/{arity}" for known, arity in predicates if known in close})
    return f". Did you mean {' or '.join(found)}?" if found else ""


def report_load(reports: list[Any], source: str) -> None:
    """Raise the errors of a consult, or else pass on its warnings."""
    found: dict[str, list[PrologLoadError]] = {"error": [], "warning": []}
    for kind, load_id, line, column, term, text in reports:
        file = _OUR_NAMES.sub("", load_id)
        error = PrologLoadError(f"{file}:{line}:{column}: {_OUR_NAMES.sub('', text)}", term)
        error.file, error.line, error.column = file, line, column
        found[kind].append(error)
    if errors := found["error"]:
        errors[0].message = "\n".join(error.message for error in errors[:5])
        if turbo := turbo_prolog_advice(source):
            errors[0].line, errors[0].column = turbo[0], 1
            errors[0].message = f"{errors[0].file}:{turbo[0]}:1: {turbo[1]}"
        errors[0].args = (errors[0].message,)
        raise errors[0]
    for warning in found["warning"]:
        if str(PROLOG) not in warning.message:  # replacing the textbook's clauses is no slip
            warnings.warn(warning.message, PrologWarning, stacklevel=3)


def turbo_prolog_advice(source: str) -> tuple[int, str] | None:
    """The first line that shows the source to be Turbo Prolog, and what to change."""
    sections = list(_TURBO_SECTION.finditer(source))
    if not sections:
        return None
    return source.count("\n", 0, sections[0].start()) + 1, (
        f"This is Turbo Prolog, with the sections {', '.join(each[1] for each in sections)}. "
        "For SWI-Prolog keep only the clauses: delete the section headings, the declarations "
        "and the goal section."
    )
