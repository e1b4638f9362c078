"""How a program's successor function takes a state, and how it gives the next ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from pyswip_bridge.readers.python.instrument import Kind
from pyswip_bridge.readers.python.recorder import Call
from pyswip_bridge.readers.python.values import (
    Place,
    frozen,
    items_of,
    part_at,
    places_in,
    with_part,
)

Value = Any  # a state as the program has it; a State is its plain copy


class Step(NamedTuple):
    """A second function, which makes the next state out of a state and an action."""

    like: Call
    state_position: int
    action_position: int

    def __call__(self, state: Value, action: Any) -> Value:
        arguments = list(self.like.arguments)
        arguments[self.state_position], arguments[self.action_position] = state, action
        return self.like.again(arguments)


@dataclass(frozen=True)
class Signature:
    positions: tuple[int, ...]  # of the argument, or of several that are the state's coordinates
    in_argument: Place
    in_move: Place  # where the next state lies in each move
    step: Step | None = None  # if the moves are only actions

    @property
    def extends_paths(self) -> bool:
        """Whether it takes a path, and gives longer ones with the next state at the same end."""
        return isinstance(self.in_argument, int) and self.in_argument == self.in_move

    def state_in(self, call: Call) -> Value:
        given = [part_at(call.arguments, position) for position in self.positions]
        return part_at(given[0], self.in_argument) if len(given) == 1 else tuple(given)

    def arguments_for(self, state: Value, like: Call) -> list[Any]:
        arguments = list(like.arguments)
        parts = [state] if len(self.positions) == 1 else state
        for position, part in zip(self.positions, parts, strict=True):
            arguments[position] = with_part(arguments[position], self.in_argument, part)
        return arguments

    def child(self, state: Value, move: Any) -> Value:
        """None if the action cannot be taken."""
        return self.step(state, move) if self.step else part_at(move, self.in_move)

    def children_in(self, call: Call) -> list[Value]:
        state = self.state_in(call)
        children = [self.child(state, move) for move in items_of(call.result)]
        return [child for child in children if child is not None]


def signatures_linking(first: Call, second: Call, between: list[Call]) -> Iterator[Signature]:
    """Each under which the second call goes on from a result of the first."""
    moves = items_of(first.result)
    if not moves:
        return
    for positions, in_argument in _ways_to_take_a_state(first):
        size = len(positions)
        ends = [slice(size), slice(-size, None)] if size > 1 else []
        taking = Signature(positions, in_argument, None)
        state, child = frozen(taking.state_in(first)), frozen(taking.state_in(second))
        if state == child:
            continue
        if child in map(frozen, moves):
            yield Signature(positions, in_argument, None)
        # A step comes before the parts of a move, since an action may name the state it leads to.
        for call in between:
            if step := _as_a_step(call, state, moves, child):
                yield Signature(positions, in_argument, None, step)
        for in_move in [*places_in(moves[0]), *ends][1:]:
            if child in [frozen(part_at(move, in_move)) for move in moves]:
                yield Signature(positions, in_argument, in_move)


def at_the_growing_end(signature: Signature, call: Call) -> Signature | None:
    """If each child is its parent and one item more, that item may be the real state."""
    parent, children = frozen(signature.state_in(call)), frozen(signature.children_in(call))
    is_whole = signature == Signature(signature.positions[:1], None, None)
    if is_whole and parent and isinstance(parent, tuple):
        for end, rest in [(-1, slice(-1)), (0, slice(1, None))]:
            if all(part_at(child, rest) == parent for child in children):
                return Signature(signature.positions, end, end)
    return None


def _ways_to_take_a_state(call: Call) -> Iterator[tuple[tuple[int, ...], Place]]:
    count = len(call.arguments)
    for size in range(count, 1, -1):
        for begin in range(count - size + 1):
            yield tuple(range(begin, begin + size)), None
    for position, argument in enumerate(call.arguments):
        if call.origin.kind is Kind.LOOKUP and position == 0:
            continue  # it is the table
        for place in places_in(argument):
            yield (position,), place


def _as_a_step(call: Call, state: Any, actions: list[Any], child: Any) -> Step | None:
    if call.origin.kind is not Kind.FUNCTION or frozen(call.result) != child:
        return None
    given = [frozen(each) for each in call.arguments]
    if state not in given:
        return None
    state_position = given.index(state)
    for position, argument in enumerate(given):
        if position != state_position and argument in map(frozen, actions):
            return Step(call, state_position, position)
    return None
