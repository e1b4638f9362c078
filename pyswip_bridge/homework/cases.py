"""The inputs on which a submission is tried, smallest first."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations, product
from math import inf
from typing import Any

from pyswip_bridge.bridge.terms import prolog_text
from pyswip_bridge.homework.tasks import Task
from pyswip_bridge.native.problems import blocks, puzzle, routes, tree
from pyswip_bridge.search.problem import State

Arc = tuple[State, State, int]
_SEED = 11


@dataclass(frozen=True)
class Case:
    start: State  # for a picture, the situation
    arcs: tuple[Arc, ...] = ()
    goals: tuple[State, ...] = ()
    max_depth: int | None = None
    before: tuple[State, ...] = ()  # the candidate path behind the start, latest first
    estimates: dict[State, int] = field(default_factory=dict)

    def smaller(self) -> Iterator["Case"]:
        for name in ("arcs", "goals", "before"):
            items = getattr(self, name)
            for place in range(len(items)):
                fewer: dict[str, Any] = {name: items[:place] + items[place + 1 :]}
                if name != "goals" or len(items) > 1:
                    yield replace(self, **fewer)
        if self.max_depth:
            yield replace(self, max_depth=self.max_depth - 1)

    def distances(self, weighted: bool) -> dict[State, float]:
        """From each node to the nearest goal, by relaxing arcs until nothing changes."""
        found: dict[State, float] = dict.fromkeys(self.goals, 0)
        while better := {
            source: through
            for source, target, cost in self.arcs
            if (through := found.get(target, inf) + (cost if weighted else 1))
            < found.get(source, inf)
        }:
            found |= better
        return found

    def text(self, task: Task) -> str:
        if task.asks == "picture":
            return prolog_text(self.start)
        weighted = task.asks == "cheapest"
        arcs = [f"{prolog_text(a)}→{prolog_text(b)}{f' {c}' * weighted}" for a, b, c in self.arcs]
        start = [self.start, *self.before] if task.takes_path else self.start
        parts = [", ".join(arcs) or "no arcs", f"start {prolog_text(start)}"]
        parts.append(f"goal {', '.join(map(prolog_text, self.goals))}")
        nodes = {node for arc in self.arcs for node in arc[:2]}
        if shown := [
            f"{prolog_text(n)} {h}" for n, h in self.estimates.items() if h and n in nodes
        ]:
            parts.append(f"h: {', '.join(shown)}")
        return "; ".join(parts + [f"depth limit {self.max_depth}"] * task.takes_depth)


def cases_for(task: Task) -> list[Case]:
    chance = random.Random(_SEED)
    if task.asks == "picture":
        return list(_situations(chance))
    graphs = [*_tiny_graphs(), *(_random_graph(chance, task) for _ in range(60))]
    graphs += [Case(g.START, tuple(g.ARCS), tuple(g.GOALS), estimates=g.H) for g in (tree, routes)]
    if task.asks == "cheapest":  # n3 is first closed by the dearer way, and must be opened again
        arcs = (("n1", "n2", 1), ("n2", "n3", 1), ("n1", "n3", 3), ("n3", "n4", 3))
        graphs.append(Case("n1", arcs, ("n4",), estimates={"n2": 4}))
    if task.takes_depth:
        graphs = [replace(case, max_depth=n) for case in graphs for n in _depths(chance, case)]
    if task.takes_path:
        graphs += [replace(case, before=("n3", "n2")) for case in graphs[-30:-2]]
    graphs.sort(key=lambda case: len(case.arcs))
    if task.takes_depth or task.asks != "acyclic paths":  # all their paths would be too many
        graphs += [
            replace(case, max_depth=4 if task.takes_depth else None) for case in _book_spaces()
        ]
    return graphs


def _depths(chance: random.Random, case: Case) -> list[int]:
    return [0, 1, 2, 3] if len(case.arcs) < 3 else chance.sample(range(1, 6), 2)


def _tiny_graphs() -> Iterator[Case]:
    possible = [(a, b, 1) for a, b in product(["n1", "n2"], ["n1", "n2", "n3"])]
    for size in range(4):
        for arcs in combinations(possible, size):
            yield Case("n1", arcs, ("n3",))
            if size < 3:
                yield Case("n1", arcs, ("n1", "n2"))


def _random_graph(chance: random.Random, task: Task) -> Case:
    nodes = [f"n{number}" for number in range(1, chance.randint(4, 7) + 1)]
    pairs = chance.sample(list(product(nodes, nodes)), chance.randint(len(nodes), 2 * len(nodes)))
    arcs = tuple((a, b, chance.randint(1, 9)) for a, b in pairs)
    case = Case("n1", arcs, tuple(chance.sample(nodes[1:], chance.randint(1, 2))))
    if task.asks != "cheapest":
        return case
    # All or nothing: admissible, and as far from consistent as can be.
    known = case.distances(weighted=True)
    return replace(case, estimates={n: int(d) * chance.randint(0, 1) for n, d in known.items()})


@cache
def _book_spaces() -> list[Case]:
    """The blocks and the five-move puzzle, as far as their solutions reach."""

    def arcs_near(start: State, successors: Any, moves: int) -> tuple[Arc, ...]:
        arcs: dict[Arc, None] = {}
        level = [start]
        for _ in range(moves):
            arcs |= {(state, to, cost): None for state in level for to, cost in successors(state)}
            level = list(dict.fromkeys(to for _, to, _ in arcs))
        return tuple(arcs)

    stacks = arcs_near(blocks.START, blocks.successors, 4)
    boards = arcs_near(puzzle.STARTS[1], puzzle.go, 5)
    solved = tuple(dict.fromkeys(to for _, to, _ in stacks if blocks.GOAL_STACK in to))
    estimates = {to: puzzle.manhattan(to) for _, to, _ in boards}
    return [
        Case(blocks.START, stacks, solved),
        Case(puzzle.STARTS[1], boards, (puzzle.GOAL,), estimates=estimates),
    ]


def _situations(chance: random.Random) -> Iterator[Case]:
    for stacks in [
        ["a"],
        ["ab"],
        ["a", "b"],
        ["a", "bc"],
        ["ab", "c"],
        ["a", "ed", "cb"],
        ["cab", "", ""],
    ]:
        yield Case(tuple(map(tuple, stacks)))
    for _ in range(15):
        heaps: list[list[str]] = [[] for _ in range(chance.randint(2, 4))]
        for block in chance.sample("abcdefgh", chance.randint(3, 7)):
            chance.choice(heaps).append(block)
        yield Case(tuple(map(tuple, heaps)))
