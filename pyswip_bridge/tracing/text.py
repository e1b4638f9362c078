"""A trace in words, or as a table of OPEN and CLOSED."""

import textwrap
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, zip_longest

from pyswip_bridge.language import _, translated
from pyswip_bridge.search.problem import Cost, State
from pyswip_bridge.search.results import Trace
from pyswip_bridge.search.text import result_text, table, width, wrapped
from pyswip_bridge.tracing.frontier import Frontier
from pyswip_bridge.tracing.sentences import STEPS, figure, rule_name, sentences
from pyswip_bridge.tracing.tree import Node, Status

_MOST_INDENTS = 8  # a deeper step shows its depth as a number, to leave room for its words
_MOST_LISTED = 20  # nodes of OPEN or CLOSED in a row; the rest are counted
_GAPS = 6  # characters between the table's four columns
_MARKS = {Status.GOAL: " ★", Status.CUT: " ⊥"}


def trace_lines(trace: Trace) -> Iterator[str]:
    """A line for each step, indented by its depth in the tree, and then the result."""
    name = cache(lambda state: trace.result.problem.label(state))
    digits = len(str(len(trace)))
    for count, (step, sentence) in enumerate(zip(trace.steps, sentences(trace), strict=True), 1):
        indent = "· " * step.depth if step.depth <= _MOST_INDENTS else f"· {step.depth:<14}"
        other = sentence.other and name(sentence.other.state)
        words = translated(STEPS[sentence.key]).format(
            state=name(step.state), other=other, **sentence.figures
        )
        margin = f"{count:>{digits}} {indent}"
        line = ": ".join(filter(None, [rule_name(step), words]))
        yield from wrapped(margin + line, " " * (len(margin) + 2))
    yield ""
    yield result_text(trace.result)


def _as_held(frontier: Frontier, _taken: Node) -> list[tuple[State, Cost | None]]:
    return [(node.state, node.f) for node in frontier.waiting]


def open_and_closed(
    trace: Trace,
    open_list: Callable[[Frontier, Node], list[tuple[State, Cost | None]]] = _as_held,
) -> list[list[str]]:
    """A heading, and a row for each node that is taken, with the lists as it leaves them.

    `open_list` gives the state and the f of each entry of OPEN, once a node has been taken.
    """
    name = cache(lambda state: trace.result.problem.label(state))
    rows = [["", _("taken"), "OPEN", "CLOSED"], ["0", "", name(trace.result.problem.start), ""]]
    frontier = Frontier(trace)
    taken: tuple[str, Node] | None = None
    for moment in frontier.follow():
        step, node = moment.step, moment.node
        if step.kind in ("expand", "goal", "depth-cut"):
            taken = name(node.state) + _MARKS.get(node.status, ""), node
        elif step.kind == "restart" and step.bound is not None:
            taken = _("bound {bound}", bound=figure(step.bound)), node
        if moment.ends_a_turn and taken:
            waiting = _open(open_list(frontier, taken[1]), name)
            rows.append([str(len(rows) - 1), taken[0], waiting, _closed(frontier, name)])
            taken = None
    return rows


def _open(waiting: list[tuple[State, Cost | None]], name: Callable[[State], str]) -> str:
    entries = [
        name(state) if f is None else f"{name(state)}({figure(f)})"
        for state, f in waiting[:_MOST_LISTED]
    ]
    return ", ".join(entries + _the_rest(len(waiting)))


def _closed(frontier: Frontier, name: Callable[[State], str]) -> str:
    latest = [name(node.state) for node in islice(reversed(frontier.tree.closed), _MOST_LISTED)]
    return ", ".join(_the_rest(len(frontier.tree.closed)) + latest[::-1])


def _the_rest(count: int) -> list[str]:
    return [f"(+{count - _MOST_LISTED})"] if count > _MOST_LISTED else []


def table_lines(trace: Trace) -> Iterator[str]:
    rows = open_and_closed(trace)
    counter = len(rows[-1][0])
    taken = min(max(len(row[1]) for row in rows), width() // 4)
    lists = (width() - counter - taken - _GAPS) // 2
    folded = [
        line
        for row in rows
        for line in zip_longest(
            *map(textwrap.wrap, row, [counter, taken, lists, lists]), fillvalue=""
        )
    ]
    yield from table(folded, numeric=[0])
    yield ""
    yield result_text(trace.result)
