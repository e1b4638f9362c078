"""The one comparison of two problems: from their starts, pair their moves, and so their states."""

from collections import deque
from collections.abc import Callable, Iterator
from math import inf
from typing import Any, NamedTuple

from pyswip_bridge.search.problem import Cost
from pyswip_bridge.search.walk import Arc, StateGraph

# How alike two states are, one from each graph: a value to sort by, or None if they cannot pair.
Likeness = Callable[[int, int], Any]


class Pair(NamedTuple):
    """A state of each graph, which the same moves reach."""

    one: int
    other: int
    before: "Pair | None" = None

    def way(self) -> list["Pair"]:
        """The pairs from the starts to this one."""
        way = [self]
        while way[-1].before:
            way.append(way[-1].before)
        return way[::-1]


class PairedMoves(NamedTuple):
    shared: list[tuple[Arc, Arc]]
    only_in_one: list[Arc]
    only_in_other: list[Arc]


class Meeting(NamedTuple):
    """What the two graphs have at a pair of states."""

    pair: Pair
    moves: PairedMoves
    goals_differ: bool

    @property
    def differs(self) -> bool:
        return bool(self.goals_differ or self.moves.only_in_one or self.moves.only_in_other)


def meetings(
    one: StateGraph, other: StateGraph, likeness: Likeness, max_depth: float = inf
) -> Iterator[Meeting]:
    """Every pair of states that paired moves reach, the nearest to the starts first."""
    waiting, seen = deque([(Pair(0, 0), 0)]), {(0, 0)}
    while waiting:
        pair, depth = waiting.popleft()
        moves = paired_moves(one.moves(pair.one), other.moves(pair.other), likeness)
        yield Meeting(pair, moves, (pair.one in one.goals) != (pair.other in other.goals))
        for (target, _cost), (partner, _same_cost) in moves.shared:
            if (target, partner) not in seen and depth < max_depth:
                seen.add((target, partner))
                waiting.append((Pair(target, partner, pair), depth + 1))


def paired_moves(ones: list[Arc], others: list[Arc], likeness: Likeness) -> PairedMoves:
    """Pairs moves of equal cost, beginning with those that lead to the most alike states."""
    candidates = [
        (how_alike, move, other_move)
        for move in ones
        for other_move in others
        if rounded(move[1]) == rounded(other_move[1])
        if (how_alike := likeness(move[0], other_move[0])) is not None
    ]
    candidates.sort(key=lambda candidate: candidate[0], reverse=True)
    partners: dict[Arc, Arc] = {}
    free = dict.fromkeys(others)
    for _how_alike, move, other_move in candidates:
        if move not in partners and other_move in free:
            partners[move] = other_move
            del free[other_move]
    shared = [(move, partners[move]) for move in ones if move in partners]
    return PairedMoves(shared, [move for move in ones if move not in partners], list(free))


def rounded(cost: Cost) -> Cost:
    """A cost to 12 digits, since the last digits of a float depend on how it was worked out."""
    return cost if cost == int(cost) else float(f"{float(cost):.12g}")
