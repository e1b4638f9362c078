"""How states are numbered, spelled in the other language, and matched between the two."""

import dataclasses
import math
from enum import Enum
from itertools import repeat
from typing import Any

from pyswip_bridge.bridge import wire
from pyswip_bridge.bridge.terms import Term, Var, flatten, with_leaves
from pyswip_bridge.errors import ConversionError
from pyswip_bridge.search.problem import Problem, State

_ROUNDING = 1e-12  # of a sum of floats, which have about 16 digits


class Numbering(dict[State, int]):
    """Gives each state a number, from 0, in the order in which they are first looked up."""

    def __init__(self, *first: State) -> None:
        super().__init__()
        self.states: list[State] = []
        for state in first:
            self.number(state)

    def number(self, state: State) -> int:
        """The state's number; a new state gets the next one."""
        return self[state]

    def __missing__(self, state: State) -> int:
        number = self[state] = len(self.states)
        self.states.append(state)
        return number


class Spelling:
    """A problem's states as someone's program is given them, each with a node of its own.

    A node is a term or a tuple where the language can take the state, and otherwise a name.
    """

    def __init__(self, problem: Problem, language: str, by_name: bool) -> None:
        self.problem, self._language, self._by_name = problem, language, by_name
        self._nodes: dict[State, Any] = {}
        self._states: dict[str, State] = {}

    def node(self, state: State) -> Any:
        if state not in self._nodes:
            node = None if self._by_name else self._natural(state)
            if node is None or self.knows(node):
                node = f"n{len(self._nodes) + 1}"
            self._nodes[state], self._states[_key(node)] = node, state
        return self._nodes[state]

    def state(self, node: Any) -> State:
        return self._states[_key(node)]

    def knows(self, node: Any) -> bool:
        return _key(node) in self._states

    def has_spelled(self, state: State) -> bool:
        return state in self._nodes

    def _natural(self, state: State) -> Any:
        if self._language == "python":
            return state if _is_plain(state) else self.problem.label(state)
        if self.problem.prolog:
            return self.problem.to_term(state)
        try:
            term = self.problem.to_term(state)
            wire.encode(term)
        except ConversionError:
            return self.problem.label(state)
        return term


def _is_plain(value: Any) -> bool:
    if isinstance(value, (tuple, list)):
        return all(map(_is_plain, value))
    return isinstance(value, (str, int, float))


def _key(node: Any) -> str:
    """A list and a tuple have one key, but 1 and 1.0 have two."""
    return repr(flatten(node))


class ListState(list[Any]):
    """A list that can be a state: it is never changed, so it can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(flatten(self)))


class Float(float):
    """As in Prolog, 1.0 is not 1."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, float) and float.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = float.__hash__


def as_state(term: Any) -> State:
    """A Prolog term as a state that Python can hash, and tells apart as Prolog does."""
    if type(term) is int or type(term) is str:
        return term
    if float in map(type, flatten(term)):
        term = with_leaves(term, lambda leaf: Float(leaf) if type(leaf) is float else leaf)
    return ListState(term) if isinstance(term, (list, tuple)) else term


def parts_of(state: Any) -> tuple[Any, ...] | None:
    """What a tuple, list, set, dataclass or Term holds; None for anything else."""
    if isinstance(state, Term):
        return state.args
    if isinstance(state, (set, frozenset)):
        return tuple(sorted(state, key=repr))
    if dataclasses.is_dataclass(state):
        return tuple(getattr(state, field.name) for field in dataclasses.fields(state))
    return tuple(state) if isinstance(state, (list, tuple)) else None


def plain(state: Any) -> Any:
    """A Python state as data that Prolog can take."""
    if isinstance(state, Enum):
        return state.name.lower()
    if isinstance(state, bool) or state is None:
        return str(state).lower()
    parts = None if isinstance(state, Term) else parts_of(state)
    return state if parts is None else tuple(map(plain, parts))


def as_term(problem: Problem, state: State) -> Any:
    """A problem's state as a Prolog program is given it."""
    term = problem.to_term(state)
    return term if isinstance(term, list) else plain(term)


def same_state(term: Any, state: Any, bound: dict[Var, Any] | None = None) -> bool:
    """Whether they are one state.

    jugs(4,0), 4/0 and [4,0] are all (4, 0), Jugs(4, 0) and ("jugs", 4, 0).
    """
    bound = {} if bound is None else bound
    if isinstance(term, Var):  # in a goal's pattern
        return bool(bound.setdefault(term, state) == state)
    ours, theirs = parts_of(term), parts_of(state)
    if ours is None or theirs is None:
        return bool(term == state or term == plain(state))
    if isinstance(state, (set, frozenset)):
        return len(ours) == len(theirs) and _same_members(ours, theirs, bound)
    if isinstance(state, Term) and getattr(term, "name", None) != state.name:
        return False
    if isinstance(term, Term) and len(ours) < len(theirs):
        ours = (term.name, *ours) if theirs[0] == term.name else _chained(term)
    return len(ours) == len(theirs) and all(map(same_state, ours, theirs, repeat(bound)))


def _same_members(ours: tuple[Any, ...], theirs: tuple[Any, ...], bound: dict[Var, Any]) -> bool:
    """Each needs a partner of its own, so [a,a] is not {a, b}. A pattern may try several."""
    tries = [(ours, theirs, bound)]
    while tries:
        left, free, so_far = tries.pop()
        if not left:
            bound.update(so_far)
            return True
        for place, partner in enumerate(free):
            if same_state(left[0], partner, further := dict(so_far)):
                tries.append((left[1:], free[:place] + free[place + 1 :], further))
    return False


def _chained(term: Term) -> tuple[Any, ...]:
    """The parts of a chain of one operator: 1-2-3 and (1,2,3) have three."""
    return tuple(
        part
        for argument in term.args
        for part in (
            _chained(argument) if getattr(argument, "name", None) == term.name else [argument]
        )
    )


def same_cost(one: float, other: float) -> bool:
    """Whether they are equal but for the last digits, in which sums of floats may differ."""
    is_float = isinstance(one, float) or isinstance(other, float)
    return one == other or (is_float and math.isclose(one, other, rel_tol=_ROUNDING))
