"""A lab on a road map, whose files do more than run each search once. Marks are model-labelled."""

import pytest

ROADS = """
ROADS = dict(a=dict(b=4, c=2, d=9), b=dict(a=4, e=7, i=3), c=dict(a=2, d=3, f=8),
             d=dict(a=9, c=3, e=3, g=12), e=dict(b=7, d=3, h=4), f=dict(c=8, g=6),
             g=dict(d=12, f=6, h=2), h=dict(e=4, g=2), i=dict(b=3))
"""
MODEL = f"""{ROADS}
start = "a"
def successors(town): return ROADS[town].items()
def is_goal(town): return town == "g"
"""
SEARCHES = """
from collections import namedtuple
Road = namedtuple("Road", "to km")
FAR = dict(a=12, b=11, c=10, d=8, e=5, f=5, g=0, h=2, i=13)
def near(roads, town):
    return [Road(*each) for each in roads[town].items()]
def length(roads, path):
    return sum(dict(near(roads, a))[b] for a, b in zip(path, path[1:]))
def left(roads, town):
    return ESTIMATE
def bfs(roads, first):
    paths = [[first]]
    while paths:
        path = paths.pop(0)
        if path[-1] == "g":
            return ANSWER
        paths += [path + [road.to] for road in near(roads, path[-1]) if road.to not in path]
def astar(roads, first):
    waiting = [(0, 0, [first])]
    while waiting:
        waiting.sort()
        _, g, path = waiting.pop(0)
        if path[-1] == "g":
            return path
        for road in near(roads, path[-1]):
            if road.to not in path:
                longer = path + [road.to]
                waiting.append((SPENT + left(roads, road.to), g + road.km, longer))
"""
BOTH = "print(bfs(ROADS, 'a'), astar(ROADS, 'a'))\n"
TOY = "TOY = {'a': {'b': 1, 'h': 1}, 'b': {'h': 1}, 'h': {'g': 5}, 'g': {}}\nastar(TOY, 'a')\n"


@pytest.fixture
def verdicts(cli, write):
    """Those of the model, breadth-first search, A* and the heuristic."""
    write("model.py", MODEL)
    exercise = write(
        "lab.toml",
        'version = 1\n[[part]]\nkind = "model"\nreference = "model.py"\n'
        '[[part]]\nkind = "search"\nalgorithm = "breadth-first"\n'
        '[[part]]\nkind = "search"\nalgorithm = "a-star"\n'
        '[[part]]\nkind = "heuristic"\nproblem = "model.py"',
    )

    def of(demonstration=BOTH, estimate="FAR[town]", spent="g + road.km", answer="path"):
        text = SEARCHES.replace("ESTIMATE", estimate).replace("SPENT", spent)
        work = write("work.py", ROADS + text.replace("ANSWER", answer) + demonstration)
        (row,) = cli("check", exercise, work, "--json", "--timeout", "60").json["results"]
        return " ".join(part["verdict"] for part in row["parts"])

    return of


@pytest.mark.parametrize(
    "demonstration",
    [
        TOY + BOTH,
        "for town in 'ihe':\n    astar(ROADS, town)\n" + BOTH,
        BOTH + "for _ in range(1000):\n    astar(ROADS, 'a')\n",
    ],
    ids=["a test on a toy map", "other starts", "a timing"],
)
def test_the_lab_is_found_among_other_runs(verdicts, demonstration):
    assert verdicts(demonstration) == "pass pass pass pass"


def test_the_heuristic_is_judged_on_the_lab_and_not_on_a_toy(verdicts):
    assert verdicts("FAR['d'] = 10\n" + TOY.replace("'b'", "'d'") + BOTH).endswith("fail")


def test_a_map_that_the_file_changes_afterwards_is_not_failed(verdicts):
    closing = "del ROADS['e']['h'], ROADS['h']['e']\nprint(astar(ROADS, 'a'))\n"
    assert verdicts(BOTH + closing).split()[0] == "review"


def test_a_cost_or_a_heuristic_may_ask_for_the_moves(verdicts):
    assert verdicts(spent="length(roads, longer)") == "pass pass pass pass"
    nearest = "0 if town == 'g' else min(road.km for road in near(roads, town))"
    assert verdicts(estimate=nearest) == "pass pass pass pass"


def test_costs_that_no_search_adds_up_count_if_they_are_the_teachers(verdicts):
    only_blind = "del astar\nprint(bfs(ROADS, 'a'))\n"
    assert verdicts(only_blind).split()[0] == "pass"
    assert verdicts("ROADS['a']['b'] = 5\n" + only_blind).split()[0] == "review"


MAZE = """
MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
def moves(cell):
    for letter, (down, right) in MOVES.items():
        x, y = cell[0] + down, cell[1] + right
        if 0 <= x < 4 and 0 <= y < 4 and (x, y) not in [(1, 1), (2, 2)]:
            yield letter, (x, y)
def left(cell):
    return 6 - cell[0] - cell[1]
def astar(h):
    waiting, best = [(0, (0, 0), "")], {(0, 0): 0}
    while waiting:
        waiting.sort()
        _, cell, route = waiting.pop(0)
        if cell == (3, 3):
            return route
        for letter, there in moves(cell):
            if TAKES:
                best[there] = len(route) + 1
                waiting.append((best[there] + h(there), there, route + letter))
for h in (lambda cell: 0, left):
    print(astar(h))
"""


def test_a_search_that_is_run_again_is_not_taken_for_deepening(grade):
    right = MAZE.replace("TAKES", "len(route) + 1 < best.get(there, 99)")
    assert grade("a-star", right)["verdict"] == "pass"


def test_with_unit_costs_a_star_must_still_take_a_shorter_way(grade):
    text = """
        def astar(graph, start, goal, h):
            waiting, met = [(0, [start])], {start}
            while waiting:
                waiting.sort()
                path = waiting.pop(0)[1]
                if path[-1] == goal:
                    return path
                for node in graph[path[-1]]:
                    if node not in met:
                        met.add(node)
                        waiting.append((len(path) + h(node), path + [node]))
        """
    assert grade("a-star", text)["verdict"] == "fail"


def test_a_path_that_stops_short_of_its_goal_does_not_pass(grade):
    text = """
        class Node:
            def __init__(self, x, y, parent=None):
                self.cell, self.parent = (x, y), parent
            def path(self):
                return self.parent.path() + [self.parent.cell] if self.parent else []
        def near(x, y):
            return [c for c in [(x + 1, y), (x, y + 1), (x - 1, y)] if 0 <= min(c) <= max(c) < 4]
        def bfs():
            line, met = [Node(0, 0)], []
            while line:
                node = line.pop(0)
                if node.cell == (3, 2):
                    return node.path()
                met.append(node.cell)
                line += [Node(*cell, node) for cell in near(*node.cell) if cell not in met]
        print(bfs())
        """
    assert grade("breadth-first", text)["verdict"] != "pass"
