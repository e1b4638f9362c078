"""Costs that do not come with the moves, read from what the file's search adds up."""

from textwrap import dedent, indent

import pytest

from pyswip_bridge import InputError, load_problem, solve

# To enter a cell costs its figure. The cheapest way from corner to corner goes round, for 13.
FIELD = """
field = [[1, 1, 1, 1], [9, 9, 5, 1], [1, 1, 1, 1], [1, 5, 9, 9], [1, 1, 1, 1]]
def beside(cell):
    x, y = cell
    near = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
    return [(a, b) for a, b in near if 0 <= a < 5 and 0 <= b < 4]
def left(cell):
    return 4 - cell[0] + 3 - cell[1]
"""
PRICES = [[1, 1, 1, 1], [9, 9, 5, 1], [1, 1, 1, 1], [1, 5, 9, 9], [1, 1, 1, 1]]


def a_star(amount, working=""):
    return dedent("""
        import heapq
        def find(first, last):
            heap, spent, before = [(0, first)], {first: 0}, {first: None}
            while heap:
                _, here = heapq.heappop(heap)
                if here == last:
                    return spent[here]
                for there in beside(here):
        WORKING
                    total = spent[here] + AMOUNT
                    if total < spent.get(there, 999):
                        spent[there], before[there] = total, here
                        heapq.heappush(heap, (total + left(there), there))
        print(find((0, 0), (4, 3)))
        """).replace("AMOUNT", amount).replace("WORKING", indent(working, " " * 12))  # fmt: skip


BY_PATH = """
def price(path):
    return sum(field[x][y] for x, y in ENTERED)
def find():
    paths, done = [[(0, 0)]], set()
    while paths:
        paths.sort(key=lambda path: price(path) + left(path[END]))
        path = paths.pop(0)
        if path[END] == (4, 3):
            return path
        if path[END] not in done:
            done.add(path[END])
            paths += [LONGER for cell in beside(path[END])]
print(find())
"""


def by_path(entered, end, longer):
    return BY_PATH.replace("ENTERED", entered).replace("END", end).replace("LONGER", longer)


SEARCHES = {
    "in the sum": a_star("field[there[0]][there[1]]"),
    "in a variable": a_star("step", "x, y = there\nstep = int(field[x][y])"),
    "by cases": a_star(
        "step",
        "step, ground = 1, field[there[0]][there[1]]\n"
        "if ground == 9:\n    step = 9\nelif ground == 5:\n    step = 5",
    ),
    "by a function of coordinates": "def price(x, y): return field[x][y]\n"
    + a_star("price(there[0], there[1])"),
    "by a function that the heuristic uses too": "def price(c): return field[c[0]][c[1]]\n"
    "def left(c): return price((4, 3)) if c != (4, 3) else 0\n" + a_star("price(there)"),
    "by a function of the path": by_path("path[1:]", "-1", "path + [cell]"),
    "by a function of a path that is kept backwards": by_path("path[:-1]", "0", "[cell] + path"),
}


@pytest.mark.parametrize("how", SEARCHES)
def test_each_move_has_the_cost_that_the_search_gives_it(write, how):
    problem = load_problem(write("p.py", FIELD + SEARCHES[how]))
    for cell in [(x, y) for x in range(5) for y in range(4)]:
        assert all(cost == PRICES[x][y] for (x, y), cost in problem.successors(cell))
    assert solve(problem, "uniform-cost").cost == 13


def test_the_cost_of_the_cell_that_is_left_is_not_taken_for_that_of_the_next(write):
    problem = load_problem(write("p.py", FIELD + a_star("field[here[0]][here[1]]")))
    assert {cost for _cell, cost in problem.successors((1, 1))} == {9}


def test_an_amount_that_depends_on_the_search_is_refused(write):
    text = FIELD + a_star("field[there[0]][there[1]] * (1 if before[here] else 2)")
    assert solve(load_problem(write("p.py", text)), "uniform-cost").cost == 14
    with pytest.raises(InputError, match="adds up costs that do not come with the moves"):
        load_problem(write("q.py", FIELD + a_star("len(heap)")))


def test_a_function_of_a_path_that_is_no_sum_gives_no_costs(write):
    text = FIELD + by_path("path[-1:]", "-1", "path + [cell]")
    assert not load_problem(write("p.py", text)).has_costs


CLASS = """
class Climb:
    initial = 1
    def actions(self, n): return [step for step in (1, 2, 3) if n + step <= 7]
    def result(self, n, step): return n + step
    def goal_test(self, n): return n == 7
    def effort(self, n, step): return step * step
def find(task):
    line, done = [(0, [task.initial])], set()
    while line:
        line.sort()
        spent, way = line.pop(0)
        if task.goal_test(way[-1]):
            return way
        for step in task.actions(way[-1]):
            line.append((spent + AMOUNT, way + [task.result(way[-1], step)]))
print(find(Climb()))
"""


def test_a_class_may_have_its_costs_under_a_name_of_its_own(write):
    problem = load_problem(write("p.py", CLASS.replace("AMOUNT", "task.effort(way[-1], step)")))
    assert (problem.has_costs, solve(problem, "uniform-cost").cost) == (True, 6)


def test_a_class_whose_search_counts_moves_has_no_costs(write):
    problem = load_problem(write("p.py", CLASS.replace("AMOUNT", "1")))
    assert (problem.has_costs, solve(problem, "uniform-cost").cost) == (False, 2)


def test_an_action_that_is_a_number_is_not_taken_for_its_cost(write):
    text = CLASS.replace("step * step", "1 if step == 3 else 2")
    problem = load_problem(write("p.py", text.replace("AMOUNT", "task.effort(way[-1], step)")))
    assert problem.successors(1) == [(2, 2), (3, 2), (4, 1)]
