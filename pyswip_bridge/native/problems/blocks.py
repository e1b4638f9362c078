"""The blocks world of figure 11.1. A stack lists its top block first."""

from collections.abc import Iterator

Stack = tuple[str, ...]
Situation = tuple[Stack, ...]

START: Situation = (("c", "a", "b"), (), ())
GOAL_STACK: Stack = ("a", "b", "c")


def select(stacks: Situation) -> Iterator[tuple[Stack, Situation]]:
    """select/3: each stack, and the others"""
    for place, stack in enumerate(stacks):
        yield stack, stacks[:place] + stacks[place + 1 :]


def successors(stacks: Situation) -> Iterator[tuple[Situation, int]]:
    """после/3: the top block of one stack goes onto another"""
    for source, remaining in select(stacks):
        if source:
            for target, others in select(remaining):
                yield (source[1:], (source[0], *target), *others), 1
