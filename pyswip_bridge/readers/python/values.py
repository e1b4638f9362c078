"""The values of someone's program: their parts, and a plain hashable copy of each."""

import copy
from collections import deque
from collections.abc import Hashable, Iterator
from enum import Enum
from itertools import chain, repeat
from numbers import Real
from typing import Any

# Where one value lies in another: an index, a slice, a name, or None for the whole.
Place = int | slice | str | None
MISSING = object()

_ATOMS: frozenset[type] = frozenset([int, str, float, bool, type(None)])
_LONGEST_RECORD = 6  # a longer sequence is not a state with a few things beside it
_DEEPEST = 6  # containers in containers; it ends the walk along a chain of parents


def is_number(value: Any) -> bool:
    return isinstance(value, (int, float, Real)) and not isinstance(value, bool)


def fields_of(value: Any) -> dict[str, Any]:
    """The attributes of an object of the program's own class. Other values have none."""
    if isinstance(value, (*_ATOMS, tuple, list, dict, set, Enum)) or callable(value):
        return {}
    slots = [name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ())]
    found = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    return found | getattr(value, "__dict__", {})


def links_to_its_like(owner: Any, value: Any) -> bool:
    """Whether an attribute holds a node's parent or its children."""
    held = value[:1] if isinstance(value, (list, tuple)) else [value]
    return any(type(each) is type(owner) for each in held)


def frozen(value: Any, depth: int = _DEEPEST) -> Any:
    """Made of atoms, tuples and frozensets alone, and so equal from one run to the next."""
    if type(value) in _ATOMS:
        return value
    if depth <= 0:
        return MISSING
    if isinstance(value, (tuple, list, deque)):
        if _ATOMS.issuperset(map(type, value)):  # as most states are, and it is the commonest step
            return tuple(value)
        return tuple([frozen(each, depth - 1) for each in value])
    if isinstance(value, (set, frozenset)):
        return frozenset(frozen(each, depth - 1) for each in value)
    if isinstance(value, dict):
        return tuple(sorted((frozen(pair, depth) for pair in value.items()), key=repr))
    if isinstance(value, Enum):
        return value.name.lower()
    if hasattr(value, "tolist") and not isinstance(value, type):  # an array
        return frozen(value.tolist(), depth)
    if fields := fields_of(value):
        own = [each for each in fields.values() if not links_to_its_like(value, each)]
        return frozen([each for each in own if each is not None], depth - 1)
    return value if isinstance(value, Hashable) else MISSING


def thawed(plain: Any, like: Any) -> Any:
    """The plain value in the containers that `like` has. Raises ValueError if it does not fit."""
    if isinstance(like, (tuple, list)) and isinstance(plain, (tuple, list)):
        examples = chain(like, repeat(like[-1])) if like else plain
        return getattr(like, "_make", type(like))(map(thawed, plain, examples))
    if isinstance(like, (set, frozenset)) and isinstance(plain, (set, frozenset)):
        return type(like)(plain)
    if type(like) is type(plain) or (type(like) in _ATOMS and type(plain) in _ATOMS):
        return plain
    raise ValueError(plain)


def shape_of(value: Any) -> Any:
    """How its tuples and lists nest, and where its numbers are."""
    return tuple(map(shape_of, value)) if isinstance(value, (tuple, list)) else is_number(value)


def places_in(value: Any) -> Iterator[Place]:
    """Where a state may lie in a path, a node or a move. The whole comes first."""
    yield None
    if isinstance(value, (tuple, list, deque)) and value:
        yield from range(min(len(value), _LONGEST_RECORD))
        yield -1
    if isinstance(value, dict) and len(value) <= _LONGEST_RECORD:
        yield from (key for key in value if isinstance(key, str))
    yield from fields_of(value)


def part_at(value: Any, place: Place) -> Any:
    if place is None:
        return value
    if isinstance(place, str):
        is_dict = isinstance(value, dict)
        return value.get(place, MISSING) if is_dict else getattr(value, place, MISSING)
    is_sequence = isinstance(value, (tuple, list, deque, str))
    try:
        return value[place] if is_sequence else MISSING
    except (IndexError, TypeError):
        return MISSING


def with_part(value: Any, place: Place, part: Any) -> Any:
    """A copy of the value, with another part at that place."""
    if place is None:
        return part
    if isinstance(place, str):
        changed = {place: part}
        return value | changed if isinstance(value, dict) else with_fields(value, changed)
    items = list(value)
    items[place] = part
    return getattr(value, "_make", type(value))(items)


def with_fields(value: Any, fields: dict[str, Any]) -> Any:
    changed = copy.copy(value)
    for name, part in fields.items():
        object.__setattr__(changed, name, part)  # the class may be frozen
    return changed


def items_of(result: Any) -> list[Any]:
    """The moves in what a successor function gave. A dict's are its pairs."""
    if isinstance(result, dict):
        return list(result.items())
    if result is None or isinstance(result, str) or not hasattr(result, "__iter__"):
        return []
    return [item for item in result if item is not None]
