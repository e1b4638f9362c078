"""The commands that may show a file's first fault step by step. Only a run tells which does."""

from collections.abc import Iterator
from typing import NamedTuple

from pyswip_bridge.marking.explain.explanation import Explanation
from pyswip_bridge.marking.explain.finding import Kind

_SMALL_PROBLEMS = ["tree", "routes"]
_STEPS = "300"  # enough to see a loop go round, and few enough to step through
_STATUSES = {Kind.CRASH: "error", Kind.ENDLESS: "limit", Kind.NO_ANSWER: "no-solution"}


class Attempt(NamedTuple):
    words: list[str]  # of `audit`, `trace` or `check`
    status: str | None = None  # with which a trace must end, unless any will do


def attempts(found: Explanation, file: str) -> Iterator[Attempt]:
    """The commands to try, the most telling first."""
    first = next((each for each in found.findings if not each.kind.is_of_the_text), None)
    if first is None or first.kind is Kind.PROBLEM:
        return
    if first.kind is Kind.HEURISTIC:
        yield Attempt(["audit", file])
        return
    entry = ["--entry", first.entry] if first.entry else []
    trace = ["--program", file, *entry, "--max-steps", _STEPS]
    if status := _STATUSES.get(first.kind):
        for problem in [file, *_SMALL_PROBLEMS]:
            yield Attempt(["trace", problem, *trace], status)
    for search in found.searches:
        if search.entry == first.entry:  # it finds the smallest graph on which the search fails
            yield Attempt(["check", search.judged_as, file, "--entry", search.entry])
    if not status:  # a wrong order shows in any run
        yield Attempt(["trace", file, *trace])
