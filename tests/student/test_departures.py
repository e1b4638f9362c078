"""The first expansion of a tree that a method would not make."""

import pytest

from pyswip_bridge.student.graphs import Graph
from pyswip_bridge.student.methods import METHODS, Misstep, departure, methods_of

# g + h is 4 at a, 5 at b, 6 at c and 7 at d. The goal has the least, but need not be expanded.
TREE = Graph(
    "s",
    (("s", "a", 1), ("s", "b", 4), ("a", "c", 1), ("b", "d", 3), ("s", "g", 1)),
    ("g",),
    estimates={"a": 3, "b": 1, "c": 4},
)


@pytest.mark.parametrize(
    ("method", "order"),
    [
        ("depth-first", "sacbd"),
        ("depth-first", "sacasb"),  # it asks for one successor at a time
        ("breadth-first", "sbacd"),
        ("breadth-first", "ssaabb"),
        ("uniform-cost", "sacbd"),
        ("greedy", "sbdac"),
        ("a-star", "sabcd"),
        ("iterative-deepening", "ssabsacbd"),
        ("ida-star", "sasabsacb"),
        ("rbfs", "sabacbd"),
        ("g-h", "sacbd"),
        ("depth+h", "sbdac"),
    ],
)
def test_an_order_that_the_method_allows(method, order):
    assert departure(METHODS[method], TREE, [*order]) is None


@pytest.mark.parametrize(
    ("method", "order", "misstep", "due"),
    [
        ("depth-first", "sc", Misstep.STRAY, None),
        ("depth-first", "sabc", Misstep.LEAP, None),
        ("depth-first", "saba", Misstep.AGAIN, None),
        ("depth-first", "sasa", Misstep.AGAIN, None),
        ("breadth-first", "sac", Misstep.EARLY, "b"),
        ("breadth-first", "ssaac", Misstep.EARLY, "b"),
        ("breadth-first", "sas", Misstep.AGAIN, None),
        ("uniform-cost", "sab", Misstep.EARLY, "c"),
        ("greedy", "sa", Misstep.EARLY, "b"),
        ("a-star", "sb", Misstep.EARLY, "a"),
        ("a-star", "sac", Misstep.EARLY, "b"),
        ("iterative-deepening", "sabc", Misstep.LEAP, None),
        ("iterative-deepening", "saba", Misstep.AGAIN, None),
        ("ida-star", "sabc", Misstep.LEAP, None),
        ("rbfs", "sabc", Misstep.LEAP, None),
        ("rbfs", "sas", Misstep.AGAIN, None),
        ("depth+h", "sa", Misstep.EARLY, "b"),
    ],
)
def test_the_last_expansion_departs_from_the_method(method, order, misstep, due):
    assert departure(METHODS[method], TREE, [*order]) == ([*order[:-1]], order[-1], misstep, due)


def test_a_method_must_fit_every_run():
    assert methods_of([TREE], [[*"sabcd"]]) == ["breadth-first", "a-star"]
    assert methods_of([TREE, TREE], [[*"sabcd"], [*"sbacd"]]) == ["breadth-first"]
