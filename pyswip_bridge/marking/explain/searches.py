"""A submission's searches, in words, each with its fault if it has one."""

from typing import Any, NamedTuple

from pyswip_bridge.language import _, plural
from pyswip_bridge.marking.explain.finding import Finding, Kind, finding_at, finding_from
from pyswip_bridge.marking.method_names import title_of
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.marking.searches import FoundSearch, searches_of
from pyswip_bridge.student.entries import own_runs
from pyswip_bridge.student.submission import Ending, Submission, Text, Verdict


class Search(NamedTuple):
    """A field that is None could not be told."""

    entry: str
    method: str | None
    is_right: bool | None
    is_shortest: bool | None
    message: str
    fault: Finding | None

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name != "fault"}


def described_searches(submission: Submission, texts: list[Text]) -> list[Search]:
    """In the order in which they are written. May raise Ended."""
    found = {each.entry: each for each in searches_of(submission)}
    entries = sorted(found, key=lambda entry: place_of(submission, entry, texts) or ("", 0))
    return [_described(found[entry], submission, texts) for entry in entries]


def crashes(submission: Submission, texts: list[Text]) -> list[Finding]:
    """Those of the file's own run."""
    errors = [run.error for run in own_runs(submission) if run.end is Ending.ERROR]
    return [finding_from(Kind.RUN, error, texts) for error in dict.fromkeys(errors)]


def place_of(submission: Submission, name: str, texts: list[Text]) -> tuple[str, int] | None:
    """The file and the line at which a routine starts."""
    for routine in submission.routines():
        if routine.name == name and routine.source:
            first = routine.source[0]
            files = [each.name for each in texts if (first.file or "").endswith(each.file_name)]
            return next(iter(files), texts[0].name), first.line
    return None


def said_by(mark: Mark) -> str:
    """All that a mark says, as sentences."""
    parts = [mark.message, mark.hint]
    if mark.case and mark.expected and mark.got:
        shown = {"case": mark.case, "expected": mark.expected, "got": mark.got}
        parts.append(_("On {case}: expected {expected}, but got {got}", **shown))
    elif mark.case and mark.got:
        parts.append(_("On {case}: {got}", case=mark.case, got=mark.got))
    return " ".join(part.rstrip(".") + "." for part in parts if part)


def _described(search: FoundSearch, submission: Submission, texts: list[Text]) -> Search:
    fault = _fault_of(search, submission, texts)
    message = " ".join([_method_of(search), *_answers_of(search)])
    return Search(search.entry, search.method, search.is_right, search.is_shortest, message, fault)


def _fault_of(search: FoundSearch, submission: Submission, texts: list[Text]) -> Finding | None:
    if search.mark.verdict in (Verdict.PASS, Verdict.REVIEW):
        return None
    message = f"{search.entry}: {said_by(search.mark)}"
    if search.mark.verdict == Verdict.ERROR:
        crash = finding_from(Kind.RUN, message, texts)
        if crash.line:
            return crash
    if place := place_of(submission, search.entry, texts):
        return finding_at(Kind.SEARCH, message, texts, *place)
    return Finding(Kind.SEARCH, message)


def _method_of(search: FoundSearch) -> str:
    if search.method:
        return _("{entry} is {method}.", entry=search.entry, method=title_of(search.method))
    return _("{entry} is a search whose method could not be told.", entry=search.entry)


def _answers_of(search: FoundSearch) -> list[str]:
    sentences = []
    if search.own_path:
        sentences.append(
            plural(
                "Its path for the file's problem has {count} move.",
                "Its path for the file's problem has {count} moves.",
                len(search.own_path) - 1,
            )
        )
    if search.is_right is None:
        return [*sentences, _("Its answers could not be checked: {why}", why=said_by(search.mark))]
    if not search.is_right:
        return [*sentences, _("It does not always give a right answer.")]
    if search.is_shortest is None:
        return [*sentences, _("Its answers are right, but need not be the shortest.")]
    if search.is_shortest:
        return [*sentences, _("Its answers are right, and the shortest.")]
    return [*sentences, _("Its answers are right, but not always the shortest.")]
