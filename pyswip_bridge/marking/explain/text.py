"""An explanation as plain text."""

from pyswip_bridge.language import _
from pyswip_bridge.marking.explain.explanation import Explanation
from pyswip_bridge.marking.explain.finding import Kind, findings_lines
from pyswip_bridge.search.text import wrapped
from pyswip_bridge.search.words import printable

_INDENT = " " * 4


def explanation_text(found: Explanation, command: str | None) -> str:
    """The faults of its text, what the file is, the faults of its runs, and what to do next."""
    if found.refusal:
        return printable(found.refusal)
    paragraphs = [
        findings_lines([each for each in found.findings if each.kind.is_of_the_text]),
        [line for fact in _facts(found) for line in wrapped(printable(fact), "  ")],
        findings_lines([each for each in found.findings if not each.kind.is_of_the_text]),
    ]
    if found.remarks:
        paragraphs.append([_("No harm was seen to come of these:"), *findings_lines(found.remarks)])
    if command:
        paragraphs.append([_("To step through the first fault:"), _INDENT + printable(command)])
    if not found.findings and found.searches and found.is_all_checked:
        paragraphs.append([_("No fault was found.")])
    elif not found.findings:
        paragraphs.append([_("No fault was found in what could be checked.")])
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def _facts(found: Explanation) -> list[str]:
    if not found.problem:  # the file was not run
        return []
    no_search = _(
        "No search was found. If the file has one, let it take its moves from a separate "
        "predicate or function."
    )
    searches = [each.message for each in found.searches] or [no_search]
    is_a_finding = any(each.kind is Kind.HEURISTIC for each in found.findings)
    heuristic = [found.heuristic] if found.heuristic and not is_a_finding else []
    return [found.problem, *searches, *heuristic]
