"""Python files under their authors' own names, read by running them."""

import json
import sys
from textwrap import dedent

import pytest

from pyswip_bridge import InputError, load_problem, solve
from pyswip_bridge.readers.python.reading import read_run

# From 1, add one or double. The fewest moves to 10 are 1 2 4 5 10.
SHORTEST = [1, 2, 4, 5, 10]
MOVES = "def onward(n): return [m for m in (n + 1, n * 2) if m <= 12]\n"


def breadth_first(children="onward(trail[-1])", each="m", goal="trail[-1] == 10", allowed="True"):
    return dedent(f"""
        def find(first):
            line, met = [[first]], [first]
            while line:
                trail = line.pop(0)
                if {goal}:
                    return trail
                for {each} in {children}:
                    if {allowed} and m not in met:
                        met.append(m)
                        line.append(trail + [m])
        """)


def cheapest_first(children, each, step, estimate="0"):
    return dedent(f"""
        import heapq
        def find(first, last):
            heap, done = [(0, 0, [first])], set()
            while heap:
                _, spent, trail = heapq.heappop(heap)
                here = trail[-1]
                if here == last:
                    return trail, spent
                if here in done:
                    continue
                done.add(here)
                for {each} in {children}:
                    total = spent + {step}
                    heapq.heappush(heap, (total + {estimate}, total, trail + [m]))
        """)


CALL = "print(find(1))\n"
NODES = """
class Node:
    def __init__(self, n, before=None, how="", price=0):
        self.n, self.before, self.how = n, before, how
        self.spent = before.spent + price if before else 0
        self.rank = self.spent + self.left()
    def left(self): return int(self.n != 10)
    def grow(self):
        made = [Node(self.n + 1, self, "add", 1), Node(self.n * 2, self, "double", DOUBLING)]
        return [each for each in made if each.n <= 12]
def find():
    line, done = [Node(1)], []
    while line:
        line.sort(key=lambda node: node.rank)
        node = line.pop(0)
        if node.n == 10:
            return node
        if node.n not in done:
            done.append(node.n)
            line += node.grow()
find()
"""
DEEPENING = """
def within(n, limit):
    if n == 10:
        return [n]
    for m in onward(n) if limit else []:
        if rest := within(m, limit - 1):
            return [n] + rest
def find(first):
    for limit in range(2, 20):
        if trail := within(first, limit):
            return trail
"""
PATHS = """
def find():
    line = [[1]]
    while line:
        trail = line.pop(0)
        if trail[0] == 10:
            return trail
        line += longer(trail)
find()
"""
TUPLES = """
def grow(node): return [(m, node[1] + 1) for m in onward(node[0])]
def find():
    line = [(1, 0)]
    while line:
        node = line.pop(0)
        if node[0] == 10:
            return node
        line += grow(node)
find()
"""
UNIT_COSTS = {
    "paths that are extended": "def longer(t):\n"
    + "    return [[m] + t for m in (t[0] + 1, t[0] * 2, t[0] - 1) if 0 < m < 13 and m not in t]"
    + PATHS,
    "a wrapper of paths": MOVES + "def longer(t): return [[m] + t for m in onward(t[0])]" + PATHS,
    "a wrapper of nodes": MOVES + TUPLES,
    "a function": MOVES + breadth_first() + CALL,
    "a main block": MOVES + breadth_first() + "if __name__ == '__main__':\n    " + CALL,
    "a generator": "def onward(n): yield from (m for m in (n + 1, n * 2) if m <= 12)\n"
    + breadth_first()
    + CALL,
    "sets": "def onward(n): return {m for m in (n + 1, n * 2) if m <= 12}" + breadth_first() + CALL,
    "a dict": "G = {n: [n + 1, n * 2] for n in range(10)}\n"
    + breadth_first("G.get(trail[-1], [])")
    + CALL,
    "labels": "def onward(n): return [('add', n + 1), ('double', n * 2)] if n < 12 else []\n"
    + breadth_first(each="_, m")
    + CALL,
    "numbers for labels": "def onward(n): return [(n + 1, 7), (n * 2, 9)] if n < 12 else []\n"
    + breadth_first(each="m, _")
    + CALL,
    "actions and their results": "def ways(n): return ['add', 'double'] if n < 12 else []\n"
    + "def after(way, n): return n + 1 if way == 'add' else n * 2\n"
    + breadth_first("[after(way, trail[-1]) for way in ways(trail[-1])]")
    + CALL,
    "the visited states as an argument": "def onward(n, old):\n"
    + "    return [m for m in (n + 1, n * 2) if m < 13 and m not in old]"
    + breadth_first("onward(trail[-1], met)")
    + CALL,
    "a sum that is no cost": "def onward(n): return [(n + 1, 1), (n * 2, 3)] if n < 12 else []\n"
    + "def show(row): return [row[i : i + 3] for i in range(0, 9, 3)]"
    + breadth_first(each="m, _", allowed="show(trail)")
    + CALL,
    "a goal test": MOVES
    + "there = lambda n: n == 10\n"
    + breadth_first(goal="there(trail[-1])")
    + CALL,
    "nodes with no __eq__": "DOUBLING = 1" + NODES,
    "deepening": MOVES + DEEPENING + CALL,
    "a depth limit": MOVES + DEEPENING + "within(1, 4)",
    "a menu": MOVES
    + breadth_first()
    + DEEPENING.replace("find", "deepen")
    + "print([find, deepen][int(input('1 wide, 2 deep: ')) - 1](1))",
}


@pytest.mark.parametrize("style", UNIT_COSTS)
def test_moves_with_no_costs_under_any_names(write, style):
    problem = load_problem(write("p.py", UNIT_COSTS[style]))
    assert (solve(problem, algorithm="breadth-first").path, problem.has_costs) == (SHORTEST, False)


ROADS = "{'a': {'b': 1, 'z': 9}, 'b': {'c': 2, 'z': 7}, 'c': {'z': 3}, 'z': {}}"
WITH_COSTS = {
    "a dict of dicts": cheapest_first("G[here].items()", "m, km", "km"),
    "a second look at the dict": cheapest_first("G[here]", "m", "G[here][m]"),
    "a sum in two places": cheapest_first(
        "G[here].items()", "m, km", "km if here == 'b' else spent + km"
    ),
    "an infinite cost": "G['c']['b'] = float('inf')"
    + cheapest_first("G[here].items()", "m, km", "km"),
    "the cost first": "def out(n): return [(km, m) for m, km in G[n].items()]"
    + cheapest_first("out(here)", "km, m", "km"),
    "a function": "def out(n): return list(G[n])\ndef far(n, m): return G[n][m]"
    + cheapest_first("out(here)", "m", "far(here, m)"),
    "a table of pairs": "def out(n): return list(G[n])\n"
    + "K = {(n, m): G[n][m] for n in G for m in G[n]}"
    + cheapest_first("out(here)", "m", "K[here, m]"),
}


@pytest.mark.parametrize("style", WITH_COSTS)
def test_costs_are_what_the_search_adds_up(write, style):
    problem = load_problem(write("p.py", f"G = {ROADS}\n{WITH_COSTS[style]}find('a', 'z')"))
    assert (solve(problem).answers, problem.heuristic) == ([(list("abcz"), 6)], None)


def test_costs_that_nodes_keep(write):
    problem = load_problem(write("p.py", "DOUBLING = 3" + NODES))
    assert (solve(problem).cost, problem.heuristic.__name__) == (7, "Node.left")


def test_the_price_of_entering_a_state_is_no_heuristic(write):
    text = MOVES + "def toll(n): return n % 5\n" + cheapest_first("onward(here)", "m", "toll(m)")
    problem = load_problem(write("p.py", text + "find(1, 10)"))
    assert (solve(problem).cost, problem.heuristic) == (2 + 4, None)


@pytest.mark.parametrize(
    ("definition", "use"),
    [
        ("def gap(n, to): return int(n < to) + int(2 * n < to)", "gap(m, last)"),
        ("gap = {n: (n < 10) + (2 * n < 10) for n in range(13)}", "gap[m]"),
    ],
)
def test_the_heuristic_is_no_cost(write, definition, use):
    text = MOVES + definition + cheapest_first("onward(here)", "m", "1", use) + "find(1, 10)"
    problem = load_problem(write("p.py", text))
    assert [problem.heuristic(n) for n in (1, 5, 10)] == [2, 1, 0]
    assert solve(problem).cost == 4


GRID = """
FLOOR = ["...", "##.", "..."]
def beside(r, c): return [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
def find():
    line, met = [(0, 0, 0)], {(0, 0)}
    while line:
        r, c, steps = line.pop(0)
        if r == 2 and c == 0:
            return steps
        for y, x in beside(r, c):
            if 0 <= y < 3 and 0 <= x < 3 and FLOOR[y][x] != "#" and (y, x) not in met:
                met.add((y, x))
                line.append((y, x, steps + 1))
find()
"""


def test_coordinates_and_moves_that_the_search_turns_down(write):
    problem = load_problem(write("p.py", GRID))
    assert problem.successors((0, 0)) == [((0, 1), 1)]
    assert solve(problem, algorithm="breadth-first").cost == 6


LISTS = (
    """
def swaps(row):
    return [row[:i] + [row[i + 1], row[i]] + row[i + 2:] for i in range(len(row) - 1)]
"""
    + breadth_first("swaps(trail[-1])", goal="trail[-1] == [1, 2, 3]")
    + "find([3, 2, 1])"
)


@pytest.mark.parametrize("engine", ["python", "prolog"])
def test_lists_as_states_and_options(write, engine):
    path = write("p.py", LISTS)
    assert solve(load_problem(path), engine=engine).cost == 3
    elsewhere = load_problem(path, start="[2, 1, 3]", goal="[2, 3, 1]")
    assert solve(elsewhere, engine=engine).path == [(2, 1, 3), (2, 3, 1)]
    assert "not consulted" in elsewhere.notes[-1]


def test_a_state_that_grows_is_not_taken_for_a_path(write):
    text = "def more(row): return [row + [n] for n in range(4) if abs(n - row[-1]) > 1]\n"
    text += breadth_first("more(trail[-1])", goal="len(trail[-1]) == 3") + "find([1])"
    assert solve(load_problem(write("p.py", text)), algorithm="breadth-first").path[-1] == (1, 3, 0)


def test_several_files_are_loaded_afresh_and_forgotten(write):
    write("doubling_model.py", MOVES)
    path = write("p.py", "from doubling_model import *" + breadth_first() + CALL)
    assert solve(load_problem(path), algorithm="breadth-first").path == SHORTEST
    assert not hasattr(getattr(sys.modules.pop("doubling_model", None), "onward", 0), "__wrapped__")


def test_a_notebook(cli, write):
    cells = [("code", "%matplotlib inline\n!pip list\n" + MOVES), ("markdown", "Now search.")]
    cells += [("code", breadth_first()), ("code", "%%time\n%time find(1)")]
    notebook = {"cells": [{"cell_type": kind, "source": [text]} for kind, text in cells]}
    done = cli("solve", write("p.ipynb", json.dumps(notebook)), "--json")
    assert done.json["answers"][0]["cost"] == 4
    assert "not a Jupyter notebook" in cli("solve", write("q.ipynb", "[]")).err


@pytest.mark.parametrize(
    ("moves", "start", "goal"),
    [("[s + 1]", "0", "2"), ("[(s[0] + 1, 0)]", "(0, 0)", "(2, 0)")],
)
def test_documented_names_with_no_costs_and_no_search(write, moves, start, goal):
    text = f"start = {start}\ndef successors(s): return {moves}\ndef is_goal(s): return s == {goal}"
    problem = load_problem(write("p.py", text))
    assert (solve(problem).cost, problem.has_costs) == (2, False)


REFUSED = {
    "in a function of their own": breadth_first("(trail[-1] + 1, trail[-1] * 2)") + CALL,
    "call the search": MOVES + breadth_first(),
    "not seen to reach a goal": MOVES + breadth_first(goal="trail[-1] == 99") + CALL,
    "waits for the keyboard": MOVES + breadth_first() + "find(int(input('1, 2 or 3? ')))",
    "passes over the move from 2 to 4": MOVES
    + breadth_first(allowed="(m - trail[-1] < 2 or len(trail) > 2)")
    + CALL,
    "depends on more than the state": "old = set()\ndef onward(n):\n    old.add(n)\n"
    + "    return [m for m in (n + 1, n * 2, n - 1) if m not in old and 0 < m < 13]"
    + breadth_first()
    + CALL,
    "adds up costs that do not come with the moves": MOVES
    + cheapest_first("onward(here)", "m", "len(done)")
    + "find(1, 10)",
    "fails on a state that it can reach: .*KeyError: 7": "G = {1: [2], 2: [10, 6, 7], 6: []}"
    + breadth_first("G[trail[-1]]")
    + CALL,
    "ends in an error: .*p.py:3: NameError": "\nif __name__ == '__main__':\n    nowhere()",
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_reading_that_no_run_confirms_is_refused(write, reason):
    with pytest.raises(InputError, match=reason):
        load_problem(write("p.py", REFUSED[reason]))


def test_a_guard_is_not_taken_for_the_goal_of_a_search_that_fails(write):
    text = "def onward(n): return [n + 1]\ndef fits(n): return n < 5\n"
    text += breadth_first(goal="trail[-1] == 99", allowed="fits(m)") + CALL
    with pytest.raises(InputError, match="does not stop at 5"):
        load_problem(write("p.py", text))


def test_a_condition_on_the_whole_path_is_not_dropped(write):
    search = breadth_first(goal="trail[-1] == 10 and 3 in trail").replace("in met", "in trail")
    with pytest.raises(InputError, match="with a function of the state alone"):
        load_problem(write("p.py", MOVES + search + CALL))


def test_an_answer_is_played_back_to_the_search(write):
    text = MOVES + DEEPENING.replace("range(2, 20)", "range(2, 6)") + CALL
    playback = load_problem(write("p.py", text)).playback
    paths = [SHORTEST, [1, 2, 3, 4, 5, 10], list(range(1, 11)), [1, 2, 4, 8]]
    assert list(map(playback.accepts, paths)) == [True, True, False, False]


def test_a_function_that_exits_does_not_end_the_command(cli, write):
    text = MOVES + "def there(n):\n    if n == 10:\n        exit()\n    return False"
    done = cli(
        "solve", write("p.py", text + breadth_first(goal="there(trail[-1])") + CALL), "--json"
    )
    assert done.json["answers"][0]["cost"] == 4


def test_a_function_that_makes_one_state_is_no_search(write):
    text = "def pour(jugs): return (jugs[1], jugs[0])\n"
    text += "for jugs in [(0, 3), (3, 0), (0, 3)]: pour(jugs)"
    assert read_run(write("p.py", text), text).searches == []


def test_each_search_is_recorded_apart(write):
    text = MOVES + breadth_first() + DEEPENING.replace("find", "deepen")
    text += "def main():\n    print(onward(1), find(1), deepen(1))\nmain()"
    wide, deep = read_run(write("p.py", text), text).searches
    assert (wide.names, wide.expanded[:5], wide.answer) == (["find"], [1, 2, 3, 4, 6], SHORTEST)
    assert (deep.names, deep.expanded[:4]) == (["deepen", "within"], [1, 2, 2, 1])


@pytest.mark.parametrize("first_limit", "012")
def test_the_rounds_of_a_deepening_search_are_one_search(write, first_limit):
    text = MOVES + DEEPENING.replace("range(2", "range(" + first_limit) + CALL
    assert [each.answer for each in read_run(write("p.py", text), text).searches] == [SHORTEST]


def test_a_search_that_crashes_hides_neither_later_nor_uncalled_ones(write):
    broken = breadth_first().replace("find", "broken").replace("return trail", "return trial")
    text = MOVES + broken + breadth_first() + DEEPENING.replace("find", "deepen")
    text += "broken(1)\nfind(1)"
    searches = read_run(write("p.py", text), text, with_uncalled=True).searches
    assert [each.name for each in searches] == ["broken", "find", "deepen"]
    assert [type(each.error) for each in searches[:2]] == [NameError, type(None)]


def test_a_run_that_never_ends_is_cut_off(write, monkeypatch):
    monkeypatch.setattr("pyswip_bridge.readers.python.recorder.MAX_CALLS", 2000)
    text = "def onward(n): return [1 - n]\nn = 0\nwhile n != 2:\n    n = onward(n)[0]"
    reading = read_run(write("p.py", text), text)
    assert [each.is_finished for each in reading.searches] == [False]
    with pytest.raises(InputError, match="too long to follow"):
        reading.chosen()


def test_a_recorded_file_does_what_it_always_did(write):
    text = dedent('''
        """Its text."""
        from __future__ import annotations
        import dataclasses, functools, typing
        @dataclasses.dataclass
        class Box:
            shared: typing.ClassVar[int] = 1
            items: list[int] = dataclasses.field(default_factory=lambda: [1])
            @property
            def first(self): return self.items[0]
            @staticmethod
            @functools.cache
            def twice(n, *, times=2): return n * times
        counts = {}
        counts["a"] = counts.get("a", 0) + 1
        counts["a"] += 1
        match 1 + 2j:
            case 1 + 2j if (size := len(counts)): print(size)
        if not counts or counts["a"] > 1: print(__doc__, Box().first, Box.twice(2, times=3), counts)
        ''')
    assert read_run(write("p.py", text), text).printed == "1\nIts text. 1 6 {'a': 2}\n"


@pytest.mark.parametrize("first_sight", range(10_000, 10_012, 4))
def test_a_long_run_is_followed_with_less_of_it_recorded(write, monkeypatch, first_sight):
    """It may be cut anywhere, in the middle of a call of the successor function too."""
    monkeypatch.setattr("pyswip_bridge.readers.python.reading._CALLS_AT_FIRST_SIGHT", first_sight)
    monkeypatch.setattr("pyswip_bridge.readers.python.recorder.MAX_CALLS", 12_000)
    text = "def onward(n): return [n + step for step in (1, 2) if n + step > 0 and step]\n"
    text += breadth_first(goal="trail[-1] == 1001") + CALL
    assert solve(load_problem(write("p.py", text)), "breadth-first").cost == 500


@pytest.mark.parametrize(
    ("step", "guarantee"),
    [("km", "cheapest"), ("km if m == 'c' else spent + km", "cheapest"), ("km + 5", None)],
)
def test_a_path_is_the_cheapest_only_by_the_files_own_sum(write, step, guarantee):
    text = f"G = {ROADS}\n" + cheapest_first("G[here].items()", "m, km", step) + "find('a', 'z')"
    result = solve(load_problem(write("p.py", text)), "a-star")
    assert (result.guarantee, "another cost" in result.note) == (guarantee, guarantee is None)


TWO_FIGURES = """
import heapq
G = {'a': [('b', 9, 1), ('z', 0, 8)], 'b': [('c', 4, 2)], 'c': [('z', 0, 3)], 'z': []}
def find():
    heap = [(0, 0, 0, 'a')]
    while heap:
        _, spent, other, here = heapq.heappop(heap)
        if here == 'z':
            return spent
        for m, figure, km in G[here]:
            heapq.heappush(heap, (0, spent + km, SECOND + figure, m))
            heap.sort(key=lambda entry: entry[3])
find()
"""


def test_of_two_totals_neither_is_taken_for_the_cost(write):
    with pytest.raises(InputError, match=r"p\.py: its search adds up several figures"):
        load_problem(write("p.py", TWO_FIGURES.replace("SECOND", "other")))


def test_an_estimate_that_comes_with_a_move_is_not_its_cost(write):
    problem = load_problem(write("p.py", TWO_FIGURES.replace("SECOND", "spent + km")))
    assert solve(problem, "uniform-cost").answers == [(list("abcz"), 6)]


def test_a_search_beside_the_documented_names_is_consulted_if_the_file_runs_it(write):
    text = MOVES + "start = 1\ndef is_goal(n): return n == 10\n"
    text += "def successors(n): return [(m, 1) for m in onward(n)]\n"
    text += breadth_first("successors(trail[-1])", "m, _", "is_goal(trail[-1])", "m != 4")
    assert "was not consulted" in solve(load_problem(write("p.py", text))).note
    path = write("q.py", text + CALL)
    result = solve(load_problem(path), "a-star")
    assert (result.path, result.guarantee) == ([1, 2, 3, 6, 7, 8, 9, 10], None)
    assert "was not consulted" in solve(load_problem(path, start=2)).note


def test_a_node_may_be_a_dict(write):
    text = """
        def onward(n): return [{"to": m, "price": m - n} for m in (n + 1, n * 2) if m <= 12]
        line, met = [{"at": 1, "spent": 0, "from": None}], set()
        while line:
            line.sort(key=lambda node: node["spent"])
            node = line.pop(0)
            if node["at"] == 10:
                print(node["spent"])
                break
            for move in onward(node["at"]):
                spent = node["spent"] + move["price"]
                line.append({"at": move["to"], "spent": spent, "from": node})
        """
    problem = load_problem(write("p.py", text))
    assert (problem.successors(3), solve(problem).cost) == ([(4, 1), (6, 3)], 9)


def test_a_trial_of_the_moves_before_the_search_is_no_part_of_it(write):
    moves = """
def onward(s):
    return [(a, b) for a, b in [(s[0] + 1, s[1]), (s[0], s[1] + 1), (0, s[1])] if max(a, b) < 3]
print(onward((2, 1)))
"""
    text = moves + breadth_first(goal="trail[-1] == (2, 2)") + "find((0, 0))"
    assert solve(load_problem(write("p.py", text))).cost == 4


def test_a_search_that_adds_up_the_costs_is_preferred_to_one_that_does_not(write):
    priced = "def priced(n): return [(m, m - n) for m in onward(n)]\n"
    blind = breadth_first("priced(trail[-1])", "m, _") + CALL
    text = (
        MOVES + priced + blind + cheapest_first("priced(here)", "m, step", "step") + "find(1, 10)"
    )
    assert solve(load_problem(write("p.py", text))).cost == 9
