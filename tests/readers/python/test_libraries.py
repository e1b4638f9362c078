"""Problems written for aima-python, simpleai and networkx mean here what they mean there."""

import random
from math import inf

import networkx as nx
import pytest

from pyswip_bridge import load_problem, solve

COUNTING = """
class Count:
    initial, goal = 0, 5
    def actions(self, n): return [1, 2] if n < 5 else []
    def result(self, n, step): return n + step
"""
AIMA = COUNTING + "    def goal_test(self, n): return n == 5\n"
SIMPLEAI = COUNTING + "    def is_goal(self, n): return n == 5\n"


@pytest.mark.parametrize(
    "text",
    [
        AIMA + "    def h(self, n): return self.left(n)\n    def left(self, n): return 5 - n.state",
        AIMA + "    def h(self, node): return 0 if node.parent is None else 5 - node.state",
        AIMA
        + "    def h(self, node): return node.parent.state + node.depth + 2 if node.parent else 0",
        AIMA + "    def h(self, state): return 0 if state == 5 else 3",
        SIMPLEAI + "    def heuristic(self, node): return 5 - node",
    ],
)
def test_a_heuristic_gets_what_its_library_gives_it_whatever_the_name(write, text):
    problem = load_problem(write("p.py", text))
    problem.successors(0)
    assert problem.heuristic(2) == 3


def test_an_infinite_estimate_is_how_aima_says_that_there_is_none(write):
    text = AIMA + f"    def h(self, node): return float('{inf}')"
    assert solve(load_problem(write("p.py", text))).cost == 3


@pytest.mark.parametrize(
    ("module", "text"),
    [
        ("ladders", "from ladders import *\nif __name__ == '__main__':\n    print(Count())"),
        ("stairs", "import stairs\ndef main():\n    print(stairs.Count())"),
    ],
)
def test_a_class_of_the_library_that_a_main_block_makes(write, module, text):
    write(f"{module}.py", AIMA)
    assert solve(load_problem(write("p.py", text))).cost == 3


def _shortest_road(a, b, data):
    """On a multigraph, networkx gives all the parallel edges. None hides them."""
    edges = data.values() if all(isinstance(key, int) for key in data) and data else [data]
    return None if (a + b) % 4 == 0 else min(edge.get("km", 2) for edge in edges)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("weight", ["weight", "km", "absent", None, _shortest_road])
def test_weights_are_those_of_networkx(kind, weight):
    chance = random.Random(1)
    graph = kind()
    for _ in range(40):
        names = chance.sample(["weight", "km"], chance.randint(0, 2))
        graph.add_edge(*chance.sample(range(9), 2), **{n: chance.randint(2, 9) for n in names})
    for goal, cost in nx.single_source_dijkstra_path_length(graph, 0, weight=weight).items():
        assert solve(load_problem(graph, start=0, goal=goal, weight=weight)).cost == cost


def test_a_name_that_no_edge_has_is_pointed_out():
    problem = load_problem(nx.Graph([(1, 2, {"km": 5})]), start=1, goal=2, weight="kms")
    assert ("'kms'" in problem.notes[0], problem.has_costs) == (True, False)


def test_a_heuristic_takes_a_node_and_the_target_or_the_node_alone():
    def estimate_at_2(heuristic, goal):
        return load_problem(nx.path_graph(9), start=1, goal=goal, heuristic=heuristic).heuristic(2)

    assert estimate_at_2(lambda node, target: abs(target - node), 8) == 6
    assert estimate_at_2(lambda node, target: abs(target - node), [8, 0]) == 2
    assert estimate_at_2(lambda node: 8 - node, 8) == 6
