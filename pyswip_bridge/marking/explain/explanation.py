"""All that can be said of a student's program, with no exercise. It takes texts, not files."""

from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from pyswip_bridge.errors import PrologError
from pyswip_bridge.language import _
from pyswip_bridge.marking.explain.crash_causes import with_meaning
from pyswip_bridge.marking.explain.finding import Finding, Kind, finding_from
from pyswip_bridge.marking.explain.problem import StatedProblem
from pyswip_bridge.marking.explain.searches import Search, crashes, described, fault_of, missed_best
from pyswip_bridge.marking.explain.text_findings import prolog_findings, python_findings
from pyswip_bridge.marking.searches import searches_of
from pyswip_bridge.search.limits import TIMEOUT
from pyswip_bridge.student.files import is_prolog
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.python.submission import PythonSubmission
from pyswip_bridge.student.submission import Ended, Submission, Text, Verdict


@dataclass
class Explanation:
    findings: list[Finding] = field(default_factory=list)  # the file is right if there are none
    remarks: list[Finding] = field(default_factory=list)  # worth knowing, but no faults
    problem: str | None = None
    searches: list[Search] = field(default_factory=list)
    heuristic: str | None = None
    refusal: str | None = None  # why the file could not be examined at all
    is_all_checked: bool = True  # each search that was found could be judged

    def as_json(self) -> dict[str, Any]:
        return {
            "findings": [each._asdict() for each in self.findings],
            "remarks": [each._asdict() for each in self.remarks],
            "problem": self.problem,
            "searches": [each._asdict() for each in self.searches],
            "heuristic": self.heuristic,
        }


def explain(
    texts: list[Text], timeout: float | None = None, *, is_own: bool = False
) -> Explanation:
    """What the program is, and what is wrong with it.

    The first text is the main file. Python is confined, as in marking, unless it `is_own`.

    The text, the searches and the problem each have `timeout` seconds.
    """
    found = Explanation()
    if not texts[0].text.strip():
        return Explanation([Finding(Kind.PROBLEM, _("the file is empty; was it saved?"))])
    in_prolog = is_prolog(texts[0].name)
    submission = PrologSubmission(is_own) if in_prolog else PythonSubmission(is_own, is_model=True)
    with closing(submission):
        try:
            _fill(found, submission, texts, timeout or TIMEOUT)
        except Ended as end:
            _add_ending(found, end, texts)
        except PrologError as error:  # in our own Prolog, since the file's are caught there
            _add_ending(found, Ended(Verdict.REVIEW, error.message), texts)
    _excuse_warnings(found)
    found.findings = [
        each._replace(message=with_meaning(each.message)) if each.kind is Kind.CRASH else each
        for each in found.findings
    ]
    return found


def _fill(found: Explanation, submission: Submission, texts: list[Text], seconds: float) -> None:
    submission.are_book_names_promised = False
    submission.allow(seconds)
    if isinstance(submission, PrologSubmission):
        found.findings += prolog_findings(submission, texts)
    else:
        found.findings += python_findings(texts)
    if any(each.kind is not Kind.WARNING for each in found.findings):
        return  # a run would only show the same fault again, less clearly
    if isinstance(submission, PythonSubmission):
        submission.load(texts)

    submission.allow(seconds)
    lines = {each.name: each.source[0].line for each in submission.routines() if each.source}
    searches = sorted(searches_of(submission, texts), key=lambda each: lines.get(each.entry, 0))
    faults = [fault for each in searches if (fault := fault_of(each, submission, texts))]
    _add_new(found, [*faults, *crashes(submission, texts)])

    submission.allow(seconds)
    problem = StatedProblem(submission, texts, searches)
    found.problem, found.heuristic = problem.description, problem.heuristic
    found.searches = [described(each, problem.shortest) for each in searches]
    found.is_all_checked = all(each.mark.verdict != Verdict.REVIEW for each in searches)
    _add_new(found, problem.findings)
    if problem.shortest and not problem.findings:  # a heuristic that overestimates is the cause
        misses = (missed_best(each, problem.shortest, submission, texts) for each in searches)
        found.findings += filter(None, misses)


def _add_new(found: Explanation, findings: list[Finding]) -> None:
    """One crash may be met by several runs."""
    for new in findings:
        is_a_crash = new.kind is Kind.CRASH and new.line is not None
        known = [(each.line, each.file) for each in found.findings if each.kind is Kind.CRASH]
        if not (is_a_crash and (new.line, new.file) in known):
            found.findings.append(new)


def _add_ending(found: Explanation, end: Ended, texts: list[Text]) -> None:
    if end.verdict is Verdict.REVIEW:
        found.refusal = _("{file} cannot be examined: {why}", file=texts[0].name, why=end)
    elif end.verdict is Verdict.LIMIT:
        message = _("{limit}; look for a loop with no end, or raise --timeout", limit=end)
        found.findings.append(Finding(Kind.ENDLESS, message))
    else:
        found.findings.append(finding_from(Kind.CRASH, str(end), texts))


def _excuse_warnings(found: Explanation) -> None:
    """A singleton, say, is no fault if the file has searches and all have been shown right."""
    only_warnings = all(each.kind is Kind.WARNING for each in found.findings)
    if only_warnings and found.searches and all(each.is_right for each in found.searches):
        found.remarks, found.findings = [*found.findings, *found.remarks], []
