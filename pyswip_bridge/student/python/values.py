"""Values on their way into the child and out of it, as JSON."""

from collections import namedtuple
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from functools import cache
from typing import Any

from pyswip_bridge.readers.python.values import fields_of
from pyswip_bridge.student.python.rules import Estimates, Moves

_DEEPEST = 30  # levels of an answer; it may hold itself
_DEPTH_OF_AN_OBJECT = 10  # levels that an object counts for, since objects often link to many more
_LONGEST_CHAIN = 100_000  # of nodes' parents, which may go round


def packed(value: Any) -> Any:
    """The child lacks our classes, so an object crosses as a record of its fields."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    if isinstance(value, Enum):
        return value.name.lower()
    names = getattr(value, "_fields", None) or getattr(value, "__match_args__", None)
    if names:
        return {"fields": [*names], "values": [packed(getattr(value, name)) for name in names]}
    if isinstance(value, (list, tuple, frozenset)):
        kind = "list" if type(value) is list else "set" if isinstance(value, frozenset) else "tuple"
        return {kind: [*map(packed, value)]}
    return value if isinstance(value, (str, int, float)) else repr(value)


def unpacked(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if "fields" in value:
        return _record(*value["fields"])(*map(unpacked, value["values"]))
    ((kind, items),) = value.items()
    return {"list": list, "set": frozenset, "tuple": tuple}[kind](map(unpacked, items))


@cache
def _record(*fields: str) -> Any:
    return namedtuple("State", fields, rename=True)


def plain(value: Any, depth: int = 0) -> Any:
    """As JSON can carry it. A node that knows its parent stands for its path."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if depth > _DEEPEST or isinstance(value, (Iterator, Moves, Estimates)):
        return {"object": type(value).__name__}
    if hasattr(value, "parent") and hasattr(value, "state"):
        states: list[Any] = []
        while value is not None and len(states) < _LONGEST_CHAIN:
            states.append(value.state)
            value = value.parent
        return plain(states, depth + 1)
    if isinstance(value, Iterable):
        parts = value.values() if isinstance(value, Mapping) else value
        return [plain(part, depth + 1) for part in parts]
    fields = fields_of(value)
    return plain(fields, depth + _DEPTH_OF_AN_OBJECT) if fields else repr(value)
