"""A* as students write it in Python, right and with one slip. The marks are model-labelled."""

import pytest

from pyswip_bridge import InputError, load_problem, solve

WITH_TABLES = """
def astar(graph, start, goal, h):
    waiting, before, g, f = [start], {start: None}, {start: 0}, {start: 0}
    while waiting:
        node = min(waiting, key=f.get)
        if node == goal:
            path = [node]
            while before[path[0]]:
                path.insert(0, before[path[0]])
            return path
        waiting.remove(node)
        for child, cost in graph[node]:
            if g[node] + cost < g.get(child, 999):
                before[child], g[child] = node, g[node] + cost
                if WHEN:
                    f[child] = g[child] + h(child)
                if child not in waiting:
                    waiting.append(child)
"""


@pytest.mark.parametrize(("when", "verdict"), [("True", "pass"), ("child not in waiting", "fail")])
def test_a_waiting_node_must_move_up_when_it_gets_cheaper(grade, when, verdict):
    assert grade("a-star", WITH_TABLES.replace("WHEN", when))["verdict"] == verdict


WITH_NODES = """
field = ["..#..", ".#...", "..##.", "....."]
class Node:
    def __init__(self, cell, parent, g):
        self.cell, self.parent, self.g = cell, parent, g
def moves(x, y):
    near = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
    return [((a, b), 4 if field[x][y] == "#" else 1) for a, b in near if 0 <= a < 4 and 0 <= b < 5]
def left(x, y):
    return 7 - x - y
def astar():
    waiting, done = {(0, 0): Node((0, 0), None, 0)}, set()
    while waiting:
        node = min(waiting.values(), key=lambda each: each.g + left(*each.cell))
        done.add(node.cell)
        del waiting[node.cell]
        if node.cell == (3, 4):
            return node
        for cell, cost in moves(*node.cell):
            if cell not in done:
                old = waiting.setdefault(cell, Node(cell, node, node.g + cost))
                if node.g + cost < old.g:
                    old.g = node.g + cost
                    REROUTE
astar()
"""


def test_a_cheaper_way_must_get_into_the_path(grade):
    assert grade("a-star", WITH_NODES.replace("REROUTE", "old.parent = node"))["verdict"] == "pass"
    assert grade("a-star", WITH_NODES.replace("REROUTE", ""))["verdict"] != "pass"


CROSSING = """
def crossings(bank):
    m, c, boat = bank
    loads = [(1, 0), (0, 1), (1, 1), (2, 0), (0, 2)]
    return [(m - boat * a, c - boat * b, -boat) for a, b in loads]
def is_safe(bank):
    m, c, _ = bank
    return 0 <= m <= 3 and 0 <= c <= 3 and (m in (0, 3) or m == c)
def left(bank):
    return (bank[0] + bank[1]) / 2
def astar(start):
    waiting, before, best = [(0, 0, start)], {start: None}, {start: 0}
    while waiting:
        waiting.sort()
        _, g, bank = waiting.pop(0)
        if g > best[bank]:
            continue
        if bank == (0, 0, -1):
            path = [bank]
            while before[bank] is not None:
                bank = before[bank]
                path.append(bank)
            return path[::-1]
        for there in crossings(bank):
            if is_safe(there) and g + 1 < best.get(there, 99):
                best[there], before[there] = g + 1, bank
                waiting.append((g + 1 + left(there), g + 1, there))
print(astar((3, 3, 1)))
"""


def test_a_search_may_turn_unsafe_moves_down_itself(grade):
    assert grade("a-star", CROSSING)["verdict"] == "pass"


def test_a_look_at_its_own_tables_is_no_rule_of_the_problem(write):
    problem = load_problem(write("p.py", CROSSING))
    assert sorted(child for child, _cost in problem.successors((3, 2, -1))) == [(3, 3, 1)]
    assert solve(problem).cost == 11


def test_a_subclass_that_serves_as_a_test_is_not_taken_for_the_problem(write):
    text = """
        class Climb:
            initial, top = 0, 5
            def actions(self, n): return [1] if n < self.top else []
            def result(self, n, step): return n + step
            def goal_test(self, n): return n == self.top
        class Small(Climb):
            top = 2
        print(Small().actions(0), Climb().actions(0))
        """
    with pytest.raises(InputError, match="makes several problems"):
        load_problem(write("p.py", text))


def test_a_table_of_estimates_is_changed_wherever_it_is_read(grade):
    text = """
        roads = dict(a=dict(b=1, c=4), b=dict(c=1, d=6, e=1), c=dict(d=1), d={}, e={})
        far = dict(a=3, b=2, c=1, d=0, e=5)
        def astar():
            waiting = [(0, 0, ["a"])]
            while waiting:
                waiting.sort()
                _, g, path = waiting.pop(0)
                if far[path[-1]] == 0:
                    return path
                for town, km in roads[path[-1]].items():
                    waiting.append((g + km + far[town], g + km, path + [town]))
        print(astar())
        """
    assert grade("a-star", text)["verdict"] in ("pass", "review")
