"""Random graphs: the engines against each other, and against networkx."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyswip_bridge import ALGORITHMS, Problem, audit_heuristic, compare, solve, trace

EACH = pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=ALGORITHMS)
nodes = st.integers(0, 5)
costs = st.sampled_from([0, 1, 1, 1.0, 2, 3, 0.5, 2.25, 7])


def distances(arcs, goals, weighted=True):
    backwards = nx.MultiDiGraph()
    backwards.add_nodes_from(range(6))
    backwards.add_weighted_edges_from((b, a, cost if weighted else 1) for a, b, cost in arcs)
    return nx.multi_source_dijkstra_path_length(backwards, goals)


@st.composite
def graphs(draw, shares=(0, 0.5, 1)):
    """Cycles, self-loops, repeated arcs, ties and dead ends, with an inconsistent heuristic."""
    arcs = draw(st.lists(st.tuples(nodes, nodes, costs), min_size=3, max_size=12))
    goals = draw(st.sets(nodes, min_size=1, max_size=2))
    true = distances(arcs, goals)
    h = [
        true[node] * draw(st.sampled_from(shares))
        if node in true
        else draw(st.sampled_from([0, 4, float("inf")]))
        for node in range(6)
    ]
    problem = Problem(
        0, lambda node: [(b, c) for a, b, c in arcs if a == node], goals.__contains__, h.__getitem__
    )
    return problem, arcs, goals


@EACH
@given(graphs(shares=(0, 1, 3)))
def test_the_engines_agree(algorithm, graph):
    depth = 3 if algorithm.max_depth == 10 else None
    comparison = compare(graph[0], algorithm.name, answers=30, max_depth=depth)
    assert comparison.verdict == "agree"
    assert comparison.prolog == comparison.python


@EACH
@given(graphs())
def test_the_engines_take_the_same_steps(algorithm, graph):
    options = {"answers": 5, "max_depth": 3 if algorithm.max_depth == 10 else None}
    python, prolog = (trace(graph[0], algorithm.name, e, **options) for e in ("python", "prolog"))
    assert python.steps == prolog.steps
    assert python.result == solve(graph[0], algorithm.name, **options)
    assert sum(step.kind == "expand" for step in python) == python.result.expanded


@pytest.mark.parametrize("algorithm", [row.name for row in ALGORITHMS.values() if row.promise])
@given(graphs())
def test_best_paths_match_networkx(algorithm, graph):
    problem, arcs, goals = graph
    result = solve(problem, algorithm)
    if ALGORITHMS[algorithm].takes_costs:
        assert result.cost == distances(arcs, goals).get(0)
    else:
        moves = result.path and len(result.path) - 1
        assert moves == distances(arcs, goals, weighted=False).get(0)
    assert result.status == ("solved" if result.path else "no-solution")


@pytest.mark.parametrize("algorithm", ["best-first", "ida-star", "rbfs", "iterative-deepening"])
@given(graphs())
def test_backtracking_gives_each_acyclic_path_once(algorithm, graph):
    found, expected = (
        solve(graph[0], name, answers="all").answers
        for name in (algorithm, "depth-limited-acyclic")
    )
    assert sorted(found) == sorted(expected)


@given(graphs(shares=(0, 1, 1, 2)))
def test_the_audit_matches_networkx(graph):
    problem, arcs, goals = graph
    true = distances(arcs, goals)
    if 0 in true:
        reached = {0} | nx.descendants(nx.DiGraph([(0, 0), *(arc[:2] for arc in arcs)]), 0)
        over = [node for node in reached & true.keys() if problem.heuristic(node) > true[node]]
        falls = any(
            problem.heuristic(a) > c + problem.heuristic(b) for a, b, c in arcs if a in reached
        )
        audit = audit_heuristic(problem)
        assert (audit.states, audit.overestimates) == (len(reached), len(over))
        assert (audit.admissible, audit.consistent) == (not over, not over and not falls)
