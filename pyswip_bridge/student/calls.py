"""The calls worth trying on a routine, the likeliest first."""

from collections import Counter
from functools import lru_cache
from itertools import product
from math import prod

from pyswip_bridge.student.submission import Call, Role, Signature

# How far-fetched each role is.
_ODDNESS = {
    Role.OUT: 0,
    Role.DEFAULT: 0,
    Role.START: 0,
    Role.GOAL: 0,
    Role.GOAL_TEST: 0,
    Role.MOVES: 0,
    Role.HEURISTIC: 1,
    Role.PATH: 2,
    Role.QUEUE: 2,
    Role.EMPTY_LIST: 3,
    Role.EMPTY_SET: 3,
    Role.ZERO: 3,
    Role.DEPTH: 4,
}
_ONLY_ONCE = (
    Role.START,
    Role.GOAL,
    Role.GOAL_TEST,
    Role.MOVES,
    Role.HEURISTIC,
    Role.QUEUE,
    Role.DEPTH,
)
_MOST_COMBINATIONS = 300_000  # six arguments with any role; more would take seconds to list
_MOST_CALLS = 1500  # of one signature


def calls_of(signatures: list[Signature], wanted: frozenset[Role]) -> list[Call]:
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
    slots: tuple[tuple[Role, ...], ...], wanted: frozenset[Role], *, has_start: bool, has_goal: bool
) -> list[tuple[int, tuple[Role, ...]]]:
    if prod(map(len, slots)) > _MOST_COMBINATIONS:
        return []
    found = [
        (sum(-1 if each in wanted else _ODDNESS[each] for each in roles), roles)
        for roles in product(*slots)
        if _is_whole(Counter(roles), has_start=has_start, has_goal=has_goal)
    ]
    return sorted(found, key=lambda each: each[0])[:_MOST_CALLS]


def _is_whole(counts: Counter[Role], *, has_start: bool, has_goal: bool) -> bool:
    return (
        all(counts[each] <= 1 for each in _ONLY_ONCE)
        and counts[Role.PATH] <= 2
        and (has_start or any(counts[each] for each in (Role.START, Role.PATH, Role.QUEUE)))
        and (has_goal or counts[Role.GOAL] + counts[Role.GOAL_TEST] > 0)
    )
