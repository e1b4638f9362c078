"""Results, comparisons and paths as plain text."""

import math
import shutil
import textwrap
from collections.abc import Sequence

from pyswip_bridge.language import _, later, plural, translated
from pyswip_bridge.search.algorithms import ALGORITHMS
from pyswip_bridge.search.pictures import picture
from pyswip_bridge.search.problem import Answer, Problem, State
from pyswip_bridge.search.results import Comparison, Result
from pyswip_bridge.search.words import grouped, number, printable

_MOST_STATES = 100
_OUTCOMES = [
    *[later("solved"), later("no-solution"), later("limit")],
    *[later("agree"), later("differ"), later("inconclusive")],
]


def width() -> int:
    return max(40, shutil.get_terminal_size().columns)


def wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, width(), subsequent_indent=indent, break_on_hyphens=False)


def table(rows: Sequence[Sequence[str]], numeric: Sequence[int] = ()) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.rjust(widths[place]) if place in numeric else cell.ljust(widths[place])
            for place, cell in enumerate(row)
        ).rstrip()
        for row in rows
    ]


def path_lines(
    problem: Problem, path: Sequence[State], labels: Sequence[str | None] = ()
) -> list[str]:
    """The states left to right, with arrows between, in as many rows as they need."""
    if problem.look == "queens":
        return picture(problem, path[-1])
    if len(path) <= _MOST_STATES:
        return in_rows([picture(problem, state) for state in path], labels)
    gap = plural(
        "... {count:,} more state; --json has them all ...",
        "... {count:,} more states; --json has them all ...",
        len(path) - 40,
    )
    return [
        *path_lines(problem, path[:20], labels),
        gap,
        *path_lines(problem, path[-20:], labels[-19:]),
    ]


def in_rows(pictures: list[list[str]], labels: Sequence[str | None] = ()) -> list[str]:
    height, columns = max(map(len, pictures)), width()
    lines: list[str] = []
    row = [""] * height
    for place, drawn in enumerate(pictures):
        drawn = [" " * len(drawn[0])] * (height - len(drawn)) + drawn
        label = labels[place] if place < len(labels) else None
        arrow = f" ─{printable(label)}→ " if label else " → "
        arrow *= place < len(pictures) - 1
        if row[0] and len(row[0] + drawn[0] + arrow.rstrip()) > columns:
            lines += row + [""] * (height > 1)
            row = [""] * height
        for level in range(height):
            row[level] += drawn[level] + (arrow if level == height // 2 else " " * len(arrow))
    return [line.rstrip() for line in lines + row]


def answer_lines(result: Result) -> list[str]:
    lines = []
    for count, answer in enumerate(result.answers, 1):
        if len(result.answers) > 1:
            lines.append(_("Answer {count}: {size}", count=count, size=_size(answer)))
        labels = result.labels[count - 1] if result.labels else []
        lines += [*path_lines(result.problem, answer.path, labels), ""]
    return lines


def _size(answer: Answer) -> str:
    moves = plural("{count:,} move", "{count:,} moves", len(answer.path) - 1)
    return _("{moves}, cost {cost}", moves=moves, cost=number(answer.cost))


def outcome(result: Result) -> str:
    """Such as "18 moves, cost 18, 93 expansions"."""
    found = plural("{count:,} answer", "{count:,} answers", len(result.answers))
    if len(result.answers) == 1:
        found = _size(result.answers[0])
    elif result.status == "no-solution":
        found = _("no solution")
    expansions = plural("{count:,} expansion", "{count:,} expansions", result.expanded)
    return f"{found}, {expansions}"


def _advice(result: Result) -> str:
    """What might get past a limit, among the things that this run has not tried."""
    if result.program:
        return ""
    if result.expanded < 2:
        return _("Try a higher limit, or look for a rule that never ends.")
    algorithm, has_h = ALGORITHMS[result.algorithm], result.problem.heuristic is not None
    ways = [_("a higher limit")]
    if algorithm.informed:
        ways.append(_("a better --heuristic") if has_h else _("a --heuristic"))
    if algorithm.max_depth not in (None, math.inf):
        ways.append(_("a lower --max-depth"))
    if algorithm.name == "a-star" and has_h:
        ways.append("--algorithm ida-star")
    elif algorithm.order in ("stack", "subtrees") or (has_h and not algorithm.informed):
        ways.append("--algorithm a-star")  # it meets each state once, and uses h
    return _("Try {ways}.", ways=_(", or ").join(ways))


def closing_lines(result: Result) -> list[str]:
    return _ending(result) + _note(result)


def _note(result: Result) -> list[str]:
    return wrapped(result.note) if result.note else []


def _ending(result: Result) -> list[str]:
    if result.status == "limit":
        return wrapped(
            _("Stopped: {reason}. {advice}", reason=result.reason, advice=_advice(result))
        )
    if result.status == "error":
        return wrapped(_("The program went wrong: {reason}.", reason=result.reason))
    if result.status == "no-solution":
        return wrapped(_("No solution: {reason}.", reason=result.reason))
    has_costs = result.problem.has_costs or result.program
    counted = [] if has_costs else [_("Each move was counted as 1.")]
    return counted + _guarantee(result)


def _guarantee(result: Result) -> list[str]:
    is_alone = len(result.answers) == 1
    if result.guarantee == "cheapest":
        return [
            _("This path is the cheapest.") if is_alone else _("The first path is the cheapest.")
        ]
    if result.guarantee:
        alone, first = (
            _("This path has the fewest moves."),
            _("The first path has the fewest moves."),
        )
        return [alone if is_alone else first]
    return []


def heading(problem: Problem, with_notes: bool = True) -> list[str]:
    start = _("{problem}, from {start}", problem=problem.name, start=problem.label(problem.start))
    notes = [_("Using {note}", note=note) for note in problem.notes if with_notes]
    return [line for each in [start, *notes] for line in wrapped(each, "  ")]


def _runner(result: Result) -> str:
    if result.program:
        return _("{entry} of {program}", entry=result.algorithm, program=result.program)
    return _("{algorithm} in {engine}", algorithm=result.algorithm, engine=result.engine.title())


def result_text(result: Result) -> str:
    summary = f"{_runner(result)}: {outcome(result)}"
    if result.status == "limit":
        summary = _("{summary} so far", summary=summary)
    lines = [*heading(result.problem), "", *answer_lines(result), *wrapped(summary)]
    return "\n".join(lines + closing_lines(result))


def comparison_text(comparison: Comparison) -> str:
    prolog, python = comparison.prolog, comparison.python
    own = next((each for each in (prolog, python) if each.program), None)
    book = prolog if own is python else python
    lines = [*heading(python.problem), ""]
    if python.problem.unsolvable:
        return "\n".join([*lines, *_ending(python), _("Neither engine had to search.")])
    pair = _("Prolog and Python")
    if own:
        pair = _("{one} and {other}", one=_runner(own), other=_runner(book))
    note = _note(own or book)
    if comparison.verdict == "agree":
        found = outcome(book) if own else f"{outcome(book)} ({book.algorithm})"
        agreed = _("{pair} agree: {outcome}.", pair=pair, outcome=found)
        return "\n".join([*lines, *answer_lines(prolog), *wrapped(agreed), *_ending(book), *note])
    for result in (prolog, python):
        name = _runner(result) if own else result.engine.title()
        lines += [f"{name}: {outcome(result)}", *answer_lines(result)]
    if comparison.difference:
        return "\n".join([*lines, _("{pair} differ:", pair=pair), comparison.difference, *note])
    advice = _advice(prolog if prolog.status == "limit" else python)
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
    return "\n".join(lines + _note(result))
