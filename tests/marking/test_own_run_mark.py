"""The mark of a search that ran only on its author's problem."""

from dataclasses import replace

import pytest

from pyswip_bridge.marking.exercise import find_exercise
from pyswip_bridge.marking.own_run_mark import judged_in_place
from pyswip_bridge.student.submission import Ending, OwnRun

# From s to g, by a and c, or the long way by b, d and e. x is a dead end.
TWO_WAYS = "sa sb as ac bs bd ca cg db de ed eg"
WITH_A_DEAD_END = "sx sa sb ac as cg"
# c is first reached by the dear arc from s, and g by the dear arc from b.
CHEAPER_LATER = "sa sb3 sc7 sx6 ad ae9 ac3 bg9 cg5"
GOAL_LAST = "sa sb3 sc7 sx6 ad ae9 ac3 xg"
NO_SECOND_WAY = "sa sb3 sx6 ad ac9 bg4"


def run_of(order, answer="sacg", arcs=TWO_WAYS, **changes):
    """Each of the arcs is a word such as sa, or sa2 if it costs 2."""
    moves = {
        state: [(arc[1], int(arc[2:] or 1)) for arc in arcs.split() if arc[0] == state]
        for state in order
    }
    path = [*answer] or None
    run = OwnRun(("go",), Ending.DONE, "", [*order], moves, {}, path, has_succeeded=bool(answer))
    return run._replace(**changes)


def said(algorithm, run, further=None, **changes):
    """The mark in one line. Unless they are given, four further runs repeat the first."""
    (task,) = find_exercise(algorithm).parts
    further = [run] * 4 if further is None else further
    mark, _methods = judged_in_place(replace(task, **changes), run, further)
    return f"{mark.verdict}: {mark.message or mark.hint} ({mark.case})"


BY_LEVELS = run_of("sabcd")
BY_COST = run_of("sadbcx", "sacg", CHEAPER_LATER)
ROUND_A_CYCLE = run_of("sa" * 60, answer="", end=Ending.EXPANSIONS)
DOWN_AND_BACK = run_of("sxac", arcs=WITH_A_DEAD_END)
ESTIMATES = dict.fromkeys("sabexg", 0) | {"d": 2, "c": 0.5}
BY_F = run_of("sabdcx", "sacg", CHEAPER_LATER, estimates=ESTIMATES)


@pytest.mark.parametrize(
    ("algorithm", "run", "verdict", "words"),
    [
        ("breadth-first", BY_LEVELS, "pass", "judged on its own problem"),
        ("depth-first", DOWN_AND_BACK, "pass", "judged on its own problem"),
        ("uniform-cost", BY_COST, "pass", "judged on its own problem"),
        ("uniform-cost", BY_COST._replace(answer=[*"sbg"]), "fail", "not a best one"),
        ("uniform-cost", run_of("sabxcd", "sbg", CHEAPER_LATER), "fail", "breadth-first search"),
        ("uniform-cost", BY_LEVELS, "pass", "judged on its own problem"),
        ("a-star", BY_F, "pass", "judged on its own problem"),
        ("uniform-cost", run_of("sadbx", "sbg", NO_SECOND_WAY), "review", "takes a cheaper way"),
        ("uniform-cost", run_of("sadbcx", "sxg", GOAL_LAST), "review", "too early"),
        ("breadth-first", run_of("sabcde", "sbdeg"), "fail", "best one. (its own problem)"),
        ("breadth-first", run_of("sbde", "sbdeg"), "fail", "depth-first search"),
        ("breadth-first", run_of("sac"), "fail", "Its order of expansions is not that of"),
        ("breadth-first", run_of("sc"), "review", "fits no method"),
        ("breadth-first", run_of("sa"), "review", "does not tell"),
        ("breadth-first", run_of("sabcd", ""), "review", "finds no path"),
        ("breadth-first", run_of("sabcd", "", has_succeeded=True), "review", "no path could be"),
        ("breadth-first", run_of("sabcd", end=Ending.ERROR, error="oops"), "error", "oops"),
        ("depth-first", run_of("sbde", "sbdeg"), "review", "whether it leaves dead ends out"),
        ("depth-first", run_of("sxac", arcs="sx sa sb ac cg"), "review", "whether it avoids"),
        ("depth-first", ROUND_A_CYCLE, "fail", "on the path. (its own problem)"),
        ("a-star", ROUND_A_CYCLE, "fail", "not that of A*"),
        ("a-star", BY_LEVELS, "review", "calls no heuristic"),
        ("depth-limited", DOWN_AND_BACK, "review", "judged on our graphs"),
        ("depth-first-path", DOWN_AND_BACK, "review", "judged on our graphs"),
        ("rbfs", BY_F, "review", "judged on our graphs"),
    ],
)
def test_runs_that_are_all_alike(algorithm, run, verdict, words):
    assert said(algorithm, run).startswith(verdict)
    assert words in said(algorithm, run)


@pytest.mark.parametrize(
    ("algorithm", "first", "last", "verdict", "words"),
    [
        ("depth-first", DOWN_AND_BACK, ROUND_A_CYCLE, "fail", "estimates changed)"),
        ("breadth-first", BY_LEVELS, run_of("sabcde", "sbdeg"), "fail", "estimates changed)"),
        ("breadth-first", BY_LEVELS, run_of("sac"), "review", "fits no method"),
        ("breadth-first", BY_LEVELS, run_of("sabcd", ""), "review", "gives no path when"),
        ("breadth-first", BY_LEVELS, run_of("sab", "", end=Ending.TIME), "pass", ""),
        ("breadth-first", run_of("sa"), run_of("sac"), "fail", "estimates changed)"),
    ],
)
def test_a_last_run_that_differs(algorithm, first, last, verdict, words):
    mark = said(algorithm, first, [first, first, first, last])
    assert mark.startswith(verdict)
    assert words in mark


def test_too_few_runs_settle_nothing():
    assert "could not be run often enough" in said("breadth-first", BY_LEVELS, [BY_LEVELS] * 3)


def test_further_runs_are_made_until_the_doubt_is_gone():
    straight = run_of("sbde", "sbdeg")
    further = iter([*[straight] * 6, DOWN_AND_BACK, ROUND_A_CYCLE])
    assert said("depth-first", straight, further).startswith("pass")
    assert list(further) == [ROUND_A_CYCLE]


def test_a_strict_task_is_never_settled_in_place():
    assert said("breadth-first", BY_LEVELS, strict=True).startswith("review")


def test_a_dear_path_of_a_star_may_be_the_fault_of_its_heuristic():
    right = [BY_F] * 4
    dear = BY_F._replace(answer=[*"sbg"])
    assert "its heuristic's fault" in said("a-star", dear, right)
    assert said("a-star", BY_F, [dear, *right]).startswith("pass")


def test_a_search_that_keeps_its_first_way_to_a_node_fails():
    run = run_of("saxbc", "scg", "sa sc5 sx3 ac ab3 cg")
    assert said("uniform-cost", run).startswith("fail: It keeps the first way")


@pytest.mark.parametrize(
    ("run", "runs_made"),
    [
        (BY_LEVELS, 4),
        (BY_LEVELS._replace(has_succeeded=False), 4),
        (run_of("sabcd", "", has_succeeded=True), 4),
        (run_of("sabcd", ""), 0),
    ],
)
def test_no_more_runs_are_made_than_are_needed(run, runs_made):
    further = iter([run] * 9)
    said("breadth-first", run, further)
    assert len(list(further)) == 9 - runs_made
