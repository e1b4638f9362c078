"""Whether a watched search gave the path by which it came to its goal."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pyswip_bridge.readers.python.answer import sequences_in
from pyswip_bridge.readers.python.demonstration import Record
from pyswip_bridge.readers.python.expansions import by_origin
from pyswip_bridge.readers.python.instrument import Kind
from pyswip_bridge.readers.python.recorder import Call, Stopped
from pyswip_bridge.readers.python.values import part_at, places_in
from pyswip_bridge.student.python.frontier.nodes import Layout, Node
from pyswip_bridge.student.python.frontier.watch import Tree
from pyswip_bridge.student.python.words import Words, boards_in, is_within, mentions, words_of


class Arrival(NamedTuple):
    """Where a search met its goal."""

    node: Node
    ends: int  # the number of the first call that has nothing to do with its answer
    # If it tests each child as it is made, the goal is a child of the node, and is among these.
    tested: tuple[Any, ...] | None = None


def arrival_in(tree: Tree, record: Record, ends: int) -> Arrival | None:
    """Where it met its goal; or None if it was stopped, or nothing shows that it met one."""
    if isinstance(tree.error, Stopped):
        return None
    if tree.is_exhausted and (arrival := _arrival_by_printing(tree, record, ends)):
        return arrival
    tests = by_origin(call for call in tree.calls_in(record) if call.origin.kind is Kind.CONDITION)
    goal_tests = [calls for calls in tests.values() if _is_a_goal_test(calls, tree)]
    if not goal_tests:
        return None
    latest = max(goal_tests, key=lambda calls: calls[-1].number)
    tests_each_child = len(latest) > len(tree.taken)
    return Arrival(tree.taken[-1], ends, latest[-1].arguments if tests_each_child else None)


def _arrival_by_printing(tree: Tree, record: Record, ends: int) -> Arrival | None:
    """The leaf at which it first printed. A search for every solution goes on from there."""
    printed_at = next((count for count, _text in record.printed if count > tree.begins), ends)
    before = [node for node in tree.taken if node.taken_at < printed_at]
    if 1 < len(before) < len(tree.taken) and not before[-1].children:
        return Arrival(before[-1], tree.taken[len(before)].taken_at)
    return None


def _is_a_goal_test(calls: list[Call], tree: Tree) -> bool:
    """Whether a condition came out one way all along, and the other way at the last node."""
    *earlier, last = calls
    spans_the_search = calls[0].number < tree.taken[-1].taken_at <= last.number
    has_changed = all(call.result != last.result for call in earlier)
    found_the_frontier_empty = tree.is_exhausted and last.end == tree.ends and not last.result
    return spans_the_search and has_changed and not found_the_frontier_empty


def gives_its_path(tree: Tree, record: Record, layout: Layout, arrival: Arrival) -> bool:
    """Whether it returns or prints the states, or the moves, that led to the goal."""
    calls = (tree.call, *tree.call.callers())
    results = [call.result for call in calls if call.end <= arrival.ends]
    printed = record.printed_between(arrival.node.taken_at, arrival.ends)
    texts = [printed, boards_in(printed), *(each for each in results if isinstance(each, str))]
    returned = _both_ways(_lists_in(results))
    steps_beyond = 0 if arrival.tested is None else 1  # to a goal that never was a node
    for view in filter(layout.tells_moves_apart, layout.views):
        path = [words_of(view(node)) for node in arrival.node.branch()]
        tested = map(words_of, arrival.tested or ())
        known = {words_of(view(node)) for node in tree.made}
        known |= {words for words in tested if len(words) == len(path[-1])}
        said = _both_ways(mentions(text.splitlines(), known) for text in texts)
        if (
            any(_spells(listed, path, steps_beyond) for listed in returned + said)
            or any(_holds(listed, path, steps_beyond) for listed in said)
            or (not steps_beyond and _has_a_line_for_each_step(printed, path))
        ):
            return True
    return False


def _both_ways(lists: Iterable[list[Words]]) -> list[list[Words]]:
    """Each list and its reverse, since a path may be written from either end."""
    return [ordered for listed in lists for ordered in (listed, listed[::-1])]


def _lists_in(results: list[Any]) -> Iterator[list[Words]]:
    """Each list in them that may be a path, once for each part of its steps."""
    for result in results:
        parts = (part_at(result, place) for place in places_in(result))
        letters = [[*part] for part in parts if isinstance(part, str)]  # such as "UULD"
        for steps in filter(None, (*sequences_in(result), *letters)):
            for place in places_in(steps[-1]):
                yield [words_of(part_at(step, place)) for step in steps]


def _spells(listed: list[Words], path: list[Words], steps_beyond: int) -> bool:
    """Whether it is the path and that many steps. A list of moves has nothing for the start."""
    return listed[: len(listed) - steps_beyond] in (path, path[1:])


def _holds(said: list[Words], path: list[Words], steps_beyond: int) -> bool:
    """Whether the whole path stands among other mentions, as of the start and the goal."""
    places = range(len(said) - len(path) - steps_beyond + 1)
    return any(said[place : place + len(path)] == path for place in places)


def _has_a_line_for_each_step(printed: str, path: list[Words]) -> bool:
    """Whether lines that begin alike hold its states, as "Step 2: Jug1 = 4, Jug2 = 0" does."""
    alike: dict[Words, list[Words]] = {}
    for words in map(words_of, printed.splitlines()):
        alike.setdefault(words[:1], []).append(words)
    return any(
        len(lines) == len(steps) and all(map(is_within, steps, lines))
        for lines in alike.values()
        for steps in (path, path[1:])
    )
