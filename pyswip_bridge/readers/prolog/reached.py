"""A breadth-first walk that runs in a problem's own Prolog."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.readers.prolog.queried import Queried
from pyswip_bridge.readers.prolog.states import as_state
from pyswip_bridge.search.problem import Cost, State

_BATCH = 5000
_numbers = itertools.count()
_walks: WeakValueDictionary[int, "Reached"] = WeakValueDictionary()


class Expanded(NamedTuple):
    estimates: list[Cost]
    goals: list[int]
    arcs: Iterator[tuple[int, int, Cost]]  # source, target and cost


class Reached(Sequence[State]):
    """The states that have been expanded, in order.

    Bringing a state over to Python costs more than expanding it, so it comes only when asked for.
    """

    def __init__(self, rules: Queried, start: State) -> None:
        self._rules, self._walk = rules, next(_numbers)
        self._module = rules.program.attach(Path(__file__).with_suffix(".pl"), base=rules.module)
        self._expanded = 0
        self.known = 1  # how many states have a number
        _walks[self._walk] = self
        begin = Term("begin", self._walk, start, [*_walks])
        rules.program.once("call(Goal)", Goal=Term(":", self._module, begin))

    def states(self, numbers: range) -> list[State]:
        return [*map(as_state, self._ask("states", numbers))]

    def expand(self, numbers: range, estimating: bool) -> Expanded:
        """`estimating` asks the heuristic that the file was loaded with."""
        self.known, estimates, goals, *arcs = self._ask("expand", numbers, self.known, estimating)
        self._expanded = numbers.stop
        return Expanded(estimates, goals, zip(*arcs, strict=True))

    def _ask(self, name: str, numbers: range, *others: Any) -> Any:
        span = Term("span", self._walk, numbers.start, numbers.stop - 1)
        return self._rules.ask(Term(name, span, *others), self._module)

    def __len__(self) -> int:
        return self._expanded

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return self._all[place]
        number = range(len(self))[place]
        return self.states(range(number, number + 1))[0]

    def __iter__(self) -> Iterator[State]:
        return iter(self._all)

    @cached_property
    def _all(self) -> list[State]:
        numbers = range(len(self))
        return [
            state
            for first in numbers[::_BATCH]
            for state in self.states(numbers[first : first + _BATCH])
        ]
