"""Prolog's terms as states that Python can hash, and tell apart as Prolog does."""

from typing import Any

from pyswip_bridge.bridge.terms import flatten, with_leaves
from pyswip_bridge.search.problem import State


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
    if type(term) is int or type(term) is str:
        return term
    if float in map(type, flatten(term)):
        term = with_leaves(term, lambda leaf: Float(leaf) if type(leaf) is float else leaf)
    return ListState(term) if isinstance(term, (list, tuple)) else term
