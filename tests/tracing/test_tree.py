"""OPEN and CLOSED, where a node comes back."""

from pyswip_bridge import Problem, load_problem, trace
from pyswip_bridge.tracing.text import open_and_closed

ARCS = {"s": [("a", 1), ("b", 2)], "a": [("c", 5)], "b": [("d", 9)], "c": [("t", 1)], "d": []}


def goes_back_twice():
    return trace(Problem("s", ARCS.get, "t".__eq__), "rbfs")


def test_a_reopened_node_leaves_closed():
    assert [row[1:] for row in open_and_closed(goes_back_twice())[2:]] == [
        ["s", "a(1), b(2)", "s"],
        ["a", "b(2), c(6)", "s, a"],
        ["b", "a(6), d(11)", "s, b"],
        ["a", "c(6), b(11)", "s, a"],
        ["c", "t(7), b(11)", "s, a, c"],
        ["t ★", "b(11)", "s, a, c"],
    ]


def test_a_reopened_node_leaves_closed_on_the_page(page):
    found = goes_back_twice()
    page.set_content(found._repr_html_())
    viewer = page.frame_locator("iframe")
    forgetting = [step.kind for step in found.steps].index("forget")
    for step, closed in [(forgetting - 1, ["s", "a"]), (forgetting, ["s"])]:
        viewer.locator("#slider").fill(str(step))
        assert viewer.locator("#closed li").all_text_contents() == closed


def test_a_search_over_whole_paths_lists_no_move_that_goes_back(write):
    program = """
        lane(yard, shop). lane(yard, depot). lane(depot, yard). lane(depot, shop).
        trip(End, End, Seen) :- member(depot, Seen).
        trip(At, End, Seen) :- lane(At, To), \\+ member(To, Seen), trip(To, End, [To|Seen]).
        deliver :- trip(yard, shop, [yard]).
    """
    found = trace(load_problem(write("p.pl", program)), "depth-first")
    assert [row[1:3] for row in open_and_closed(found)[-2:]] == [["depot", "shop"], ["shop ★", ""]]
