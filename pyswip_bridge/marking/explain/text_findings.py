"""The faults that a program's text shows: its syntax errors or, if it has none, its names."""

from collections.abc import Callable

from pyswip_bridge.errors import PrologError
from pyswip_bridge.language import _
from pyswip_bridge.marking.explain import python_checks
from pyswip_bridge.marking.explain.finding import Finding, Kind, finding_at
from pyswip_bridge.marking.explain.prolog_checks import PrologChecks
from pyswip_bridge.marking.explain.python_syntax import PythonSyntax
from pyswip_bridge.marking.explain.repairs import Syntax, syntax_errors
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.submission import Ended, Text, Verdict


def prolog_findings(
    submission: PrologSubmission, texts: list[Text], *, as_marked: bool = False
) -> list[Finding]:
    """The findings in Prolog texts. If they have no syntax errors, the submission loads them.

    Raises Ended at a limit, and with the verdict `review` if it is we who cannot read them.
    """
    checks = PrologChecks(submission, texts, as_marked=as_marked)
    try:
        findings = _syntax_findings(texts, checks.syntax_of)
        if not findings:
            submission.load(texts)
            findings = checks.name_findings()
    except PrologError as error:
        raise Ended(Verdict.REVIEW, error.message) from None
    except Ended as end:
        raise end if end.verdict is Verdict.LIMIT else Ended(Verdict.REVIEW, str(end)) from None
    is_in_doubt = any(each.kind in (Kind.SYNTAX, Kind.UNKNOWN) for each in findings)
    if is_in_doubt and (why := checks.why_unchecked()):
        raise Ended(Verdict.REVIEW, why)
    return findings


def python_findings(texts: list[Text]) -> list[Finding]:
    errors = _syntax_findings(texts, lambda _each: PythonSyntax())
    return errors or python_checks.name_findings(texts)


def _syntax_findings(texts: list[Text], syntax_of: Callable[[Text], Syntax]) -> list[Finding]:
    return [
        finding_at(Kind.SYNTAX, _("syntax error: {what}", what=cause), texts, each.name, line)
        for each in texts
        for line, cause in syntax_errors(each.text, syntax_of(each))
    ]
