"""Results, comparisons and paths as plain text."""

import shutil
import textwrap
from collections.abc import Sequence

from pyswip_bridge.search.problem import Problem, State
from pyswip_bridge.search.results import Comparison, Result
from pyswip_bridge.search.words import counted, number, printable
from pyswip_bridge.views.states import picture

_MOST_STATES = 100
_ADVICE = "Try a higher limit, or --algorithm a-star, or depth-limited with --max-depth."
_INFORMED_ADVICE = "Try a higher limit, a better --heuristic, or --algorithm a-star or ida-star."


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
    gap = f"... {len(path) - 40:,} more states; --json has them all ..."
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
    for count, (path, cost) in enumerate(result.answers, 1):
        if len(result.answers) > 1:
            lines.append(f"Answer {count}: {counted(len(path) - 1, 'move')}, cost {number(cost)}")
        labels = result.labels[count - 1] if result.labels else []
        lines += [*path_lines(result.problem, path, labels), ""]
    return lines


def outcome(result: Result) -> str:
    """Such as "18 moves, cost 18, 93 expansions"."""
    parts = [counted(len(result.answers), "answer")]
    if len(result.answers) == 1:
        path, cost = result.answers[0]
        parts = [counted(len(path) - 1, "move"), f"cost {number(cost)}"]
    elif result.status == "no-solution":
        parts = ["no solution"]
    return ", ".join([*parts, counted(result.expanded, "expansion")])


def _advice(result: Result) -> str:
    if result.status != "limit" or result.expanded < 2:
        return "Try a higher limit, or look for a rule that never ends."
    return _ADVICE if "depth" in result.algorithm else _INFORMED_ADVICE


def closing_lines(result: Result) -> list[str]:
    if result.status == "limit":
        return wrapped(f"Stopped: {result.reason}. {_advice(result)}")
    if result.status == "no-solution":
        return wrapped(f"No solution: {result.reason}.")
    if result.guarantee:
        subject = "This path" if len(result.answers) == 1 else "The first path"
        verb = "is" if result.guarantee == "cheapest" else "has"
        return [f"{subject} {verb} the {result.guarantee}."]
    return []


def heading(problem: Problem) -> list[str]:
    start = wrapped(f"{problem.name}, from {problem.label(problem.start)}", "  ")
    return start + [line for note in problem.notes for line in wrapped(f"Using {note}", "  ")]


def result_text(result: Result) -> str:
    so_far = " so far" if result.status == "limit" else ""
    summary = f"{result.algorithm} in {result.engine.title()}: {outcome(result)}{so_far}"
    lines = [*heading(result.problem), "", *answer_lines(result), *wrapped(summary)]
    return "\n".join(lines + closing_lines(result))


def comparison_text(comparison: Comparison) -> str:
    prolog, python = comparison.prolog, comparison.python
    lines = [*heading(python.problem), ""]
    if python.problem.unsolvable:
        return "\n".join([*lines, *closing_lines(python), "Neither engine had to search."])
    if comparison.verdict == "agree":
        lines += answer_lines(prolog)
        lines += wrapped(f"Prolog and Python agree: {outcome(python)} ({python.algorithm}).")
        return "\n".join(lines + closing_lines(python))
    for result in (prolog, python):
        lines += [f"{result.engine.title()}: {outcome(result)}", *answer_lines(result)]
    if comparison.difference:
        return "\n".join([*lines, "Prolog and Python differ:", comparison.difference])
    advice = _advice(prolog if prolog.status == "limit" else python)
    return "\n".join(lines + wrapped(f"Inconclusive: {comparison.reason}. {advice}"))


def experiment_text(runs: Sequence[Result] | Sequence[Comparison]) -> str:
    """Several algorithms on one problem."""
    rows = []
    for run in runs:
        result = run.python if isinstance(run, Comparison) else run
        path, cost = result.path, result.cost
        rows.append(
            [
                result.algorithm,
                run.verdict if isinstance(run, Comparison) else result.status,
                "-" if path is None else f"{len(path) - 1:,}",
                "-" if cost is None else number(cost),
                f"{result.expanded:,}",
                f"{result.seconds * 1000:,.1f}",
            ]
        )
    header = ["algorithm", "result", "moves", "cost", "expansions", "time, ms"]
    lines = [*heading(result.problem), "", *table([header, *rows], numeric=[2, 3, 4, 5])]
    for run in runs:
        name = run.python.algorithm if isinstance(run, Comparison) else run.algorithm
        if remark := getattr(run, "difference", None) or run.reason:
            lines += wrapped(f"{name}: {remark}", "  ")
    return "\n".join(lines)
