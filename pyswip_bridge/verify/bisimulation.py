"""Which states of two graphs behave alike, whatever they look like: a bisimulation.

All states begin in two classes, goals and others. Each round splits a class whose states have
moves, with their costs, into different classes. States that no round parts behave alike for ever.
"""

from collections import Counter
from collections.abc import Hashable
from math import inf

from pyswip_bridge.search.problem import Cost
from pyswip_bridge.search.walk import Arc, StateGraph
from pyswip_bridge.verify.pairing import paired_moves, rounded

_NO_GOAL, _GOAL, _UNEXPLORED = range(3)  # the classes before the first round


class Partition:
    """With `counting`, two moves into a class differ from one; without it, they are the same.

    If a graph is not whole, nothing is known of the states at the depth `horizon`, or beyond.
    """

    def __init__(self, one: StateGraph, other: StateGraph, *, counting: bool) -> None:
        depths = [graph.depths() for graph in (one, other)]
        self.horizon: float = min(
            inf if graph.is_whole else its_depths[len(graph.arcs)]
            for graph, its_depths in zip((one, other), depths, strict=True)
        )
        # The two graphs make one, whose last node stands for every state that is not explored.
        self._sizes = [sum(depth < self.horizon for depth in each) for each in depths]
        self._counting = counting
        self._moves: list[list[Arc]] = []
        self._class_of: list[int] = []
        for side, graph in enumerate((one, other)):
            for number in range(self._sizes[side]):
                moves = graph.moves(number)
                self._moves.append([(self._node(side, to), rounded(cost)) for to, cost in moves])
                self._class_of.append(_GOAL if number in graph.goals else _NO_GOAL)
        self._moves.append([])
        self._class_of.append(_UNEXPLORED)
        # For each class, the round in which it was split off, and from which class.
        self._origins = [(0, first) for first in (_NO_GOAL, _GOAL, _UNEXPLORED)]
        self._class_sizes = [self._class_of.count(first) for _round, first in self._origins]
        self._refine()

    @property
    def starts_differ(self) -> bool:
        """Whether the two graphs are known to differ."""
        return self.parting_round(0, 0) < self.horizon

    def are_alike(self, in_one: int, in_other: int) -> bool:
        return self._class_of[self._node(0, in_one)] == self._class_of[self._node(1, in_other)]

    def parting_round(self, in_one: int, in_other: int) -> float:
        """The round that parted a state of each graph, or infinity. The later, the more alike."""
        classes = {self._class_of[self._node(0, in_one)], self._class_of[self._node(1, in_other)]}
        parted: float = inf
        while len(classes) == 2 and parted > 0:
            younger = max(classes)
            parted, parent = self._origins[younger]
            classes = classes - {younger} | {parent}
        return parted

    def other_only_repeats_moves(self) -> bool:
        """Whether the other graph has all the moves of the first, and differs only by like ones.

        That says little, and is denied, if the first graph's own states differ in this way, as
        the cells of an open grid do: more moves might then lead through a wall.
        """
        counts = [Counter(self._moves_by_class(node)) for node in range(sum(self._sizes))]
        in_one, in_other = range(self._sizes[0]), range(self._sizes[0], sum(self._sizes))
        usual = {self._class_of[node]: counts[node] for node in in_one}
        if any(counts[node] != usual[self._class_of[node]] for node in in_one):
            return False
        return all(counts[node] >= usual[self._class_of[node]] for node in in_other)

    def _node(self, side: int, number: int) -> int:
        if number >= self._sizes[side]:
            return sum(self._sizes)
        return number + side * self._sizes[0]

    def _refine(self) -> None:
        sources: list[list[int]] = [[] for _node in self._moves]
        for node, moves in enumerate(self._moves):
            for target, _cost in moves:
                sources[target].append(node)
        # Only a state with a move to one whose class has just changed can change its own.
        affected = set(range(len(self._moves)))
        round_number = 0
        while affected:
            round_number += 1
            moved = self._split(affected, round_number)
            affected = {source for node in moved for source in sources[node]}

    def _split(self, affected: set[int], round_number: int) -> list[int]:
        """One round. It gives the states whose class has changed."""
        groups: dict[int, dict[Hashable, list[int]]] = {}
        for node in affected:
            in_its_class = groups.setdefault(self._class_of[node], {})
            in_its_class.setdefault(self._signature(node), []).append(node)
        moved: list[int] = []
        for old, by_signature in groups.items():
            leaving = sorted(by_signature.values(), key=len)
            if sum(map(len, leaving)) == self._class_sizes[old]:
                leaving.pop()  # some must stay, and the fewer leave, the less is left to do
            for nodes in leaving:
                for node in nodes:
                    self._class_of[node] = len(self._origins)
                self._origins.append((round_number, old))
                self._class_sizes.append(len(nodes))
                self._class_sizes[old] -= len(nodes)
                moved += nodes
        return moved

    def _signature(self, node: int) -> Hashable:
        moves = self._moves_by_class(node)
        return tuple(sorted(moves)) if self._counting else frozenset(moves)

    def _moves_by_class(self, node: int) -> list[tuple[int, Cost]]:
        return [(self._class_of[target], cost) for target, cost in self._moves[node]]


def partners_of(one: StateGraph, other: StateGraph, partition: Partition) -> list[int]:
    """For each state of a whole graph, a state of another that behaves like it.

    The starts must behave alike. Where a symmetry gives a choice, neighbours get neighbours.
    """
    partners = {0: 0}

    def likeness(state: int, candidate: int) -> bool | None:
        return partners.get(state) == candidate if partition.are_alike(state, candidate) else None

    for state in range(len(one.states)):
        moves = paired_moves(one.moves(state), other.moves(partners[state]), likeness)
        for (target, _cost), (partner, _same_cost) in moves.shared:
            partners.setdefault(target, partner)
    return [partners[state] for state in range(len(one.states))]
