"""Python searches that can be judged only on their own problem. The marks are model-labelled."""

from textwrap import dedent

import pytest

from pyswip_bridge.student.disturbance import Disturbance
from pyswip_bridge.student.files import new_submission
from pyswip_bridge.student.submission import Text

# The goal test looks inside a state, so no search here can be given our graphs.
BOARD = """
def steps(cell):
    x, y = cell
    ways = [("right", (x + 1, y)), ("up", (x, y + 1)), ("left", (x - 1, y)), ("down", (x, y - 1))]
    return [(name, to) for name, to in ways if 0 <= min(to) and max(to) < 4 and to != (1, 1)]

class Walker:
    def spread(self):
        queue, self.parents = [((0, 0), [], [(0, 0)])], {(0, 0): None}
        while queue:
            cell, names, cells = queue.pop(0)
            if cell[0] + cell[1] == 5:
                ANSWER
            for name, to in steps(cell):
                if to not in self.parents:
                    self.parents[to] = cell
                    queue.append((to, names + [name], cells + [to]))

    def solve(self):
        self.spread()
        return getattr(self, "route", None)

    def back(self, cell):
        return self.back(self.parents[cell]) + [cell] if cell else []

walker = Walker()
"""
ANSWERS = {
    "names of moves": ("return names", "walker.spread()"),
    "names of moves, backwards, with a count": (
        "return len(names), names[::-1]",
        "walker.spread()",
    ),
    "a dict": ("return {'length': len(names), 'path': cells}", "walker.spread()"),
    "a text": ("return ' -> '.join(map(str, cells))", "walker.spread()"),
    "an attribute that is returned": ("self.route = cells; return", "walker.solve()"),
    "an attribute that is printed": (
        "self.way = cells; return",
        "walker.spread(); print(walker.way)",
    ),
    "a table of parents, read by the search": ("self.back(cell); return", "walker.spread()"),
    "states printed over several lines": (
        "[print(f'Step {n}', x, y, sep='\\n') for n, (x, y) in enumerate(cells)]; return",
        "walker.spread()",
    ),
    "a table of parents": ("return cell", "walker.back(walker.spread())"),
}


def board(answer, call):
    return BOARD.replace("ANSWER", answer) + call + "\n"


@pytest.mark.parametrize(("answer", "call"), ANSWERS.values(), ids=ANSWERS)
def test_a_path_is_read_in_any_of_these_forms(grade, answer, call):
    row = grade("breadth-first", board(answer, call))
    assert (row["verdict"], "on its own problem" in row["message"]) == ("pass", True), row


@pytest.mark.parametrize("answer", ["return names[1:]", "return cells[:-1]", "return True"])
def test_what_is_no_path_to_the_goal_does_not_pass(grade, answer):
    assert grade("breadth-first", board(answer, "walker.spread()"))["verdict"] == "review"


def test_the_path_of_the_next_search_is_not_borrowed(grade):
    other = dedent("""
        def dive(cells):
            if cells[-1][0] + cells[-1][1] == 5:
                return cells
            for _name, to in steps(cells[-1]):
                if to not in cells and (found := dive(cells + [to])):
                    return found
        print(dive([(0, 0)]))
    """)
    row = grade("breadth-first", board("return True", "walker.spread()") + other)
    assert (row["verdict"], "no path could be read" in row["message"]) == ("review", True), row


def test_a_further_run_is_a_whole_run_in_another_order():
    submission = new_submission("a.py")
    try:
        submission.load([Text("a.py", board("return names", "walker.spread()"))])
        (run,) = submission.run_in_place()
        further = [submission.further_run(run, Disturbance(seed, 4)) for seed in range(1, 5)]
    finally:
        submission.close()
    assert len({tuple(each.expansions) for each in further}) > 1
    assert [(each.has_succeeded, len(each.answer)) for each in further] == [(True, 6)] * 4


def test_enter_is_pressed_for_a_file_that_pauses_or_offers_a_default(grade):
    text = board("return cells", "input('Press Enter'); walker.spread()")
    assert grade("breadth-first", text)["verdict"] == "pass"


@pytest.mark.parametrize(
    ("asking", "said"),
    [
        ("{'yes': 1}[input('Ready? ')]", "the program waits for the keyboard"),
        (
            "import argparse; p = argparse.ArgumentParser(); p.add_argument('a'); p.parse_args()",
            "arguments on the command line",
        ),
    ],
)
def test_a_file_that_wants_its_data_from_outside_is_told_so(grade, asking, said):
    row = grade(
        "breadth-first",
        board("return cells", f"def main(n):\n    {asking}; walker.spread()\nmain(1)"),
    )
    assert (row["verdict"], said in row["message"]) == ("review", True), row


COUNTING = """
def onward(n):
    return [m for m in (n + 2, n * 2) if m < LIMIT]

def wide(first, last):
    queue, seen = [[first]], [first]
    while queue:
        path = queue.pop(0)
        if path[-1] == last:
            return path
        for n in onward(path[-1]):
            if n not in seen:
                seen.append(n)
                queue.append(path + [n])
"""


def test_a_long_demonstration_does_not_use_up_the_time(cli, write):
    file = write("a.py", COUNTING.replace("LIMIT", "10**9") + "print(wide(2, 7))")
    (row,) = cli("check", "breadth-first", file, "--json", "--timeout", "12").json["results"]
    assert row["verdict"] == "pass", row


def test_the_pauses_of_a_demonstration_are_left_out(grade):
    text = "from time import sleep" + board("sleep(100); return cells", "walker.spread()")
    assert grade("breadth-first", text)["verdict"] == "pass"


def lab(cli, write, *files, second='"search"\nalgorithm = "breadth-first"'):
    write("teacher.pl", "старт(2). цель(7). после(N, M) :- (M is N + 1 ; M is N * 2), M < 20.")
    parts = ['"model"\nreference = "teacher.pl"', second]
    exercise = write("lab.toml", "version = 1" + "".join(f"\n[[part]]\nkind = {p}" for p in parts))
    (row,) = cli("check", exercise, *files, "--json").json["results"]
    return [part["verdict"] for part in row["parts"]]


def test_a_model_that_reaches_no_goal_fails_and_its_search_passes(cli, write):
    file = write("a.py", COUNTING.replace("LIMIT", "20") + "print(wide(2, 7))")
    assert lab(cli, write, file) == ["fail", "pass"]


def test_a_test_that_only_skips_a_state_is_not_taken_for_the_goal(cli, write):
    text = COUNTING.replace("LIMIT", "20").replace("return path", "continue")
    assert lab(cli, write, write("a.py", text + "print(wide(2, 7))"))[0] == "review"


def test_a_graph_may_be_built_before_it_is_searched(cli, write):
    building = dedent("""
        table, todo = {}, [2]
        while todo:
            n = todo.pop()
            if n not in table:
                table[n] = []
                for m in (n + 1, n * 2):
                    if m < 20:
                        table[n].append(m)
                        todo.append(m)
        print(wide(2, 7))
    """)
    text = COUNTING[COUNTING.index("def wide") :].replace("onward(path[-1])", "table[path[-1]]")
    assert lab(cli, write, write("a.py", text + building)) == ["pass", "pass"]


def test_a_problem_class_may_be_made_in_the_main_block(cli, write):
    text = """
        class Counting:
            initial = 2
            def actions(self, n): return [m for m in (n + 1, n * 2) if m < 20]
            def result(self, n, action): return action
            def is_goal(self, n): return n == 7
        if __name__ == "__main__":
            counting = Counting()
    """
    assert lab(cli, write, write("a.py", text))[0] == "pass"


def test_a_pause_at_the_end_is_not_blamed(grade):
    row = grade("breadth-first", "def spin(n):\n    while n: n -= 1\nspin(3)\ninput('Enter')")
    assert (row["verdict"], "keyboard" in row["message"]) == ("review", False), row


def test_a_parameter_is_not_the_function_of_the_same_name(grade):
    text = """
        PRICES = {(0, 1): 3}
        def successors(cell):
            return [((0, 1), PRICES[0, 1])]
        def a_star(start, successors, is_goal, heuristic):
            paths = [(0, [start])]
            while paths:
                paths.sort()
                f, path = paths.pop(0)
                if is_goal(path[-1]):
                    yield path
                for to, cost in successors(path[-1]):
                    if to not in path:
                        paths.append((f + cost + heuristic(to), [*path, to]))
    """
    assert grade("a-star", text)["verdict"] == "fail"


GUIDED = """
def onward(n):
    return [m for m in (n + 1, n * 2) if m < 20]
def far(n, last):
    return int(n != last)
def wild(n, last):
    return 50 * int(n != last)
def find(first, last, guess):
    paths = [(0, [first])]
    while paths:
        paths.sort()
        path = paths.pop(0)[1]
        if path[-1] == last:
            return path
        paths += [(len(path) + guess(n, last), path + [n]) for n in onward(path[-1])]
"""


@pytest.mark.parametrize("other", ["lambda n, last: 0", "wild"])
@pytest.mark.parametrize("order", [1, -1])
def test_the_heuristic_that_is_judged_does_not_depend_on_the_order_of_calls(
    cli, write, other, order
):
    calls = [f"find(2, 7, {other})", "find(2, 7, far)"][::order]
    file = write("a.py", GUIDED + "\n".join(calls))
    assert lab(cli, write, file, second='"heuristic"\nproblem = "teacher.pl"') == ["pass", "pass"]


def test_a_wait_on_an_empty_queue_is_a_search_that_does_not_end(grade):
    text = """
        from queue import Queue
        def wide(graph, start, goal):
            paths = Queue()
            paths.put([start])
            while paths:
                path = paths.get()
                if path[-1] == goal:
                    return path
                for to in graph[path[-1]]:
                    if to not in path:
                        paths.put([*path, to])
    """
    row = grade("breadth-first", text)
    assert (row["verdict"], "may not end" in row["message"]) == ("pass", True), row


ROADS = """
ROADS = {"S": [("P", 2), ("Q", 3)], "P": [("R", 1), ("T", 9)], "Q": [("U", 6)],
         "U": [("T", 1)], "R": None}
def far(town):
    return {"S": 9, "P": 6, "Q": 7, "R": 50, "U": 1, "T": 0}[town]
def roads(town):
    return ROADS[town]
def a_star(first, last):
    waiting, cost, way = list(first), {first: 0}, {first: [first]}
    while waiting:
        town = min(waiting, key=lambda each: cost[each] + far(each))
        waiting.remove(town)
        if town == last:
            return way[town]
        if ROADS[town] is not None:
            for to, length in roads(town):
                if to not in cost or cost[town] + length < cost[to]:
                    cost[to], way[to] = cost[town] + length, way[town] + [to]
                    waiting.append(to)
a_star("S", "T")
"""


def test_a_search_for_names_of_one_letter_is_given_our_graphs(grade):
    row = grade("a-star", ROADS)
    assert (row["verdict"], "own problem" in (row["message"] or "")) == ("pass", False), row


def test_a_table_that_is_read_in_two_places_is_changed_in_both(grade):
    row = grade("a-star", ROADS.replace("list(first)", "[first[0]]"))
    assert row["verdict"] in ("pass", "review"), row


def test_the_walk_back_along_a_table_of_parents_is_no_depth_first_search(grade):
    text = BOARD.replace("ANSWER", "return self.back(cell)").replace("] = cell", "] = cell, name")
    walk = """
    def back(self, cell):
        cells = [cell]
        while cell != (0, 0):
            cell, _name = self.parents[cell]
            cells.append(cell)
        return cells
Walker().spread()
"""
    row = grade("depth-first", text[: text.index("    def back")] + walk)
    assert (row["verdict"], row["entry"] == "Walker.back") == ("fail", False), row


ON_A_FIELD = """
field = ["..#..", ".#...", "..##.", "....."]
def moves(x, y):
    near = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
    return [((a, b), 4 if field[a][b] == "#" else 1) for a, b in near if 0 <= a < 4 and 0 <= b < 5]
def left(x, y):
    return 7 - x - y
def astar():
    waiting, best = [(0, 0, [(0, 0)])], {(0, 0): 0}
    while waiting:
        waiting.sort()
        _, g, path = waiting.pop(0)
        if path[-1] == (3, 4):
            return path
        for cell, cost in moves(*path[-1]):
            EARLY
            if g + cost < best.get(cell, 99):
                best[cell] = g + cost
                waiting.append((g + cost + left(*cell), g + cost, path + [cell]))
print(astar())
"""


def test_a_goal_that_is_entered_cheaply_is_made_to_wait_its_turn(grade):
    assert grade("a-star", ON_A_FIELD.replace("EARLY", ""))["verdict"] == "pass"
    early = ON_A_FIELD.replace("EARLY", "if cell == (3, 4): return path + [cell]")
    assert grade("a-star", early)["verdict"] != "pass"


@pytest.mark.parametrize(
    ("wrong_f", "said"),
    [
        ("cost + left(*cell)", "leaves out the earlier costs"),
        ("f + cost + left(*cell)", "piles up the estimates"),
        ("len(path) + left(*cell)", "leaves out the costs"),
    ],
)
def test_a_usual_slip_in_f_is_named(grade, wrong_f, said):
    text = ON_A_FIELD.replace("EARLY", "").replace("_, g, path", "f, g, path")
    text = text.replace("g + cost + left(*cell)", wrong_f)
    text = text.replace("if g + cost < best.get(cell, 99)", "if cell not in best")
    row = grade("a-star", text)
    assert (row["verdict"], said in row["hint"]) == ("fail", True)


def test_a_search_is_not_credited_with_the_run_of_another_that_shares_its_helper(grade):
    text = """
        def onward(x, y):
            near = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
            return [cell for cell in near if 0 <= min(cell) <= max(cell) < 4]
        def grow(path, paths):
            for cell in onward(*path[-1]):
                if cell not in path:
                    paths.append(path + [cell])
        def bfs():
            paths = [[(0, 0)]]
            while paths:
                path = paths.pop()
                if path[-1] == (2, 1):
                    return path
                grow(path, paths)
        def dfs():
            paths = [[(0, 0)]]
            while paths:
                path = paths.pop(0)
                if path[-1] == (2, 1):
                    return path
                grow(path, paths)
        print(bfs(), dfs())
        """
    row = grade("breadth-first", text)
    assert (row["verdict"], row["entry"]) == ("fail", "bfs")


def test_a_path_may_be_a_line_of_named_tuples(grade):
    text = """
        from collections import namedtuple
        Node = namedtuple("Node", "cell parent")
        def onward(x, y):
            near = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
            return [cell for cell in near if 0 <= min(cell) <= max(cell) < 4]
        def find():
            line, met = [Node((0, 0), None)], set()
            while line:
                node = line.pop(0)
                if node.cell == (3, 2):
                    return node
                for cell in [each for each in onward(*node.cell) if each not in met]:
                    met.add(cell)
                    line.append(Node(cell, node))
        find()
        """
    assert grade("breadth-first", text)["verdict"] == "pass"


TOWNS = """
ROADS = {("a", "b"): 2, ("a", "c"): 1, ("b", "d"): 1, ("c", "d"): 5, ("c", "e"): 1, ("d", "f"): 1,
         ("e", "g"): 3, ("f", "h"): 2, ("b", "i"): 4}
class Map:
    def roads(self, town):
        return [road for road in ROADS if town in road]
    def across(self, town, road):
        return road[0] if road[1] == town else road[1]
    def near(self, town):
        return {self.across(town, road): ROADS[road] for road in self.roads(town)}
def search(towns, place):
    paths, done = [["a"]], set()
    while paths:
        path = paths.pop(place)
        if path[-1] == "h":
            ARRIVAL
            return path
        if path[-1] not in done:
            done.add(path[-1])
            paths += [path + [town] for town in NEAR if town not in done]
def depth_first(towns):
    return search(towns, DEEP)
def breadth_first(towns):
    return search(towns, WIDE)
print(depth_first(Map()), breadth_first(Map()))
"""


def on_towns(near="towns.near(path[-1])", arrival="", deep="-1", wide="0"):
    text = TOWNS.replace("NEAR", near).replace("ARRIVAL", arrival)
    return text.replace("DEEP", deep).replace("WIDE", wide)


@pytest.mark.parametrize("method", ["depth-first", "breadth-first"])
@pytest.mark.parametrize(
    "text",
    [
        on_towns(arrival="print(sum(towns.near(a)[b] for a, b in zip(path, path[1:])))"),
        on_towns(near="[towns.across(path[-1], road) for road in towns.roads(path[-1])]"),
    ],
    ids=["it adds up its path at the end", "an action names the town that it leads to"],
)
def test_right_searches_on_a_map(grade, method, text):
    assert grade(method, text)["verdict"] == "pass"


@pytest.mark.parametrize("method", ["depth-first", "breadth-first"])
def test_searches_that_share_a_loop_are_told_by_their_wrappers(grade, method):
    row = grade(method, on_towns(deep="0", wide="-1"))
    assert (row["verdict"], row["entry"]) == ("fail", method.replace("-", "_"))
