"""Comparisons as plain text: of two engines, and of several searches of one problem."""

from collections.abc import Sequence

from pyswip_bridge.language import _, later, translated
from pyswip_bridge.search.results import Comparison, Result
from pyswip_bridge.search.text import (
    advice_past_limit,
    answer_lines,
    ending_lines,
    heading,
    note_lines,
    outcome,
    runner_of,
    table,
    wrapped,
)
from pyswip_bridge.search.words import grouped, number

# The statuses and verdicts of a table, named here so that they are translated.
_OUTCOMES = [
    *[later("solved"), later("no-solution"), later("limit")],
    *[later("agree"), later("differ"), later("inconclusive")],
]


def comparison_text(comparison: Comparison) -> str:
    prolog, python = comparison.prolog, comparison.python
    own = next((each for each in (prolog, python) if each.program), None)
    book = prolog if own is python else python
    lines = [*heading(python.problem), ""]
    if python.problem.unsolvable:
        return "\n".join([*lines, *ending_lines(python), _("Neither engine had to search.")])
    pair = _("Prolog and Python")
    if own:
        pair = _("{one} and {other}", one=runner_of(own), other=runner_of(book))
    note = note_lines(own or book)
    if comparison.verdict == "agree":
        found = outcome(book) if own else f"{outcome(book)} ({book.algorithm})"
        agreed = _("{pair} agree: {outcome}.", pair=pair, outcome=found)
        return "\n".join(
            [*lines, *answer_lines(prolog), *wrapped(agreed), *ending_lines(book), *note]
        )
    for result in (prolog, python):
        name = runner_of(result) if own else result.engine.title()
        lines += [f"{name}: {outcome(result)}", *answer_lines(result)]
    if comparison.difference:
        return "\n".join([*lines, _("{pair} differ:", pair=pair), comparison.difference, *note])
    advice = advice_past_limit(prolog if prolog.status == "limit" else python)
    doubt = _("Inconclusive: {reason}. {advice}", reason=comparison.reason, advice=advice)
    return "\n".join(lines + wrapped(doubt) + note)


def experiment_text(runs: Sequence[Result | Comparison], names: Sequence[str]) -> str:
    """Several searches of one problem, each under its name."""
    rows = []
    for name, run in zip(names, runs, strict=True):
        result = run.python if isinstance(run, Comparison) else run
        path, cost = result.path, result.cost
        rows.append(
            [
                name,
                translated(run.verdict if isinstance(run, Comparison) else result.status),
                "-" if path is None else grouped(len(path) - 1),
                "-" if cost is None else number(cost),
                grouped(result.expanded),
                grouped(result.seconds * 1000, 1),
            ]
        )
    header = [_("algorithm"), _("result"), _("moves"), _("cost"), _("expansions"), _("time, ms")]
    lines = [*heading(result.problem), "", *table([header, *rows], numeric=[2, 3, 4, 5])]
    for name, run in zip(names, runs, strict=True):
        if remark := getattr(run, "difference", None) or run.reason:
            lines += wrapped(f"{name}: {remark}", "  ")
    return "\n".join(lines + note_lines(result))
