"""A program's states as plain values, and the moves between them."""

from collections.abc import Callable
from typing import Any

from pyswip_bridge.readers.python.expansions import Expansions
from pyswip_bridge.readers.python.signature import Value
from pyswip_bridge.readers.python.values import (
    fields_of,
    frozen,
    items_of,
    links_to_its_like,
    part_at,
    thawed,
    with_fields,
    with_part,
)
from pyswip_bridge.search.problem import State

_VALUES_TRIED = 8  # in each field of a node, to see whether that field matters


class Space:
    """A state that is an object is known by some of its fields; the others are as in the start."""

    def __init__(self, expansions: Expansions) -> None:
        signature, calls = expansions.signature, expansions.calls
        self.signature, self.first_call = signature, calls[0]
        self.start_value = signature.state_in(calls[0])
        self._values: dict[State, Value] = {}
        children = [child for made in expansions.children for child in made]
        self._children = children
        # A successor function may be given the states visited so far. We give it none.
        self.visited_positions = [
            position
            for position, given in enumerate(calls[1].arguments[: len(calls[0].arguments)])
            if position not in signature.positions
            and type(given) in (list, set)
            and frozen(self.start_value) in map(frozen, given)
        ]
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
        arguments = self.signature.arguments_for(value, call)
        for position in self.visited_positions:
            arguments[position] = type(arguments[position])()
        return items_of(call.again(arguments))

    def children(self, value: Value) -> list[Value]:
        children = [self.signature.child(value, move) for move in self.moves(value)]
        return [child for child in children if child is not None]

    def drop_bookkeeping(self, samples: list[Value], is_goal: Callable[[Value], Any]) -> None:
        """Keeps the fields that the goal or the moves depend on, and not the depth or the like."""
        samples = [self.value(self.state(each)) for each in samples]
        options = {name: self._some_values_of(name) for name in self.fields}
        kept = [name for name in self.fields if len(options[name]) == 1]  # nothing to try

        def behaviour(value: Value) -> Any:
            try:
                children = self.children(value)
                parts = [[frozen(getattr(child, name)) for name in kept] for child in children]
                return is_goal(value), sorted(parts, key=repr)
            except Exception:  # a mixture of two states need not be a state
                return None

        def matters(name: str) -> bool:
            return any(
                behaviour(with_part(each, name, other)) != behaviour(each)
                for each in samples
                for other in options[name]
            )

        while more := [name for name in self.fields if name not in kept and matters(name)]:
            kept += more
        self.fields = [name for name in self.fields if name in kept] or self.fields
        self._values.clear()

    def _some_values_of(self, name: str) -> list[Any]:
        parts = [getattr(node, name) for node in [self.start_value, *self._children]]
        return list({frozen(part): part for part in parts}.values())[:_VALUES_TRIED]
