"""The path in what a search returned."""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice, product
from typing import Any

from pyswip_bridge.readers.python.space import Space
from pyswip_bridge.readers.python.values import frozen, part_at, places_in
from pyswip_bridge.search.problem import State

_MOST_KEYS = 10  # a larger dict is a table, and not a path with a few figures beside it


def path_in(result: Any, space: Space, known: Callable[[State], bool]) -> list[State] | None:
    """The known states that it lists, turned to begin with the start; or None if there are none."""
    for steps in sequences_in(result):
        for states in states_of(steps, space, known):
            for path in (states, states[::-1]):
                if len(path) > 1 and path[0] == space.start:
                    return path
    return None


def sequences_in(result: Any) -> Iterator[list[Any]]:
    """The result itself may be the path, or any one of its parts."""
    parts = [part_at(result, place) for place in places_in(result)]
    if isinstance(result, dict):
        parts += islice(result.values(), _MOST_KEYS)
    for part in parts:
        yield from _sequences(part)


def states_of(
    steps: list[Any], space: Space, known: Callable[[State], bool]
) -> Iterator[list[State]]:
    """A step may be a state, a node, or a pair such as (action, state)."""
    for place, plain in product(places_in(steps[-1]), (space.plain, frozen)):
        if all(known(plain(part_at(step, place))) for step in steps):
            yield [plain(part_at(step, place)) for step in steps]


def _sequences(value: Any) -> Iterator[list[Any]]:
    """A list as it is, and a node's line of parents. A node may be a dict or a named tuple."""
    if isinstance(value, (list, tuple, deque)) and value:
        yield list(value)
    is_a_plain_list = isinstance(value, (list, tuple, deque)) and not hasattr(value, "_fields")
    for place in [] if is_a_plain_list else [*places_in(value)][1:]:
        line, seen = [value], {id(value)}
        while type(parent := part_at(line[-1], place)) is type(value):
            if id(parent) in seen:
                break
            line.append(parent)
            seen.add(id(parent))
        yield line
