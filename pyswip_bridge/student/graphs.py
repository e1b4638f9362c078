"""The small graphs on which a program is tried."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from math import inf
from typing import Any

from pyswip_bridge.search.problem import Problem, State
from pyswip_bridge.student.submission import Space, Table

Arc = tuple[State, State, int]
_NO_DEPTH_LIMIT = 1000  # for a search that must be given one; no path of ours is nearly so long


@dataclass(frozen=True)
class Graph:
    start: State
    arcs: tuple[Arc, ...] = ()
    goals: tuple[State, ...] = ()
    max_depth: int | None = None
    before: tuple[State, ...] = ()  # the candidate path behind the start, latest first
    estimates: dict[State, int] = field(default_factory=dict)

    @cached_property
    def moves(self) -> dict[State, list[tuple[State, float]]]:
        ends = [self.start, *self.before, *(end for arc in self.arcs for end in arc[:2])]
        found: dict[State, list[tuple[State, float]]] = {node: [] for node in [*ends, *self.goals]}
        for source, target, cost in self.arcs:
            found[source].append((target, cost))
        return found

    @cached_property
    def space(self) -> Space:
        nodes: list[Any] = [(n, int(n in self.goals), self.estimates.get(n, 0)) for n in self.moves]
        depth = _NO_DEPTH_LIMIT if self.max_depth is None else self.max_depth
        table = Table(nodes, [*self.moves.items()])
        return Space(table, self.start, self.goals[0], self.before, depth)

    @property
    def is_solvable(self) -> bool:
        return self.start in self.distances(weighted=False)

    @property
    def is_consistent(self) -> bool:
        h = self.estimates.get
        return all(h(source, 0) <= cost + h(target, 0) for source, target, cost in self.arcs)

    def is_goal(self, node: State) -> bool:
        return node in self.goals

    def problem(self, name: str) -> Problem:
        def estimate(node: State) -> float:
            return self.estimates.get(node, 0)

        heuristic = estimate if self.estimates else None
        return Problem(self.start, self.moves.__getitem__, self.is_goal, heuristic, name=name)

    @cached_property
    def smaller(self) -> list["Graph"]:
        """Those with one thing less. They are kept, since a class makes the same slips again."""
        return [*self._with_one_less()]

    def _with_one_less(self) -> Iterator["Graph"]:
        for name in ("arcs", "goals", "before"):
            items = getattr(self, name)
            for place in range(len(items)):
                fewer: dict[str, Any] = {name: items[:place] + items[place + 1 :]}
                if name != "goals" or len(items) > 1:
                    yield replace(self, **fewer)
        if self.max_depth:
            yield replace(self, max_depth=self.max_depth - 1)

    def distances(self, weighted: bool) -> Mapping[State, float]:
        """From each node that can reach a goal to the nearest one."""
        return self._least_costs if weighted else self._fewest_moves

    @cached_property
    def _least_costs(self) -> Mapping[State, float]:
        return self._relaxed(weighted=True)

    @cached_property
    def _fewest_moves(self) -> Mapping[State, float]:
        return self._relaxed(weighted=False)

    def _relaxed(self, weighted: bool) -> Mapping[State, float]:
        """The distances, found by relaxing arcs until nothing changes."""
        found: dict[State, float] = dict.fromkeys(self.goals, 0)
        while better := {
            source: through
            for source, target, cost in self.arcs
            if (through := found.get(target, inf) + (cost if weighted else 1))
            < found.get(source, inf)
        }:
            found |= better
        return found


# One path, among dead ends that any search walks into, so that it differs from the order of visits.
PROBE_PATH = ["n11", "n12", "n13", "n14"]
PROBE = Graph(
    "n11",
    (
        *[("n11", "n15", 1), ("n11", "n12", 2), ("n11", "n16", 1)],
        *[("n12", "n17", 1), ("n12", "n13", 2), ("n13", "n14", 2)],
    ),
    ("n14",),
    estimates={"n11": 2, "n12": 3, "n13": 2, "n15": 1, "n16": 1, "n17": 2},
)
# The same path with nothing beside it, for a search that cannot get past a dead end.
CORRIDOR = replace(PROBE, arcs=tuple(arc for arc in PROBE.arcs if arc[1] in PROBE_PATH))


def without_repeats(nodes: Iterable[State]) -> list[State]:
    """The nodes, with any that comes several times running given once."""
    return [node for node, _repeats in groupby(nodes)]
