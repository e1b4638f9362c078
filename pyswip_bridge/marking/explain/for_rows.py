"""The findings with which `check` opens a row."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress

from pyswip_bridge.marking.explain.finding import Finding, Kind
from pyswip_bridge.marking.explain.text_findings import prolog_findings, python_findings
from pyswip_bridge.marking.part import Mark, Part
from pyswip_bridge.marking.programs import Program
from pyswip_bridge.search.limits import SUBMISSION_TIMEOUT
from pyswip_bridge.student.files import is_prolog
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.submission import Ended, Verdict

LentProlog = Callable[[], AbstractContextManager[PrologSubmission]]


def findings_for_row(
    failing: list[Program], marked: list[Program], parts: Sequence[Part], prolog: LentProlog
) -> list[Finding]:
    """The failing programs' findings, each once. If a row has several, each names its file."""
    has_several = len({program[0] for program in marked}) > 1
    findings: list[Finding] = []
    for program in map(list, dict.fromkeys(map(tuple, failing))):
        for each in _findings_in(program, parts, prolog):
            is_unnamed = has_several and each.file is None
            findings.append(each._replace(file=program[0].name) if is_unnamed else each)
    return list(dict.fromkeys(findings))


def _findings_in(program: Program, parts: Sequence[Part], prolog: LentProlog) -> list[Finding]:
    if not is_prolog(program[0].name):
        return python_findings(program)
    has_own_model = any(part.asks_for_model for part in parts)
    # A heuristic for the teacher's problem may call any of the teacher's clauses.
    may_borrow = not has_own_model and any(part.asks_for_heuristic for part in parts)
    with suppress(Ended), prolog() as submission:  # the row's marks say why it ended
        submission.allow(SUBMISSION_TIMEOUT)
        submission.are_book_names_promised = not has_own_model
        found = prolog_findings(submission, program, as_marked=True)
        return [each for each in found if not (may_borrow and each.kind is Kind.UNKNOWN)]
    return []


def with_cause(mark: Mark, program: Program, findings: Sequence[Finding]) -> Mark:
    """The mark of a program that could not be loaded, with the cause of its first syntax error."""
    names = [None, *(each.name for each in program)]
    errors = [each for each in findings if each.kind is Kind.SYNTAX and each.file in names]
    is_an_error = mark.verdict == Verdict.ERROR
    return mark._replace(message=str(errors[0])) if errors and is_an_error else mark
