"""An explanation as plain text."""

from collections.abc import Sequence

from pyswip_bridge.language import _
from pyswip_bridge.marking.explain.explanation import Explanation
from pyswip_bridge.marking.explain.finding import Finding, Kind
from pyswip_bridge.search.words import printable

_OF_THE_TEXT = (Kind.SYNTAX, Kind.NAME, Kind.WARNING)
_LONGEST_LINE = 200  # characters of the file's line that are shown


def explanation_text(found: Explanation, command: str | None) -> str:
    """The faults of its text, what the file is, the faults of its runs, and what to do next."""
    is_told_later = any(each.kind is Kind.HEURISTIC for each in found.findings)
    paragraphs: list[Sequence[str | None]] = [
        [_shown(each) for each in found.findings if each.kind in _OF_THE_TEXT],
        [
            found.problem,
            *(each.message for each in found.searches),
            None if is_told_later else found.heuristic,
        ],
        [_shown(each) for each in found.findings if each.kind not in _OF_THE_TEXT],
        [_("Worth a look:"), *map(_shown, found.remarks)] if found.remarks else [],
        [_("To step through the first fault:"), f"    {command}"] if command else [],
        [] if found.findings else [_("No fault was found.")],
    ]
    return "\n\n".join(filter(None, ("\n".join(filter(None, each)) for each in paragraphs)))


def _shown(finding: Finding) -> str:
    if not finding.source:
        return str(finding)
    return f"{finding}\n    {printable(finding.source.expandtabs(1)[:_LONGEST_LINE])}"
