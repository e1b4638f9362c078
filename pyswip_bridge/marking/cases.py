"""The graphs on which a search's answers are judged, smallest first."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise, product
from typing import Any

from pyswip_bridge.bridge.terms import prolog_text
from pyswip_bridge.language import _
from pyswip_bridge.marking.task import Task
from pyswip_bridge.native.problems import blocks, puzzle, routes, tree
from pyswip_bridge.search.problem import State
from pyswip_bridge.student.graphs import Arc, Graph

_SEED = 11
_RANDOM_GRAPHS = 60
_RANDOM_NODES = (4, 7)  # room for cycles and rival ways, while all paths can still be listed
_MOST_ARCS_TO_A_NODE = 2  # on average; with more, nearly every node would be next to a goal
_MOST_GOALS = 2
_DEAREST_ARC = 9  # so that a way of several arcs is often cheaper than a way of one
_MOST_TINY_ARCS = 3  # every graph up to this size is tried, among two nodes and a goal
_TINY_DEPTHS = (0, 1, 2, 3)  # each limit that can matter to a graph of fewer arcs than that
_DRAWN_DEPTHS = range(1, 6)
_DEPTHS_FOR_A_GRAPH = 2  # any other graph is tried with so many of those limits
_DETOUR_DEPTH = 3  # it allows the direct way, and not the detour
_WITH_EARLIER_NODES = slice(-32, -4)  # random graphs, which are tried with a longer path too
_BLOCKS_MOVES, _PUZZLE_MOVES = 4, 5  # in the book's solutions
DEEPEST_REQUIRED = 19  # moves of a deepening search: a cap of 20 reaches them, however it counts
_CHAINS = (6, 11, DEEPEST_REQUIRED, 40)  # their lengths, which show a fixed limit on depth
# The dear arc reaches the goal first, so the first way that is generated is not the best.
DEAR_SHORT_CUT = Graph("n1", (("n1", "n3", 5), ("n1", "n2", 1), ("n2", "n3", 1)), ("n3",))


def cases_for(
    task: Task, *, is_strict: bool, has_one_goal: bool, has_unit_costs: bool
) -> list[Graph]:
    """The same list each time, since a Prolog helper keeps the graphs that it has been sent."""
    return _cases(
        task.asks,
        takes_depth=task.takes_depth,
        takes_path=task.takes_path,
        is_strict=is_strict,
        has_one_goal=has_one_goal,
        has_unit_costs=has_unit_costs,
    )


@cache
def _cases(
    asks: str,
    *,
    takes_depth: bool,
    takes_path: bool,
    is_strict: bool,
    has_one_goal: bool,
    has_unit_costs: bool,
) -> list[Graph]:
    chance = random.Random(_SEED)
    drawn = [_random_graph(chance, has_unit_costs) for _count in range(_RANDOM_GRAPHS)]
    graphs = [*_tiny_graphs(), *drawn]
    if is_strict and not has_unit_costs:
        graphs += [
            Graph(g.START, tuple(g.ARCS), tuple(g.GOALS), estimates=g.H) for g in (tree, routes)
        ]
    if asks == "cheapest":
        graphs += map(_with_consistent_estimates, drawn)
    if asks == "cheapest" and not has_unit_costs:
        graphs.append(DEAR_SHORT_CUT)
        # In these two, n3 is first closed by the dearer way.
        arcs = (("n1", "n2", 1), ("n2", "n3", 1), ("n1", "n3", 3), ("n3", "n4", 3))
        graphs.append(Graph("n1", arcs, ("n4",), estimates={"n2": 4}))
        rivalled = (*arcs[:2], ("n1", "n3", 4), ("n3", "n4", 4), ("n1", "n4", 7))
        graphs.append(Graph("n1", rivalled, ("n4",), estimates={"n2": 5}))
    if takes_depth:
        graphs = [replace(case, max_depth=n) for case in graphs for n in _depths(chance, case)]
    # A visited set that branches share loses the way if n4 is first met by the longer one.
    detour = (("n1", "n2", 1), ("n2", "n4", 1), ("n1", "n4", 1), ("n4", "n5", 1), ("n5", "n6", 1))
    limit = _DETOUR_DEPTH if takes_depth else None
    graphs += [Graph("n1", arcs, ("n6",), limit) for arcs in (detour, detour[::-1])]
    if takes_path:
        graphs += [replace(case, before=("n3", "n2")) for case in graphs[_WITH_EARLIER_NODES]]
    graphs.sort(key=lambda case: len(case.arcs))
    graphs += [_chain(length, takes_depth) for length in _CHAINS]
    if is_strict and (takes_depth or asks != "acyclic paths"):  # all their paths would be too many
        limit = _BLOCKS_MOVES if takes_depth else None
        graphs += [replace(case, max_depth=limit) for case in _book_spaces()]
    return [replace(case, goals=case.goals[-1:]) for case in graphs] if has_one_goal else graphs


def case_text(case: Graph, task: Task) -> str:
    arcs = [
        f"{prolog_text(a)}→{prolog_text(b)}{f' {cost}' * task.has_costs}"
        for a, b, cost in case.arcs
    ]
    start = [case.start, *case.before] if task.takes_path else case.start
    parts = [
        ", ".join(arcs) or _("no arcs"),
        _("start {start}", start=prolog_text(start)),
        _("goal {goals}", goals=", ".join(map(prolog_text, case.goals))),
    ]
    nodes = {node for arc in case.arcs for node in arc[:2]}
    shown = [f"{prolog_text(n)} {h}" for n, h in case.estimates.items() if h and n in nodes]
    if shown and task.has_costs:
        parts.append(f"h: {', '.join(shown)}")
    if task.takes_depth:
        parts.append(_("depth limit {depth}", depth=case.max_depth))
    return "; ".join(parts)


def _depths(chance: random.Random, case: Graph) -> list[int]:
    if len(case.arcs) < _MOST_TINY_ARCS:
        return [*_TINY_DEPTHS]
    return chance.sample(_DRAWN_DEPTHS, _DEPTHS_FOR_A_GRAPH)


def _tiny_graphs() -> Iterator[Graph]:
    possible = [(a, b, 1) for a, b in product(["n1", "n2"], ["n1", "n2", "n3"])]
    for size in range(_MOST_TINY_ARCS + 1):
        for arcs in combinations(possible, size):
            yield Graph("n1", arcs, ("n3",))
            if size < _MOST_TINY_ARCS:
                yield Graph("n1", arcs, ("n1", "n2"))


def _random_graph(chance: random.Random, has_unit_costs: bool) -> Graph:
    nodes = [f"n{number}" for number in range(1, chance.randint(*_RANDOM_NODES) + 1)]
    arc_count = chance.randint(len(nodes), _MOST_ARCS_TO_A_NODE * len(nodes))
    pairs = chance.sample(list(product(nodes, nodes)), arc_count)
    arcs = tuple((a, b, 1 if has_unit_costs else chance.randint(1, _DEAREST_ARC)) for a, b in pairs)
    case = Graph("n1", arcs, tuple(chance.sample(nodes[1:], chance.randint(1, _MOST_GOALS))))
    known = case.distances(weighted=True)
    # All or nothing: admissible, and as far from consistent as can be.
    return replace(case, estimates={n: int(d) * chance.randint(0, 1) for n, d in known.items()})


def _with_consistent_estimates(case: Graph) -> Graph:
    """Half of each distance. A dead end gets as much as the node farthest from a goal."""
    known = case.distances(weighted=True)
    farthest = max(known.values())
    return replace(case, estimates={n: int(known.get(n, farthest)) // 2 for n in case.moves})


def _chain(length: int, takes_depth: bool) -> Graph:
    nodes = [f"n{number}" for number in range(1, length + 2)]
    arcs = tuple((a, b, 1) for a, b in pairwise(nodes))
    return Graph("n1", arcs, (nodes[-1],), length if takes_depth else None)


@cache
def _book_spaces() -> list[Graph]:
    """The blocks and the five-move puzzle, as far as their solutions reach."""

    def arcs_near(start: State, successors: Any, moves: int) -> tuple[Arc, ...]:
        arcs: dict[Arc, None] = {}
        level = [start]
        for _move in range(moves):
            arcs |= {(state, to, cost): None for state in level for to, cost in successors(state)}
            level = list(dict.fromkeys(to for _from, to, _cost in arcs))
        return tuple(arcs)

    stacks = arcs_near(blocks.START, blocks.successors, _BLOCKS_MOVES)
    boards = arcs_near(puzzle.STARTS[1], puzzle.go, _PUZZLE_MOVES)
    solved = tuple(dict.fromkeys(to for _from, to, _cost in stacks if blocks.GOAL_STACK in to))
    estimates = {to: puzzle.manhattan(to) for _from, to, _cost in boards}
    return [
        Graph(blocks.START, stacks, solved),
        Graph(puzzle.STARTS[1], boards, (puzzle.GOAL,), estimates=estimates),
    ]
