"""Python searches with no run in place, so that only names and sample values can propose roles."""

from textwrap import indent

import pytest

A_STAR = """
def a_star(graph, start, goal):
    paths = [(0, 0, [start])]
    while paths:
        paths.sort()
        f, g, path = paths.pop(0)
        if path[-1] == goal:
            return path
        for to, cost in graph[path[-1]]:
            if to not in path:
                paths.append((g + cost + ESTIMATE, g + cost, path + [to]))
"""


def test_a_heuristic_under_any_name_is_replaced_if_it_cannot_read_our_nodes(grade):
    far = "def far(a, b): return abs(a[0] - b[0]) + abs(a[1] - b[1])"
    row = grade("a-star", far + A_STAR.replace("ESTIMATE", "far(to, goal)"))
    assert row["verdict"] == "pass", row


def test_a_graph_that_is_still_empty_is_replaced(grade):
    text = A_STAR.replace("graph, start", "start").replace("ESTIMATE", "0")
    assert grade("uniform-cost", "graph = {}" + text)["verdict"] == "pass"


@pytest.mark.parametrize(
    ("table", "estimate"),
    [
        ("places = {'S': (0, 0), 'G': (4, 0)}", "abs(places[to][0] - places[goal][0])"),
        ("lengths = {('S', 'G'): 4}", "lengths[to, goal]"),
    ],
)
def test_a_table_of_its_own_that_lacks_our_nodes_is_no_fault(cli, write, table, estimate):
    file = write("a.py", table + A_STAR.replace("ESTIMATE", estimate))
    assert cli("explain", file, "--json").json["findings"] == []


def test_an_object_is_given_our_graph_and_our_estimates(grade):
    search = A_STAR.replace("graph, start", "self, start").replace("graph[", "self.graph[")
    greedy = search.replace("g + cost + ESTIMATE", "self.h(to)")
    methods = "def __init__(self): self.graph = {}\ndef h(self, to): return {'S': 1}[to]" + greedy
    row = grade("a-star", "class Map:\n" + indent(methods, "    "))
    assert (row["verdict"], "This is greedy search" in row["hint"]) == ("fail", True), row


def test_a_search_that_would_crash_on_its_own_start_does_not_pass(grade):
    text = """
        goal = [2, 2]
        def moves(cell):
            near = [[cell[0] + 1, cell[1]], [cell[0], cell[1] + 1]]
            return [each for each in near if max(each) < 3]
        def dfs(path):
            if path[-1] == goal:
                return path
            return next(filter(None, (dfs(path + [cell]) for cell in moves(path[-1]))), None)
        def bfs(start):
            paths, met = [[start]], MET
            while paths:
                path = paths.pop(0)
                if path[-1] == goal:
                    return path
                paths += [path + [cell] for cell in moves(path[-1]) if cell not in met]
        print(dfs([[0, 0]]))
        """
    assert grade("breadth-first", text.replace("MET", "[start]"))["verdict"] == "pass"
    row = grade("breadth-first", text.replace("MET", "{start}"))
    assert (row["verdict"], "unhashable" in row["message"]) == ("review", True)
