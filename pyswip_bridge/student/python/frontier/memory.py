"""What a search writes down as it goes. If that is only where it has been, it can give no path."""

from collections import deque
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import islice
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from pyswip_bridge.readers.python.instrument import RECORDER
from pyswip_bridge.readers.python.values import fields_of
from pyswip_bridge.student.python.frontier.nodes import Node, View
from pyswip_bridge.student.python.words import Words, is_within, words_of

Variables = dict[tuple[Any, ...], Any]  # by frame, name and attributes
_CONTAINERS = (list, deque, set, dict)
_ATTRIBUTES_FOLLOWED = 2  # as in self.frontier.queue
_MOST_CONTAINERS = 20_000  # a larger table takes too long to copy
_ABSENT = object()


def variables_at(frame: FrameType | None) -> Variables:
    """Those of the program's running functions and its globals, with their objects' attributes."""
    found: Variables = {}
    while frame:
        if RECORDER in frame.f_globals:
            for key, scope in [(id(frame), frame.f_locals), (id(frame.f_globals), frame.f_globals)]:
                found |= {(key, name): scope[name] for name in scope if not name.startswith("__")}
        frame = frame.f_back
    owners = found
    for _count in range(_ATTRIBUTES_FOLLOWED):
        owners = {
            (*key, name): value
            for key, owner in owners.items()
            for name, value in _fields(owner).items()
        }
        found |= owners
    return found


def _fields(value: Any) -> dict[str, Any]:
    return {} if isinstance(value, ModuleType) else fields_of(value)


class Notes(NamedTuple):
    """What has been written down since a search began."""

    entries: list[Any]  # the values that were put in tables
    lists: list[list[Words]]  # each list, and each text, that has changed its length
    sets: list[set[Words]]  # each set that has gained an item

    def add_changes(self, thing: Any, before: dict[Any, Any]) -> None:
        """Notes how a container or an object differs from the contents that it had."""
        now = _contents(thing)
        if isinstance(thing, set):
            if now.keys() - before.keys():
                self.sets.append({*map(words_of, thing)})
        elif isinstance(thing, (list, deque, tuple)) and len(now) != len(before):
            self.lists.append([*map(words_of, thing)])
        elif len(now) > 1:  # or else it holds one result, as a variable does
            new = [value for key, value in now.items() if before.get(key, _ABSENT) is not value]
            self.entries.extend(filter(None, map(words_of, new)))  # a defaultdict adds []


class Memory:
    """A copy of all that a search can reach, as it begins."""

    def __init__(self, variables: Variables) -> None:
        self._variables = variables
        reached = [*islice(_reachable([*variables.values()]), _MOST_CONTAINERS)]
        self._is_whole = len(reached) < _MOST_CONTAINERS
        self._copies = {id(each): (each, _contents(each)) for each in reached}

    def notes(self, variables: Variables, frontier: Any, nodes: list[Node]) -> Notes | None:
        """What has changed since the copy was made; or None if there was too much to copy.

        The frontier, the nodes themselves and the node in hand are no notes.
        """
        if not self._is_whole:
            return None
        notes = Notes([], [], [])
        # An object in a variable has its attributes among the variables.
        skipped = {id(each) for each in variables.values() if not isinstance(each, _CONTAINERS)}
        skipped |= {id(frontier), *(id(node.item) for node in nodes if node.parent)}
        for key, (thing, before) in self._copies.items():
            if key not in skipped:
                notes.add_changes(thing, before)
        in_hand = {words_of(each) for each in (nodes[-1].parts, *nodes[-1].parts)}
        for name, old in self._variables.items():
            new = variables.get(name, old)
            if new is old or new is frontier or words_of(new) in in_hand:
                continue
            if isinstance(new, (*_CONTAINERS, tuple)):
                notes.add_changes(new, {})
            elif isinstance(new, str) and isinstance(old, str) and old in new:
                notes.lists.append([(word,) for word in words_of(new)])
        return notes


def _contents(thing: Any) -> dict[Any, Any]:
    """What it holds, by place, key or attribute."""
    if isinstance(thing, set):
        return {each: each for each in thing}
    if isinstance(thing, (list, deque, tuple)):
        return dict(enumerate(thing))
    return dict(thing) if isinstance(thing, dict) else _fields(thing)


def _reachable(values: list[Any]) -> Iterator[Any]:
    """The containers and objects among them and within them."""
    seen = set()
    while values:
        thing = values.pop()
        if id(thing) not in seen and (isinstance(thing, (*_CONTAINERS, tuple)) or _fields(thing)):
            seen.add(id(thing))
            yield thing
            values += _contents(thing).values()


class Kept(IntEnum):
    """What a search's notes hold, from the least to the most."""

    VISITS = auto()  # only where it has been, dead ends and all
    PERHAPS_VISITS = auto()  # it has met no dead end that would show the difference
    MORE = auto()  # such as a table of parents


def kept_in(
    notes: Notes | None, orders: list[list[Node]], views: list[View], path: list[Node]
) -> Kept:
    """What the notes hold. Lists that follow one of the `orders` of its nodes hold only visits.

    The first order is that in which they were taken, and `path` leads to the last one taken.
    """
    if notes is None or len({*notes.entries}) > 1:  # a table of visits has one value, such as True
        return Kept.MORE
    if notes.entries and not any(node.parent and node.parent.parent for node in orders[0]):
        return Kept.MORE  # one move from the start, all parents are alike too
    spellings = [[words_of(view(node)) for node in order] for view in views for order in orders]
    # A search may end its list with a state of its own, as when it empties the other jug.
    if not all(any(is_within(each[:-1], order) for order in spellings) for each in notes.lists):
        return Kept.MORE
    if not all(any(each <= {*order} for order in spellings) for each in notes.sets):
        return Kept.MORE
    sizes = [len(notes.entries), *(len({*each}) for each in notes.lists)]
    return Kept.PERHAPS_VISITS if any(0 < size <= len(path) for size in sizes) else Kept.VISITS
