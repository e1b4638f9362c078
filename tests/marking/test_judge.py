"""The judge of a run's answers, on graphs small enough to check by eye."""

from dataclasses import replace

import pytest

from pyswip_bridge.marking.hints import Slip
from pyswip_bridge.marking.judge import answer_fault, method_fault
from pyswip_bridge.marking.task import Task
from pyswip_bridge.student.graphs import Graph
from pyswip_bridge.student.submission import Ending, Record


def graph(arcs, goals="g", **more):
    """From words such as sa2: an arc from s to a that costs 2."""
    return Graph("s", tuple((a, b, int(cost)) for a, b, cost in arcs.split()), (*goals,), **more)


TWO_WAYS = graph("sg5 sa1 ag1")
CYCLE = graph("sa1 as1 aa1 ag1")
NO_WAY = graph("sa1")


def fault_in(asks, case, paths, order="start first", end=Ending.DONE, writes_goal_first=False):
    task = Task(algorithm="depth-first", asks=asks, prolog=["f(S)"], python="f(s)", order=order)
    answers = [list(path) for path in paths.split()]
    record = Record(answers, end, "its error", "", 0, frozenset(), [])
    return answer_fault(task, case, record, answers, writes_goal_first=writes_goal_first)


def slip_in(*arguments, **keywords):
    fault = fault_in(*arguments, **keywords)
    return fault.slip if fault else Slip.NONE


@pytest.mark.parametrize(
    ("asks", "case", "paths", "slip"),
    [
        ("a path", TWO_WAYS, "sg", Slip.NONE),
        ("a path", TWO_WAYS, "sag", Slip.NONE),
        ("a path", TWO_WAYS, "sg sa", Slip.NONE),
        ("a path", TWO_WAYS, "sa sg", Slip.OTHER),
        ("a path", TWO_WAYS, "ag", Slip.OTHER),
        ("a path", TWO_WAYS, "", Slip.NO_ANSWER),
        ("a path", CYCLE, "sg", Slip.OTHER),
        ("a path", NO_WAY, "", Slip.NONE),
        ("a path", NO_WAY, "sag", Slip.OTHER),
        ("a path", graph("sa1", goals="s"), "s", Slip.NONE),
        ("cheapest", TWO_WAYS, "sag", Slip.NONE),
        ("cheapest", TWO_WAYS, "sg", Slip.NOT_BEST),
        ("cheapest", graph("sg2 sa1 ag1"), "sag", Slip.NONE),
        ("fewest moves", TWO_WAYS, "sg", Slip.NONE),
        ("fewest moves", CYCLE, "saag", Slip.NONE),
        ("fewest moves", CYCLE, "sasag", Slip.NOT_BEST),
        ("fewest moves", TWO_WAYS, "sag", Slip.NOT_BEST),
        ("acyclic paths", TWO_WAYS, "sag sg", Slip.NONE),
        ("acyclic paths", TWO_WAYS, "sg", Slip.LOST_ANSWERS),
        ("acyclic paths", TWO_WAYS, "sg sag sa", Slip.OTHER),
        ("acyclic paths", graph("sa1 ag1", goals="ag"), "sa", Slip.LOST_ANSWERS),
        ("acyclic paths", CYCLE, "sag saag", Slip.NONE),
        ("acyclic paths", CYCLE, "sag sasag", Slip.NO_CYCLE_CHECK),
    ],
)
def test_answers(asks, case, paths, slip):
    assert slip_in(asks, case, paths) is slip


@pytest.mark.parametrize(
    ("asks", "limit", "paths", "slip"),
    [
        ("a path", 2, "sag", Slip.NONE),
        ("a path", 2, "saag", Slip.TOO_DEEP),
        ("a path", 2, "", Slip.NO_ANSWER),
        ("a path", 1, "", Slip.NONE),
        ("all paths", 3, "sag saag", Slip.NONE),
        ("all paths", 2, "sag saag", Slip.TOO_DEEP),
        ("all paths", 3, "sag", Slip.TOO_SHALLOW),
        ("all paths", 3, "saag", Slip.LOST_ANSWERS),
    ],
)
def test_a_depth_limit_counts_moves(asks, limit, paths, slip):
    assert slip_in(asks, replace(CYCLE, max_depth=limit), paths) is slip


@pytest.mark.parametrize(
    ("paths", "slip"), [("basg", Slip.NONE), ("sg", Slip.OTHER), ("absg", Slip.OTHER)]
)
def test_an_answer_continues_the_path_that_was_given(paths, slip):
    assert slip_in("acyclic paths", replace(TWO_WAYS, before=("a", "b")), paths) is slip


@pytest.mark.parametrize(
    ("order", "paths", "slip"),
    [
        ("start first", "gas", Slip.REVERSED),
        ("goal first", "sag", Slip.REVERSED),
        ("goal first", "gas", Slip.NONE),
        ("either", "gas", Slip.NONE),
        ("either", "sag", Slip.NONE),
        ("either", "gs", Slip.NOT_BEST),
    ],
)
def test_which_end_comes_first(order, paths, slip):
    assert slip_in("cheapest", TWO_WAYS, paths, order) is slip


@pytest.mark.parametrize(
    ("asks", "case", "end", "slip"),
    [
        ("a path", TWO_WAYS, Ending.ERROR, Slip.ERROR),
        ("a path", TWO_WAYS, Ending.ENDLESS, Slip.ENDLESS),
        ("a path", graph("sa1 ag1"), Ending.ENDLESS, Slip.ENDLESS),
        ("a path", graph("sa1 ag1 bb1"), Ending.ENDLESS, Slip.ENDLESS),
        ("a path", CYCLE, Ending.ENDLESS, Slip.NO_CYCLE_CHECK),
        ("all paths", replace(CYCLE, max_depth=2), Ending.ENDLESS, Slip.TOO_DEEP),
    ],
)
def test_a_right_answer_does_not_save_a_run_that_ends_badly(asks, case, end, slip):
    assert slip_in(asks, case, "sag", end=end) is slip


@pytest.mark.parametrize(
    ("order", "writes_goal_first", "expected"),
    [
        ("either", False, "[s,a,g]"),
        ("either", True, "[g,a,s]"),
        ("start first", True, "[s,a,g]"),
        ("goal first", False, "[g,a,s]"),
    ],
)
def test_the_expected_path_is_written_as_it_is_wanted(order, writes_goal_first, expected):
    fault = fault_in("cheapest", TWO_WAYS, "", order, writes_goal_first=writes_goal_first)
    assert (fault.expected, fault.got) == (expected, "no answer")


@pytest.mark.parametrize(
    ("method", "order", "slip", "expected"),
    [
        ("breadth-first", "sac", Slip.OUT_OF_TURN, "after s, a, it expands b"),
        ("breadth-first", "saba", Slip.AGAIN, "after s, a, b, it does not expand a again"),
        ("depth-first", "sabc", Slip.LEAP, "after s, a, b, it goes on from the path that it is on"),
    ],
)
def test_a_wrong_expansion_is_named_with_what_was_due(method, order, slip, expected):
    tree = graph("sa1 sb1 ac1 cg1")
    assert method_fault(method, tree, [*order[:-1]]) is None
    fault = method_fault(method, tree, [*order])
    assert fault == (slip, expected, f"it expands {order[-1]}", len(order) - 1)


@pytest.mark.parametrize("answer", [7, "sg", [], None])
def test_an_answer_that_is_no_list_of_nodes(answer):
    task = Task(algorithm="depth-first", asks="a path", prolog=["f(S)"], python="f(s)")
    record = Record([answer], Ending.DONE, "", "", 0, frozenset(), [])
    fault = answer_fault(task, TWO_WAYS, record, [answer], writes_goal_first=False)
    assert fault.slip is Slip.OTHER
