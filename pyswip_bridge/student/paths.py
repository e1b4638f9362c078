"""Where in its output a program puts the path. That is learnt on a graph whose path we know."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from typing import Any, NamedTuple

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.student.graphs import PROBE, PROBE_PATH, without_repeats
from pyswip_bridge.student.submission import Node, Record

_NAME = re.compile(r"\bn\d+\b")
_EACH = None  # in a route: every item of a list of answers
_DEEPEST_PATH = 6  # how far within an answer a path is looked for
_DEEPEST_NODE = 4  # and a node, within an item of a path
Route = tuple[int | None, ...]


class Reading(NamedTuple):
    to_path: Route = ()
    to_node: Route = ()  # within an item of the path, such as Node/Cost
    to_parent: int | None = None  # if it is no list, but a term that holds its parent there
    is_reversed: bool = False
    lacks_start: bool = False
    repeats_goal: bool = False
    is_text: bool = False  # the nodes are picked out of words, so they must be plain names
    is_visits: bool = False  # it is no path, but the nodes in the order of their visits
    is_walked: bool = False  # it gives no path, so the one that it walks has to serve
    caption: str | None = None  # of the line, if the path is printed
    is_column: bool = False  # it is printed with a line for each node
    names_moves: bool = False  # or for each move, with the nodes at both its ends

    def paths(self, record: Record, start: Node, is_goal: Callable[[Node], bool]) -> list[Any]:
        """Each answer, with its ends as the program has them. What is no answer is left out."""
        if self.caption is not None:
            found = _captioned(record.printed, self.caption)
            if self.is_column:
                nodes = _NAME.findall("\n".join(found))
                if self.names_moves:
                    nodes = without_repeats(nodes)
                columns = self._columns(nodes, start, is_goal)
                return [self._whole(column, start) for column in columns]
        else:
            found = [each for output in record.outputs for each in _follow(output, self.to_path)]
        paths = [self._nodes(each, start) for each in found]
        return [path for path in paths if path]

    def _columns(
        self, nodes: list[Node], start: Node, is_goal: Callable[[Node], bool]
    ) -> list[Any]:
        """The answers in a column of nodes. One ends and the next begins at a goal."""
        paths = [nodes[:1]] if nodes else []
        for node, following in pairwise(nodes):
            end, beginning = (following, node) if self.is_reversed else (node, following)
            if is_goal(end) and (beginning == start or self.lacks_start):
                paths.append([])
            paths[-1].append(following)
        return paths

    def _nodes(self, value: Any, start: Node) -> list[Node]:
        if self.is_text:
            return self._whole(_NAME.findall(value), start) if isinstance(value, str) else []
        if self.to_parent is not None:
            value = _with_ancestors(value, self.to_parent)
        if not isinstance(value, list):
            return []
        return self._whole([next(_follow(item, self.to_node), item) for item in value], start)

    def _whole(self, nodes: list[Node], start: Node) -> list[Node]:
        """The path with each of its ends once."""
        forwards = nodes[::-1] if self.is_reversed else nodes
        if self.lacks_start:
            forwards = [start, *forwards]
        if self.repeats_goal:
            forwards = forwards[:-1]
        return forwards[::-1] if self.is_reversed else forwards


def _spellings() -> Iterator[tuple[list[Node], Reading]]:
    """The ways to list the probe's path: either way round, and with either end amiss."""
    for lacks_start, repeats_goal, is_reversed in product([False, True], repeat=3):
        nodes = PROBE_PATH[lacks_start:] + PROBE_PATH[-1:] * repeats_goal
        reading = Reading(
            is_reversed=is_reversed, lacks_start=lacks_start, repeats_goal=repeats_goal
        )
        yield (nodes[::-1] if is_reversed else nodes), reading


_SPELLINGS = list(_spellings())


def returned_reading(record: Record) -> Reading | None:
    found = [each for output in record.outputs[:1] for each in _readings(output, ())]
    return min(found, key=lambda reading: reading.lacks_start + reading.repeats_goal, default=None)


def visits_reading(record: Record) -> Reading | None:
    """A usual slip: all that it gives is a list of the nodes that it has been to."""
    for output in record.outputs[:1]:
        parts = [(n, part) for n, part in enumerate(_parts(output)) if not _is_a_figure(part)]
        beside_figures = [((n,), part) for n, part in parts if len(parts) == 1]
        for route, value in [((), output), *beside_figures]:
            nodes = _NAME.findall(value) if isinstance(value, str) else value
            if isinstance(nodes, list) and _are_visits(nodes):
                is_reversed, is_text = nodes[0] != PROBE.start, isinstance(value, str)
                return Reading(route, is_reversed=is_reversed, is_text=is_text, is_visits=True)
    match _lines(record.printed), record.outputs:
        case [line], [None] if _are_visits(nodes := _NAME.findall(line)):
            is_reversed, caption = nodes[0] != PROBE.start, _caption(line)
            return Reading(is_reversed=is_reversed, is_text=True, is_visits=True, caption=caption)
    return None


def _is_a_figure(value: Any) -> bool:
    """Such as a cost or a count of nodes."""
    return isinstance(value, (int, float))


def _are_visits(nodes: list[Node]) -> bool:
    ends = [PROBE.start, *PROBE.goals]
    return len(nodes) > len(PROBE_PATH) and [nodes[0], nodes[-1]] in (ends, ends[::-1])


def printed_reading(record: Record) -> Reading | None:
    for line in reversed(_lines(record.printed)):
        caption = _caption(line)
        rows = [_NAME.findall(each) for each in _captioned(record.printed, caption)]
        if all(row == rows[0] for row in rows) and (reading := next(_readings(line, ()), None)):
            return reading._replace(caption=caption)
        for nodes, spelling in _SPELLINGS:
            if rows == [[node] for node in nodes] and not spelling.repeats_goal:
                return spelling._replace(is_text=True, caption=caption, is_column=True)
        if [(*dict.fromkeys(row),) for row in rows] == [*pairwise(PROBE_PATH)]:
            return Reading(is_text=True, caption=caption, is_column=True, names_moves=True)
    return None


def _readings(value: Any, route: Route) -> Iterator[Reading]:
    if isinstance(value, str) and _NAME.findall(value) in (PROBE_PATH, PROBE_PATH[::-1]):
        yield Reading(route, is_reversed=_NAME.findall(value) != PROBE_PATH, is_text=True)
    yield from _list_readings(value, route)
    may_be_a_node = isinstance(value, Term) and value.name != "[|]"  # which is an unfinished list
    for place in range(len(value.args) if may_be_a_node else 0):
        for reading in _list_readings(_with_ancestors(value, place), route):
            yield reading._replace(to_parent=place)
    parts = _parts(value) if len(route) < _DEEPEST_PATH else []
    if isinstance(value, list) and parts and all(part == parts[0] for part in parts):
        yield from _readings(parts[0], (*route, _EACH))
    else:
        for place, part in enumerate(parts):
            yield from _readings(part, (*route, place))


def _list_readings(value: Any, route: Route) -> Iterator[Reading]:
    for nodes, spelling in _SPELLINGS:
        if isinstance(value, list) and len(value) == len(nodes):
            for to_node in _routes_to(nodes[1], value[1]):
                if [next(_follow(item, to_node), item) for item in value] == nodes:
                    yield spelling._replace(to_path=route, to_node=to_node)


def _with_ancestors(node: Any, to_parent: int) -> list[Term]:
    """A term such as node(State, Parent), then its parent, and so on to the root."""
    found: list[Term] = []
    while isinstance(node, Term) and to_parent < len(node.args):
        if found and node.name != found[0].name:
            break
        found.append(node)
        node = node.args[to_parent]
    return found


def _routes_to(node: Node, value: Any, route: Route = ()) -> Iterator[Route]:
    if value == node:
        yield route
    for place, part in enumerate(_parts(value) if len(route) < _DEEPEST_NODE else []):
        yield from _routes_to(node, part, (*route, place))


def _follow(value: Any, route: Route) -> Iterator[Any]:
    if not route:
        yield value
        return
    parts, place = _parts(value), route[0]
    for part in parts if place is _EACH else parts[place : place + 1]:
        yield from _follow(part, route[1:])


def _parts(value: Any) -> list[Any]:
    return list(value.args) if isinstance(value, Term) else value if isinstance(value, list) else []


def _lines(printed: str) -> list[str]:
    return [line for line in printed.splitlines() if _NAME.search(line)]


def _captioned(printed: str, caption: str) -> list[str]:
    return [line for line in _lines(printed) if _caption(line) == caption]


def _caption(line: str) -> str:
    """What stands before its first node, less any figures."""
    return re.sub(r"[\d.]", "", _NAME.split(line)[0])
