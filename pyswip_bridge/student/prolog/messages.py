"""What Prolog reports of a submission, in words."""

import re
from collections.abc import Mapping
from typing import Any

from pyswip_bridge.bridge.terms import Term, prolog_text
from pyswip_bridge.errors import PrologError
from pyswip_bridge.files import stray_character_note
from pyswip_bridge.language import _, later, translated
from pyswip_bridge.student.submission import Ending, Outcome, located

_LONGEST_MESSAGE = 500
SYNTAX_ERRORS = {
    "operator_expected": later("a full stop, a comma or an operator is missing"),
    "operator_clash": later("two operators clash; add brackets"),
    "operator_balance": later("an operator lacks one of its sides"),
    "end_of_clause": later("the clause ends too early; look for an unclosed bracket"),
    "end_of_clause_expected": later("a full stop is missing"),
    "end_of_file": later("the file ends in the middle of a clause; a full stop may be missing"),
    "cannot_start_term": later("a bracket or a comma is out of place"),
}


def predicate_name(predicate: Term) -> str:
    return "{}/{}".format(*predicate.args)


def outcome_of(ending: Any) -> Outcome:
    """The Outcome of an ending that run_limited/5 gives."""
    match ending:
        case Term("done", (answers,)):
            return Outcome(answers, Ending.DONE, "")
        case Term("undefined", (predicate,)):
            message = _("unknown predicate {name}", name=predicate_name(predicate))
            return Outcome([], Ending.UNDEFINED, message)
        case Term(end, (message,)):
            without_module = re.sub(r"\bsubmission\d+:", "", message)
            return Outcome([], Ending(end), without_module[:_LONGEST_MESSAGE])
    return Outcome([], Ending(ending), "")


def refusal(error: PrologError, texts: Mapping[str, str] | None = None) -> str:
    """Why a submission cannot be loaded or run. `texts` are its files, the main one first."""
    match error.term:
        case Term("refused", (Term("syntax", (file, line, what)),)) if texts and file in texts:
            known = SYNTAX_ERRORS.get(prolog_text(what))
            cause = translated(known) if known else prolog_text(what).replace("_", " ")
            message = _("syntax error: {what}", what=cause) + stray_character_note(
                texts[file], line
            )
            return located(message, line, None if file == next(iter(texts)) else file)
        case Term("refused", (Term("sandbox", (predicate,)),)):
            return _("the sandbox does not allow {predicate}", predicate=predicate_name(predicate))
        case Term("refused", ("unknown_goal",)):
            return _("the sandbox cannot tell which goal is called")
        case Term("refused", ("module",)):
            return _("a clause may not name a module")
    return error.message
