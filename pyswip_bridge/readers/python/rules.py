"""The functions, tables and conditions that a search applies to its states."""

from bisect import bisect
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import Any, NamedTuple

from pyswip_bridge.readers.python.expansions import Expansions, by_origin
from pyswip_bridge.readers.python.instrument import Kind
from pyswip_bridge.readers.python.recorder import Call, Recorder
from pyswip_bridge.readers.python.signature import Value
from pyswip_bridge.readers.python.space import Space
from pyswip_bridge.readers.python.values import (
    Place,
    frozen,
    is_number,
    part_at,
    places_in,
    with_part,
)

_SAMPLE = 40  # the calls of a function that are looked at, from each end of the search
_MAX_TRIES = 30  # ways to match one function's arguments with a state
_LONGEST_STATE = 1000  # items; more are a frontier, and too slow to copy for each call


class Role(NamedTuple):
    """An argument holds a state, as a path does, or is a part of one, as a coordinate is."""

    in_argument: Place
    in_state: Place


@dataclass
class Rule:
    """A function of the state alone, which gives what the recorded calls gave."""

    calls: list[Call]
    roles: dict[int, Role]  # by position; the other arguments are as in the first call

    def __call__(self, state: Value) -> Any:
        arguments = list(self.calls[0].arguments)
        for position, role in self.roles.items():
            part = part_at(state, role.in_state)
            arguments[position] = with_part(arguments[position], role.in_argument, part)
        return self.calls[0].again(arguments)

    @property
    def name(self) -> str:
        return self.calls[0].origin.name


def sample_of(items: list[Any]) -> list[Any]:
    return items if len(items) <= 2 * _SAMPLE else items[:_SAMPLE] + items[-_SAMPLE:]


def _is_a_frontier(value: Any) -> bool:
    return isinstance(value, (list, deque, set)) and len(value) > _LONGEST_STATE


class Surroundings:
    """What a search did besides expanding states."""

    def __init__(self, recorder: Recorder, expansions: Expansions, space: Space) -> None:
        self._recorder, self._expansions, self._space = recorder, expansions, space
        self._numbers = [call.number for call in expansions.calls]
        search = expansions.search
        during = recorder.calls[search.number + 1 : search.end]
        step = space.signature.step
        steps = [call for call in during if step and call.origin == step.like.origin]
        inside = calls_within([*expansions.calls, *expansions.look_ups, *steps], during)
        self._searching = {call.origin.name for call in expansions.calls[-1].callers()} - {""}
        self.outside_moves = by_origin(call for call in during if call not in inside)
        self.inside_moves = by_origin(call for call in during if call.caller in inside)
        self._known: dict[str, dict[Any, Value]] = {}

    def _rule(self, calls: list[Call]) -> Rule | None:
        """The calls as a function of the state, if that is what they are."""
        sample = sample_of(calls)
        if calls[0].origin.kind is Kind.ADDITION or self._reads_a_changing_table(calls[0]):
            return None
        if any(calls[0].origin.is_or_calls(name) for name in self._searching):
            return None  # to try it would be to run the search
        if len({(len(call.arguments), call.keywords) for call in sample}) > 1:
            return None
        choices = [[*self._roles(sample, n), None] for n in range(len(calls[0].arguments))]
        for chosen in islice(product(*choices), _MAX_TRIES):
            rule = Rule(calls, {n: role for n, role in enumerate(chosen) if role})
            if rule.roles and self._repeats(rule, sample):
                return rule
        return None

    @cached_property
    def tests(self) -> list[Rule]:
        """The functions and conditions that say yes or no of a state."""
        return self._rules([*self.outside_moves.values()], lambda result: type(result) is bool)

    @cached_property
    def measures(self) -> list[Rule]:
        """The functions and tables that give a number for a state."""
        groups = [*self.outside_moves.values()]
        if self._space.fields:  # a node may work out its estimate as it is made
            groups += self.inside_moves.values()
        return self._rules(groups, is_number)

    def _rules(self, groups: list[list[Call]], fits: Callable[[Any], bool]) -> list[Rule]:
        fitting = [calls for calls in groups if all(fits(call.result) for call in calls)]
        return [rule for calls in fitting if (rule := self._rule(calls))]

    def last_expansion(self, call: Call) -> Call:
        return self._expansions.calls[max(bisect(self._numbers, call.number) - 1, 0)]

    def _reads_a_changing_table(self, call: Call) -> bool:
        """Such as the best costs so far, which look like estimates once the search is over."""
        began = self._expansions.search.number or self._numbers[0]
        within = self._recorder.calls[call.number : call.end]
        tables = [each.arguments[0] for each in within if each.origin.kind is Kind.LOOKUP]
        if call.origin.kind is Kind.CONDITION:  # its lookups were made before it was recorded
            tables += [each for each in call.arguments if isinstance(each, dict)]
        return any(self._recorder.changed_at.get(id(table), 0) > began for table in tables)

    def _roles(self, sample: list[Call], position: int) -> list[Role]:
        """Those that fit the argument in every call, the likeliest first."""
        given = [call.arguments[position] for call in sample]
        if all(each is given[0] for each in given):
            return []
        roles = [Role(place, None) for place in places_in(given[0])]
        roles += [Role(None, place) for place in places_in(self._space.start_value)][1:]
        closeness = {}
        for role in roles:
            held = [part_at(each, role.in_argument) for each in given]
            if any(map(_is_a_frontier, held)):
                continue
            distinct = {id(each): each for each in held}  # a long list is one object in all calls
            plain = {key: self._plain(each, role) for key, each in distinct.items()}
            parts = [plain[id(each)] for each in held]
            if len(set(parts)) < 2:
                continue
            close = sum(map(self._closeness, sample, parts, [role] * len(parts)))
            # A small number fits a part of some state by chance, but not of the state at hand.
            is_likely = role.in_state is None or close >= len(sample) / 2
            if is_likely and self._states_by([role]).keys() >= {(part,) for part in parts}:
                closeness[role] = close
        return sorted(closeness, key=lambda role: -closeness[role])

    def _closeness(self, call: Call, part: Any, role: Role) -> int:
        """In how many ways the part belongs to the states that the search has in hand."""
        signature, calls = self._space.signature, self._expansions.calls
        place = bisect(self._numbers, call.number)
        expanded_next = [signature.state_in(each) for each in calls[place : place + 1]]
        just_made = self._expansions.children[place - 1] if place else []
        return sum(
            any(self._plain(part_at(state, role.in_state), role) == part for state in states)
            for states in (expanded_next, just_made)
        )

    def _plain(self, part: Any, role: Role) -> Any:
        return self._space.plain(part) if role.in_state is None else frozen(part)

    def _states_by(self, roles: list[Role]) -> dict[Any, Value]:
        """The states that the search met, by the parts that these roles take."""
        name = repr([role.in_state for role in roles])
        if name not in self._known:
            self._known[name] = {
                tuple(self._plain(part_at(state, role.in_state), role) for role in roles): state
                for state in self._states()
            }
        return self._known[name]

    def _states(self) -> Iterator[Value]:
        start = self._space.start_value
        if self._space.fields:  # nodes that were made and then found to break the rules
            inner = (call for calls in self.inside_moves.values() for call in calls)
            yield from (a for call in inner for a in call.arguments if type(a) is type(start))
        yield start
        for children in self._expansions.children:
            yield from children

    def state_in(self, rule: Rule, call: Call) -> Value | None:
        """A state that this call may have been about."""
        parts = tuple(
            self._plain(part_at(call.arguments[position], role.in_argument), role)
            for position, role in rule.roles.items()
        )
        return self._states_by([*rule.roles.values()]).get(parts)

    def _repeats(self, rule: Rule, sample: list[Call]) -> bool:
        try:
            for call in sample:
                state = self.state_in(rule, call)
                if state is None:
                    return False
                if rule(self._space.value(self._space.state(state))) != call.result:
                    return False
        except Exception:  # it was given what it cannot take
            return False
        return True


def calls_within(outer: list[Call], calls: list[Call]) -> set[Call]:
    """The outer calls, and those of `calls` that were made on their behalf."""
    found = set(outer)
    for call in calls:
        if call.caller in found:
            found.add(call)
    return found
