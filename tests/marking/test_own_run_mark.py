"""The mark of a search that ran only on its author's problem."""

from dataclasses import replace

import pytest

from pyswip_bridge.marking.exercise import find_exercise
from pyswip_bridge.marking.own_run_mark import mark_in_place
from pyswip_bridge.student.submission import Ending, OwnRun

ARCS = {"s": "ab", "a": "sc", "b": "sd", "c": "ag", "d": "be", "e": "dg"}
ESTIMATES = {"s": 3, "a": 2, "b": 1.5, "c": 1, "d": 1.4, "e": 1, "g": 0}


def run_of(order, answer="sacg", dear_arc=None, **changes):
    moves = {
        state: [(child, 5 if state + child == dear_arc else 1) for child in ARCS[state]]
        for state in order
    }
    path = [*answer] or None
    run = OwnRun(("go",), Ending.DONE, "", [*order], moves, {}, path, has_succeeded=bool(answer))
    return run._replace(**changes)


def task_of(algorithm):
    (part,) = find_exercise(algorithm).parts
    return part


BY_LEVELS = run_of("sabcd")
ROUND_A_CYCLE = run_of("sa" * 60, answer="", end=Ending.EXPANSIONS)


@pytest.mark.parametrize(
    ("algorithm", "run", "verdict", "words"),
    [
        ("breadth-first", BY_LEVELS, "pass", "judged on its own problem"),
        ("depth-first", run_of("sbde", "sbdeg"), "pass", "judged on its own problem"),
        ("uniform-cost", BY_LEVELS, "pass", "judged on its own problem"),
        ("uniform-cost", run_of("sabcd", dear_arc="sa"), "fail", "breadth-first search"),
        ("uniform-cost", run_of("sabcde", dear_arc="cg"), "review", "does not tell"),
        ("uniform-cost", run_of("sabdec", dear_arc="ac"), "fail", "not a best one"),
        ("breadth-first", run_of("sabcd", dear_arc="sa"), "pass", "judged on its own problem"),
        ("breadth-first", run_of("sabcde", "sbdeg"), "fail", "not a best one"),
        ("breadth-first", run_of("sbde", "sbdeg"), "fail", "depth-first search"),
        ("breadth-first", run_of("sac"), "fail", "Its order of expansions is not that of"),
        ("breadth-first", run_of("sc"), "review", "fits no method"),
        ("breadth-first", run_of("sa"), "review", "does not tell"),
        ("breadth-first", run_of("sabcd", ""), "review", "finds no path"),
        ("breadth-first", run_of("sabcd", "", has_succeeded=True), "review", "no path could be"),
        ("breadth-first", run_of("sabcd", end=Ending.ERROR, error="oops"), "error", "oops"),
        ("depth-first", ROUND_A_CYCLE, "fail", "No cycle check"),
        ("a-star", ROUND_A_CYCLE, "fail", "not that of A*"),
        ("a-star", BY_LEVELS, "review", "calls no heuristic"),
        ("depth-limited", run_of("sac"), "review", "judged on our graphs"),
        ("depth-first-path", run_of("sac"), "review", "judged on our graphs"),
        ("rbfs", run_of("sac", estimates=ESTIMATES), "review", "judged on our graphs"),
    ],
)
def test_a_run_in_place(algorithm, run, verdict, words):
    mark = mark_in_place(task_of(algorithm), run)
    assert mark.verdict == verdict
    assert words in (mark.message or mark.hint)


def test_a_strict_task_is_never_settled_in_place():
    strict = replace(task_of("breadth-first"), strict=True)
    assert mark_in_place(strict, BY_LEVELS).verdict == "review"


def test_a_dear_path_of_a_star_may_be_the_fault_of_its_heuristic():
    estimates = dict.fromkeys("sabcdeg", 0) | {"a": 1.5}
    mark = mark_in_place(task_of("a-star"), run_of("sbdaec", "sacg", "ac", estimates=estimates))
    assert mark.verdict == "review"
    assert "its heuristic's fault" in mark.message
