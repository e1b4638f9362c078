"""Whether a watched search gave the path by which it came to its goal."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pyswip_bridge.readers.python.answer import sequences_in
from pyswip_bridge.readers.python.demonstration import Record
from pyswip_bridge.readers.python.expansions import by_origin
from pyswip_bridge.readers.python.instrument import Kind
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
    """None unless a test came out another way at its last node, or it printed only at a leaf."""
    last, calls = tree.taken[-1], record.recorder.calls[tree.begins : tree.ends]
    if tree.is_exhausted:  # it may have gone on, to print other solutions
        printed_at = next((count for count, _text in record.printed if count > tree.begins), ends)
        before = [node for node in tree.taken if node.taken_at < printed_at]
        if 1 < len(before) < len(tree.taken) and not before[-1].children:
            return Arrival(before[-1], tree.taken[len(before)].taken_at)
    tests = [
        each
        for each in by_origin(c for c in calls if c.origin.kind is Kind.CONDITION).values()
        if each[0].number < last.taken_at <= each[-1].number
        and all(call.result != each[-1].result for call in each[:-1])
        and not (tree.is_exhausted and each[-1].end == tree.ends and not each[-1].result)
    ]
    if not tests:
        return None
    test = max(tests, key=lambda each: each[-1].number)
    return Arrival(last, ends, test[-1].arguments if len(test) > len(tree.taken) else None)


def gives_its_path(tree: Tree, record: Record, layout: Layout, arrival: Arrival) -> bool:
    """Whether it returns or prints the states, or the moves, that led to the goal."""
    results = [
        call.result for call in (tree.call, *tree.call.callers()) if call.end <= arrival.ends
    ]
    since = arrival.node.taken_at
    printed = "".join(text for count, text in record.printed if since < count <= arrival.ends)
    texts = [printed, boards_in(printed), *(each for each in results if isinstance(each, str))]
    returned = [*_lists_in(results)]
    for view in filter(layout.tells_moves_apart, layout.views):
        path = [words_of(view(node)) for node in arrival.node.branch()]
        known = {words_of(view(node)) for node in tree.made}
        known |= {
            words for words in map(words_of, arrival.tested or ()) if len(words) == len(path[-1])
        }
        said = [mentions(text.splitlines(), known) for text in texts]
        more = 0 if arrival.tested is None else 1
        for listed in (*returned, *said):
            if any(_spells(each, path, more) for each in (listed, listed[::-1])):
                return True
        if not more and _has_a_line_for_each_step(printed, path):
            return True
        if any(_holds(each, path, more) for listed in said for each in (listed, listed[::-1])):
            return True
    return False


def _lists_in(results: list[Any]) -> Iterator[list[Words]]:
    for result in results:
        parts = (part_at(result, place) for place in places_in(result))
        letters = [[*part] for part in parts if isinstance(part, str)]  # such as "UULD"
        for steps in filter(None, (*sequences_in(result), *letters)):
            for place in places_in(steps[-1]):
                yield [words_of(part_at(step, place)) for step in steps]


def _spells(listed: list[Words], path: list[Words], more: int) -> bool:
    """Whether it is the path and `more` steps. A list of moves has nothing for the start."""
    steps = listed[: len(listed) - more]
    return steps in (path, path[1:])


def _holds(said: list[Words], path: list[Words], more: int) -> bool:
    """Whether the whole path stands among other mentions, as of the start and the goal."""
    places = range(len(said) - len(path) - more + 1)
    return any(said[place : place + len(path)] == path for place in places)


def _has_a_line_for_each_step(printed: str, path: list[Words]) -> bool:
    """As in "Step 2: Jug1 = 4, Jug2 = 0", where other numbers stand among those of a state."""
    alike: dict[Words, list[Words]] = {}
    for words in map(words_of, printed.splitlines()):
        alike.setdefault(words[:1], []).append(words)
    return any(
        len(lines) == len(steps) and all(map(is_within, steps, lines))
        for lines in alike.values()
        for steps in (path, path[1:])
    )
