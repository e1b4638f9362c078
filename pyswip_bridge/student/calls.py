"""The calls worth trying on a routine, the likeliest first."""

from collections import Counter
from functools import lru_cache
from itertools import product
from math import prod

from pyswip_bridge.student.submission import Call, Signature

# The roles that an argument can have, and how far-fetched each is.
# A path is [start]; a queue is [[start]].
_ODDNESS = {
    "out": 0,
    "default": 0,
    "start": 0,
    "goal": 0,
    "is_goal": 0,
    "moves": 0,
    "h": 1,
    "places": 1,
    "path": 2,
    "queue": 2,
    "empty": 3,
    "empty set": 3,
    "zero": 3,
    "depth": 4,
}
_ONLY_ONCE = ("start", "goal", "is_goal", "moves", "h", "queue", "depth")
_MOST_COMBINATIONS = 300_000  # six arguments with any role; more would take seconds to list
_MOST_CALLS = 1500  # of one signature


def calls_of(signatures: list[Signature], wanted: frozenset[str]) -> list[Call]:
    """Their calls, the least odd first. `wanted` are roles that the task gives, as a depth."""
    ranked = [
        (oddness, place, Call(signature, roles))
        for place, signature in enumerate(signatures)
        for oddness, roles in _combinations(
            signature.slots, wanted, has_start=signature.has_start, has_goal=signature.has_goal
        )
    ]
    return [call for *_, call in sorted(ranked, key=lambda each: each[:2])]


@lru_cache(maxsize=256)
def _combinations(
    slots: tuple[tuple[str, ...], ...], wanted: frozenset[str], *, has_start: bool, has_goal: bool
) -> list[tuple[int, tuple[str, ...]]]:
    if prod(map(len, slots)) > _MOST_COMBINATIONS:
        return []
    found = [
        (sum(-1 if each in wanted else _ODDNESS[each] for each in roles), roles)
        for roles in product(*slots)
        if _is_whole(Counter(roles), has_start=has_start, has_goal=has_goal)
    ]
    return sorted(found, key=lambda each: each[0])[:_MOST_CALLS]


def _is_whole(counts: Counter[str], *, has_start: bool, has_goal: bool) -> bool:
    return (
        all(counts[each] <= 1 for each in _ONLY_ONCE)
        and counts["path"] <= 2
        and (has_start or any(counts[each] for each in ("start", "path", "queue")))
        and (has_goal or counts["goal"] + counts["is_goal"] > 0)
    )
