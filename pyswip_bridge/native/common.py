"""What Prolog gives the listings for free: deep recursion and cheap paths."""

from collections.abc import Generator
from types import GeneratorType
from typing import Any

from pyswip_bridge.search.problem import Answer, State

# A recursive search. It yields an Answer to report it, and yields another Search to call it.
Search = Generator[Any, Any, Any]
# A path as Prolog keeps it, the latest state first: None, or a tuple that ends with a
# state and the path before it.
Chain = Any


def unwind(search: Search) -> Generator[Answer, None, Any]:
    """Run a Search on a stack of our own, so that depth is no RecursionError."""
    callers: list[Search] = []
    returned = None
    while True:
        try:
            yielded = search.send(returned)
        except StopIteration as stop:
            if not callers:
                return stop.value
            search, returned = callers.pop(), stop.value
            continue
        returned = None
        if type(yielded) is GeneratorType:
            callers.append(search)
            search = yielded
        else:
            yield yielded


def unchain(chain: Chain) -> list[State]:
    path = []
    while chain:
        state, chain = chain[-2:]
        path.append(state)
    return path[::-1]


class Path(list[State]):
    """A list whose `in` takes constant time."""

    def __init__(self) -> None:
        self._first_place: dict[State, int] = {}

    def __contains__(self, state: State) -> bool:
        return state in self._first_place

    def had_before_last(self, state: State) -> bool:
        return self._first_place.get(state, len(self)) < len(self) - 1

    def push(self, state: State) -> None:
        self._first_place.setdefault(state, len(self))
        self.append(state)

    def drop(self) -> None:
        state = self.pop()
        if self._first_place[state] == len(self):
            del self._first_place[state]
