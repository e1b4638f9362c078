"""The path in what a search returned."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from pyswip_bridge.readers.python.space import Space
from pyswip_bridge.readers.python.values import fields_of, frozen, part_at, places_in
from pyswip_bridge.search.problem import State


def path_in(result: Any, space: Space, known: Callable[[State], bool]) -> list[State] | None:
    """A sequence of known states, with the start put first, or None if the result holds none."""
    start = space.start
    for place in places_in(result):
        for steps in _sequences(part_at(result, place)):
            for inner in places_in(steps[-1]):
                for plain in (space.plain, frozen):  # of nodes, or of the states in them
                    if len(steps) > 1 and all(known(plain(part_at(s, inner))) for s in steps):
                        states = [plain(part_at(step, inner)) for step in steps]
                        return _from_the_start(states, start, space)
    return None


def _sequences(value: Any) -> Iterator[list[Any]]:
    """A list as it is, and a node's line of parents."""
    if isinstance(value, (list, tuple, deque)) and value:
        yield list(value)
    for name in fields_of(value):
        line, seen = [value], {id(value)}
        while type(parent := getattr(line[-1], name, None)) is type(value):
            if id(parent) in seen:
                break
            line.append(parent)
            seen.add(id(parent))
        yield line


def _from_the_start(states: list[State], start: State, space: Space) -> list[State]:
    if start not in (states[0], states[-1]):
        first_moves = map(space.plain, space.children(space.start_value))
        return [start, *(states if states[0] in first_moves else reversed(states))]
    return states if states[0] == start else states[::-1]
