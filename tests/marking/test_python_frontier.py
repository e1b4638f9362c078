"""Python searches that make their moves inside their own loop. The marks are model-labelled."""

import pytest

JUGS = """
def pour(big, small, wanted):
    waiting, seen = [((0, 0), [(0, 0)])], {(0, 0)}
    while waiting:
        (a, b), path = waiting.pop(0)
        if a == wanted:
            return path
        ab, ba = min(a, small - b), min(b, big - a)
        for to in [(big, b), (a, small), (0, b), (a, 0), (a - ab, b + ab), (a + ba, b - ba)]:
            if to not in seen:
                seen.add(to)
                waiting.append((to, path + [to]))

print(pour(5, 3, 4))
"""
GRID = """
from heapq import heappop, heappush

def far(cell):
    return abs(cell[0] - 5) + abs(cell[1] - 4)

def find():
    heap, best, parents = [(0, (0, 0))], {(0, 0): 0}, {(0, 0): None}
    while heap:
        _, cell = heappop(heap)
        if cell == (5, 4):
            path = []
            while cell:
                path.append(cell)
                cell = parents[cell]
            return path[::-1]
        x, y = cell
        for to in [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]:
            if 0 <= min(to) and max(to) < 6 and to not in [(3, 2), (3, 3), (3, 4), (2, 4)]:
                if to not in best or best[cell] + 1 < best[to]:
                    best[to], parents[to] = best[cell] + 1, cell
                    heappush(heap, (best[to] + far(to), to))

print(find())
"""
DIVE = """
seen, way = set(), []

def dive(a, b):
    seen.add((a, b))
    way.append((a, b))
    if a == 2:
        return True
    ab, ba = min(a, 3 - b), min(b, 4 - a)
    for to in [(4, b), (a, 3), (0, b), (a, 0), (a - ab, b + ab), (a + ba, b - ba)]:
        if to not in seen and dive(*to):
            return True
    way.pop()
    return False

dive(0, 0)
print(way)
"""
# In its author's order of moves it goes straight to the goal.
RING = """
def walk():
    stack = [(0, [0])]
    while stack:
        n, path = stack.pop()
        if n == 20:
            return path
        stack += [(to, path + [to]) for to in (max(n - 1, 0), n + 1)]

print(walk())
"""
DEEPEN = """
def within(limit):
    stack = [((0, 0), [(0, 0)])]
    while stack:
        (a, b), path = stack.pop()
        if b == 2:
            return path
        ab, ba = min(a, 3 - b), min(b, 4 - a)
        for to in [(4, b), (a, 3), (0, b), (a, 0), (a - ab, b + ab), (a + ba, b - ba)]:
            if len(path) <= limit and to not in path:
                stack.append((to, path + [to]))

def solve():
    for limit in range(20):
        if path := within(limit):
            return path

print(solve())
"""


def changed(text, *changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


STACK = ("pop(0)", "pop()")
BARE = [("((0, 0), [(0, 0)])", "(0, 0)"), ("(a, b), path =", "a, b ="), ("(to, path + [to])", "to")]
TESTS_EACH_CHILD = ("if a == wanted:\n            return path\n        ", "")
RIGHT = {
    "a queue": ("breadth-first", JUGS),
    "states that are checked as they are taken": (
        "breadth-first",
        changed(
            JUGS,
            ("pour(5, 3, 4)", "pour(4, 3, 2)"),
            ("{(0, 0)}", "set()"),
            (
                "        ab, ba",
                "        if (a, b) in seen: continue\n        seen.add((a, b))\n        ab, ba",
            ),
            ("if to not in seen:\n                seen.add(to)", "if True:"),
        ),
    ),
    "a stack": ("depth-first", changed(JUGS, STACK)),
    "a printed path": ("breadth-first", changed(JUGS, ("return path", "return print(*path)"))),
    "a line for each step": (
        "breadth-first",
        changed(
            JUGS, ("return path", "return [print(f'Jug1 = {a}, Jug2 = {b}') for a, b in path]")
        ),
    ),
    "names of moves": (
        "breadth-first",
        changed(
            JUGS,
            ("[(0, 0)])", "[])"),
            (
                "for to in [",
                "for name, to in zip(['fill', 'top', 'spill', 'drain', 'on', 'back'], [",
            ),
            ("b - ba)]:", "b - ba)]):"),
            ("path + [to]", "path + [name]"),
        ),
    ),
    "a goal that is tested as it is made": (
        "breadth-first",
        changed(
            JUGS,
            TESTS_EACH_CHILD,
            ("if to not in", "if to[0] == wanted: return path + [to]\n            if to not in"),
        ),
    ),
    "amounts from the keyboard": (
        "breadth-first",
        changed(JUGS, ("pour(5, 3, 4)", "pour(int(input()), int(input()), int(input()))")),
    ),
    "a table of parents": ("a-star", GRID),
    "a recursion": ("depth-first", DIVE),
    "passes": ("iterative-deepening", DEEPEN),
}
FAULTY = {
    "a stack for a queue": ("breadth-first", changed(JUGS, STACK), "depth-first search, not"),
    "a queue for a stack": ("depth-first", JUGS, "breadth-first search, not"),
    "no check for cycles": (
        "depth-first",
        RING,
        "cycle",
    ),
    "only yes or no": (
        "breadth-first",
        changed(JUGS, *BARE, ("return path", "return True")),
        "path",
    ),
    "its visits for a path": (
        "depth-first",
        changed(
            JUGS,
            STACK,
            *BARE,
            ("    while", "    path = []\n    while"),
            ("        if a ==", "        path.append((a, b))\n        if a =="),
        ),
        "path",
    ),
    "the first way is kept": (
        "a-star",
        changed(GRID, (" or best[cell] + 1 < best[to]", "")),
        "keeps the first way",
    ),
    "a recursion that hands back only the goal": (
        "depth-first",
        changed(
            DIVE,
            ("    seen.add", "    if (a, b) in seen: return None\n    seen.add"),
            ("to not in seen and ", ""),
            ("    way.append((a, b))\n", ""),
            ("    way.pop()\n", ""),
            ("a == 2:\n        return True", "a == 1:\n        return 'found'"),
        ),
        "path",
    ),
    "a recursion that keeps dead ends": (
        "depth-first",
        changed(DIVE, ("    way.pop()\n", "")),
        "dead ends included",
    ),
    "no g": ("a-star", changed(GRID, ("best[to] + far", "far")), "greedy search, not"),
}
NOT_RIGHT = {
    "the goal is left out": (
        "breadth-first",
        changed(
            JUGS,
            TESTS_EACH_CHILD,
            ("if to not in", "if to[0] == wanted: return path\n            if to not in"),
        ),
    ),
    "a state is left out": ("breadth-first", changed(JUGS, ("return path", "return path[:-1]"))),
    "a queue that ignores costs": ("uniform-cost", JUGS),
    "estimates that pile up": (
        "a-star",
        changed(GRID, ("_, cell =", "f, cell ="), ("best[to] + far", "f + 1 + far")),
    ),
    "a recursion that never backs up": (
        "depth-first",
        changed(
            DIVE, (" and dive(*to):\n            return True", ":\n            return dive(*to)")
        ),
    ),
    "passes that skip depths": ("iterative-deepening", changed(DEEPEN, ("(20)", "(0, 20, 3)"))),
}
PARENTS = [*BARE, ("    while", "    parents = {}\n    while")]
NOT_FAULTY = {
    "a table of parents that is returned": changed(
        JUGS,
        *PARENTS,
        ("seen.add(to)", "seen.add(to); parents[to] = a, b"),
        ("n path", "n parents"),
    ),
    "a path that is drawn": changed(JUGS, ("return path", "return ['#' * x for x, _ in path]")),
    "a traversal beside a search that is not seen": changed(
        JUGS, *BARE, ("a == wanted", "False"), ("print(", "def unseen(a, b): pass\nprint(")
    ),
}


@pytest.mark.parametrize(("task", "text"), RIGHT.values(), ids=RIGHT)
def test_a_right_search_passes(grade, task, text):
    row = grade(task, text)
    assert (row["verdict"], "on its own problem" in row["message"]) == ("pass", True), row


@pytest.mark.parametrize(("task", "text", "hint"), FAULTY.values(), ids=FAULTY)
def test_a_usual_slip_fails_and_is_named(grade, task, text, hint):
    row = grade(task, text)
    assert (row["verdict"], hint in (row["hint"] or "")) == ("fail", True), row


@pytest.mark.parametrize(("task", "text"), NOT_RIGHT.values(), ids=NOT_RIGHT)
def test_another_fault_does_not_pass(grade, task, text):
    assert grade(task, text)["verdict"] in ("fail", "review")


@pytest.mark.parametrize("text", NOT_FAULTY.values(), ids=NOT_FAULTY)
def test_a_path_that_may_be_there_is_not_said_to_be_missing(grade, text):
    assert grade("breadth-first", text)["verdict"] == "review"


def test_moves_whose_costs_are_not_seen_are_not_judged_as_if_each_cost_one(grade):
    text = changed(GRID, ("best[cell] + 1", "best[cell] + 10 + 10 * to[0]"))
    assert grade("a-star", text)["verdict"] == "review"


MODES = changed(JUGS, ("pop(0)", "pop(0 if wide else -1)"), ("wanted):", "wanted, wide):"))


def test_each_way_in_which_one_function_searches_is_judged(grade):
    text = changed(MODES, ("pour(5, 3, 4)", "pour(5, 3, 4, True), pour(5, 3, 4, False)"))
    assert [grade(task, text)["verdict"] for task in ("breadth-first", "depth-first")] == [
        "pass"
    ] * 2


@pytest.mark.parametrize(
    "text",
    [
        changed(
            JUGS,
            (
                "(a, b), path = waiting.pop(0)",
                "if mode == '1': waiting.reverse()\n        (a, b), path = waiting.pop(0)",
            ),
            ("print(", "mode = input()\nprint("),
        ),
        JUGS + changed(JUGS, STACK, ("def pour", "def other"), ("print(pour(5, 3, 4))", "")),
    ],
    ids=["a mode that is typed", "a second search that is not called"],
)
def test_a_search_that_was_not_seen_to_run_is_not_said_to_be_missing(grade, text):
    assert grade("depth-first", text)["verdict"] == "review"
