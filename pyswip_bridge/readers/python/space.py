"""A program's successor function, and its states as plain values."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from pyswip_bridge.readers.python.recorder import Call
from pyswip_bridge.readers.python.values import (
    Place,
    fields_of,
    frozen,
    items_of,
    links_to_its_like,
    part_at,
    places_in,
    thawed,
    with_fields,
    with_part,
)
from pyswip_bridge.search.problem import State

Value = Any  # a state as the program has it; a State is its plain copy


@dataclass(frozen=True)
class Signature:
    """How a successor function takes a state, and where the next state is in each move."""

    positions: tuple[int, ...]  # of the argument, or of several that are its coordinates
    in_argument: Place
    in_move: Place

    def state_in(self, call: Call) -> Value:
        given = [part_at(call.arguments, position) for position in self.positions]
        return part_at(given[0], self.in_argument) if len(given) == 1 else tuple(given)

    def arguments_for(self, state: Value, like: Call) -> list[Any]:
        arguments = list(like.arguments)
        parts = [state] if len(self.positions) == 1 else state
        for position, part in zip(self.positions, parts, strict=True):
            arguments[position] = with_part(arguments[position], self.in_argument, part)
        return arguments

    def children_in(self, result: Any) -> list[Value]:
        return [part_at(move, self.in_move) for move in items_of(result)]


def signatures_linking(first: Call, second: Call) -> Iterator[Signature]:
    """Each under which the second call goes on from a result of the first."""
    moves = items_of(first.result)
    if not moves:
        return
    count = len(first.arguments)
    takings: list[tuple[tuple[int, ...], Place]] = [
        (tuple(range(begin, begin + size)), None)
        for size in range(count, 1, -1)
        for begin in range(count - size + 1)
    ]
    takings += [((n,), place) for n in range(count) for place in places_in(first.arguments[n])]
    for positions, in_argument in takings:
        size = len(positions)
        ends = [slice(size), slice(-size, None)] if size > 1 else []
        for in_move in [*places_in(moves[0]), *ends]:
            signature = Signature(positions, in_argument, in_move)
            state = frozen(signature.state_in(second))
            children = map(frozen, signature.children_in(first.result))
            if state in children and state != frozen(signature.state_in(first)):
                yield signature


class Space:
    """A state that is an object is known by some of its fields; the others are as in the start."""

    def __init__(self, signature: Signature, calls: list[Call]) -> None:
        self.signature, self.first_call = signature, calls[0]
        self.start_value = signature.state_in(calls[0])
        self._values: dict[State, Value] = {}
        children = [child for call in calls for child in signature.children_in(call.result)]
        self.fields = [
            name for name in fields_of(self.start_value) if self._may_be_state(name, children)
        ]

    def _may_be_state(self, name: str, children: list[Value]) -> bool:
        """It is neither the node's parent nor a thing that all share, such as the maze."""
        first = getattr(self.start_value, name)
        parts = [part_at(child, name) for child in children]
        is_shared = all(part is first for part in parts) and frozen(first) != first
        return not is_shared and not any(map(links_to_its_like, children, parts))

    @property
    def start(self) -> State:
        return self.state(self.start_value)

    def plain(self, value: Value) -> State:
        if not self.fields:
            return frozen(value)
        parts = tuple(frozen(part_at(value, name)) for name in self.fields)
        return parts if len(parts) > 1 else parts[0]

    def state(self, value: Value) -> State:
        """The plain copy, which `value` can turn back."""
        state = self.plain(value)
        self._values.setdefault(state, value)
        return state

    def value(self, state: State) -> Value:
        value = self._values.get(state, state)
        if not self.fields:
            return value
        return with_fields(self.start_value, {name: getattr(value, name) for name in self.fields})

    def adopt(self, state: State) -> State:
        """Makes a value for a state that a user wrote. Raises ValueError if it cannot be one."""
        if not self.fields:
            return self.state(thawed(state, self.start_value))
        like = tuple(getattr(self.start_value, name) for name in self.fields)
        parts = thawed(state if len(like) > 1 else (state,), like)
        return self.state(with_fields(self.start_value, dict(zip(self.fields, parts, strict=True))))

    def moves(self, value: Value) -> list[Any]:
        """As the successor function gives them, with any labels and costs."""
        call = self.first_call
        return items_of(call.again(self.signature.arguments_for(value, call)))

    def children(self, value: Value) -> list[Value]:
        return self.signature.children_in(self.moves(value))

    def drop_bookkeeping(self, samples: list[Value], is_goal: Callable[[Value], Any]) -> None:
        """Keeps the fields that the goal or the moves depend on, and not the depth or the like."""
        samples = [self.value(self.state(each)) for each in samples]
        kept = [
            name
            for name in self.fields
            if len({frozen(getattr(each, name)) for each in samples}) == 1  # nothing to try
        ]

        def behaviour(value: Value) -> Any:
            try:
                children = self.children(value)
                parts = [[frozen(getattr(child, name)) for name in kept] for child in children]
                return is_goal(value), sorted(parts, key=repr)
            except Exception:  # a mixture of two states need not be a state
                return None

        def matters(name: str) -> bool:
            others = {frozen(getattr(each, name)): getattr(each, name) for each in samples}
            return any(
                behaviour(with_part(each, name, other)) != behaviour(each)
                for each in samples
                for other in others.values()
            )

        while more := [name for name in self.fields if name not in kept and matters(name)]:
            kept += more
        self.fields = [name for name in self.fields if name in kept] or self.fields
        self._values.clear()
