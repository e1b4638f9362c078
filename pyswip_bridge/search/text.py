"""Results and paths as plain text."""

import math
import shutil
import textwrap
from collections.abc import Sequence

from pyswip_bridge.language import _, plural
from pyswip_bridge.search.algorithms import ALGORITHMS
from pyswip_bridge.search.pictures import picture
from pyswip_bridge.search.problem import Answer, Problem, State
from pyswip_bridge.search.results import Result
from pyswip_bridge.search.words import number, printable

_MOST_STATES = 100  # a longer path would scroll off the screen, so only its ends are shown
_STATES_AT_AN_END = 20
_LEAST_WIDTH = 40  # characters; in fewer, no table can be read


def width() -> int:
    return max(_LEAST_WIDTH, shutil.get_terminal_size().columns)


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
        len(path) - 2 * _STATES_AT_AN_END,
    )
    return [
        *path_lines(problem, path[:_STATES_AT_AN_END], labels),
        gap,
        *path_lines(problem, path[-_STATES_AT_AN_END:], labels[1 - _STATES_AT_AN_END :]),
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
    """How a search ended, in words such as "18 moves, cost 18, 93 expansions"."""
    found = plural("{count:,} answer", "{count:,} answers", len(result.answers))
    if len(result.answers) == 1:
        found = _size(result.answers[0])
    elif result.status == "no-solution":
        found = _("no solution")
    expansions = plural("{count:,} expansion", "{count:,} expansions", result.expanded)
    return f"{found}, {expansions}"


def advice_past_limit(result: Result) -> str:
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
    return ending_lines(result) + note_lines(result)


def note_lines(result: Result) -> list[str]:
    return wrapped(result.note) if result.note else []


def ending_lines(result: Result) -> list[str]:
    if result.status == "limit":
        return wrapped(
            _("Stopped: {reason}. {advice}", reason=result.reason, advice=advice_past_limit(result))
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


def runner_of(result: Result) -> str:
    if result.program:
        return _("{entry} of {program}", entry=result.algorithm, program=result.program)
    return _("{algorithm} in {engine}", algorithm=result.algorithm, engine=result.engine.title())


def result_text(result: Result) -> str:
    summary = f"{runner_of(result)}: {outcome(result)}"
    if result.status == "limit":
        summary = _("{summary} so far", summary=summary)
    lines = [*heading(result.problem), "", *answer_lines(result), *wrapped(summary)]
    return "\n".join(lines + closing_lines(result))
