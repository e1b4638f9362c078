"""A trace in words, or as a table of OPEN and CLOSED."""

import textwrap
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, zip_longest

from pyswip_bridge.language import _, translated
from pyswip_bridge.search.problem import State
from pyswip_bridge.search.results import Trace
from pyswip_bridge.search.text import result_text, table, width, wrapped
from pyswip_bridge.tracing.frontier import Frontier, Place
from pyswip_bridge.tracing.sentences import STEPS, figure, told

_MOST_INDENTS = 8
_MOST_LISTED = 20


def trace_lines(trace: Trace) -> Iterator[str]:
    """A line for each step, indented by its depth in the tree, and then the result."""
    name = cache(lambda state: trace.result.problem.label(state))
    digits = len(str(len(trace)))
    for count, (step, sentence) in enumerate(zip(trace.steps, told(trace), strict=True), 1):
        indent = "· " * step.depth if step.depth <= _MOST_INDENTS else f"· {step.depth:<14}"
        other = sentence.other and name(sentence.other.state)
        words = translated(STEPS[sentence.sentence]).format(
            state=name(step.state), other=other, **sentence.figures
        )
        margin = f"{count:>{digits}} {indent}"
        yield from wrapped(f"{margin}{step.rule_name}: {words}", " " * (len(margin) + 2))
    yield ""
    yield result_text(trace.result)


def open_and_closed(trace: Trace, with_stale: bool = True) -> list[list[str]]:
    """A heading, and a row for each node that is taken, with the lists as it leaves them.

    A heap keeps the stale entry of a state that has since been reached more cheaply.
    """
    name = cache(lambda state: trace.result.problem.label(state))
    rows = [["", _("taken"), "OPEN", "CLOSED"], ["0", "", name(trace.result.problem.start), ""]]
    frontier, taken = Frontier(trace), None
    for step, place, _changed, _is_settled, ends_a_turn in frontier.follow():
        if step.kind in ("expand", "goal", "depth-cut"):
            taken = name(place.state) + {"goal": " ★", "cut": " ⊥"}.get(place.status, "")
        elif step.kind == "restart" and step.bound is not None:
            taken = _("bound {bound}", bound=figure(step.bound))
        if ends_a_turn and taken is not None:
            is_whole = with_stale or trace.order != "heap"
            waiting = frontier.waiting if is_whole else _fresh(frontier, place)
            rows.append([str(len(rows) - 1), taken, _open(waiting, name), _closed(frontier, name)])
            taken = None
    return rows


def _fresh(frontier: Frontier, latest: Place) -> list[Place]:
    best = {latest.state: latest} if latest.status == "goal" else {}
    for place in [*frontier.closed, *frontier.waiting]:
        best.setdefault(place.state, place)
    return [place for place in frontier.waiting if best[place.state] is place]


def _open(waiting: list[Place], name: Callable[[State], str]) -> str:
    def entry(place: Place) -> str:
        return name(place.state) + ("" if place.f is None else f"({figure(place.f)})")

    entries = [*map(entry, waiting[:_MOST_LISTED])]
    return ", ".join(entries + _the_rest(len(waiting)))


def _closed(frontier: Frontier, name: Callable[[State], str]) -> str:
    latest = [name(place.state) for place in islice(reversed(frontier.closed), _MOST_LISTED)]
    return ", ".join(_the_rest(len(frontier.closed)) + latest[::-1])


def _the_rest(count: int) -> list[str]:
    return [f"(+{count - _MOST_LISTED})"] if count > _MOST_LISTED else []


def table_lines(trace: Trace) -> Iterator[str]:
    rows = open_and_closed(trace)
    counter = len(rows[-1][0])
    taken = min(max(len(row[1]) for row in rows), width() // 4)
    lists = (width() - counter - taken - 6) // 2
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
