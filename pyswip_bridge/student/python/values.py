"""Values on their way into the child and out of it, as JSON."""

from collections import namedtuple
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from functools import cache
from typing import Any

from pyswip_bridge.student.python.rules import Estimates, Moves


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
    if depth > 30 or isinstance(value, (Iterator, Moves, Estimates)):
        return {"object": type(value).__name__}
    if hasattr(value, "parent") and hasattr(value, "state"):
        states: list[Any] = []
        while value is not None and len(states) < 100_000:
            states.append(value.state)
            value = value.parent
        return plain(states, depth + 1)
    if isinstance(value, Iterable):
        parts = value.values() if isinstance(value, Mapping) else value
        return [plain(part, depth + 1) for part in parts]
    return plain(vars(value), depth + 10) if hasattr(value, "__dict__") else repr(value)
