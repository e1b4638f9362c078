"""What a trial on our graphs lets pass, with which note, and what it holds against a search."""

from dataclasses import replace

import pytest

from pyswip_bridge.marking.exercise import find_exercise
from pyswip_bridge.marking.hints import Slip
from pyswip_bridge.marking.trial import Trial
from pyswip_bridge.student.entries import finder_for
from pyswip_bridge.student.graphs import Graph
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.submission import Text

NO_CYCLE_CHECK = """
go(N, [N]) :- цель(N).
go(N, [N|Path]) :- после(N, Next), go(Next, Path).
"""
MISSES_THE_START = """
go(N, [N, Next]) :- после(N, Next), цель(Next).
go(N, [N|Path]) :- после(N, Next), go(Next, Path).
"""
COUNTS_MOVES = """
go(N, [N], _) :- цель(N).
go(N, [N|Path], D) :- D > 0, после(N, Next), D1 is D - 1, go(Next, Path, D1).
"""
COUNTS_NODES = COUNTS_MOVES.replace("D > 0", "D > 1")
BY_LEVELS = """
go(N, Path) :- next([[N]], Path).
next([[N|P]|_], [N|P]) :- цель(N).
next([[N|P]|Rest], Path) :-
    findall([M, N|P], (после(N, M), \\+ member(M, P)), New), append(Rest, New, All),
    next(All, Path).
"""
NO_WAY_OUT = Graph("n1", (("n1", "n1", 1),), ("n2",))
AT_THE_GOAL = Graph("n1", (), ("n1",))
ONE_MOVE = Graph("n1", (("n1", "n2", 1),), ("n2",), max_depth=1)


@pytest.fixture(scope="module")
def trial_of():
    submission = PrologSubmission()

    def trial(text, algorithm, name="go", *, is_strict, **changes):
        submission.allow(30)
        submission.load([Text("lab.pl", text)])
        (task,) = find_exercise(algorithm).parts
        finder = finder_for(submission, frozenset(["depth"] if task.takes_depth else []))
        entry = next(finder.ways_in(*finder.named(name)))
        return Trial(replace(task, **changes), submission, entry, is_strict=is_strict)

    yield trial
    submission.close()


def slips(trial, case):
    return [failure.fault.slip for failure in trial.answer_failures([case])]


@pytest.mark.parametrize(
    ("text", "algorithm", "case", "slip", "note"),
    [
        (NO_CYCLE_CHECK, "depth-first", NO_WAY_OUT, Slip.NO_CYCLE_CHECK, "it may not end"),
        (MISSES_THE_START, "depth-first", AT_THE_GOAL, Slip.LOST_ANSWERS, "does not notice"),
        (COUNTS_NODES, "depth-limited", ONE_MOVE, Slip.TOO_SHALLOW, "only its first answer"),
    ],
)
def test_what_only_a_strict_trial_holds_against_it(trial_of, text, algorithm, case, slip, note):
    strict = trial_of(text, algorithm, is_strict=True)
    assert (slips(strict, case), strict.notes) == ([slip], {})
    lenient = trial_of(text, algorithm, is_strict=False)
    assert slips(lenient, case) == []
    assert note in list(lenient.notes)[-1]


def test_a_limit_that_counts_moves_is_given_no_slack(trial_of):
    trial = trial_of(COUNTS_MOVES, "depth-limited", is_strict=False)
    assert slips(trial, ONE_MOVE) == slips(trial, replace(ONE_MOVE, max_depth=0)) == []


def test_no_trial_lets_a_search_miss_a_path_that_there_is(trial_of):
    trial = trial_of(NO_CYCLE_CHECK, "depth-first", is_strict=False)
    case, fault, _record = trial.failure
    assert (len(case.arcs), case.is_solvable, fault.slip) == (2, True, Slip.NO_CYCLE_CHECK)


def test_right_answers_by_another_method_fail_on_their_order(trial_of):
    right = trial_of(BY_LEVELS, "breadth-first", is_strict=False)
    assert (right.is_other_method, right.failure, right.has_unit_costs) == (False, None, False)
    other = trial_of(BY_LEVELS, "iterative-deepening", is_strict=False)
    assert (other.is_other_method, other.failure.fault.slip) == (True, Slip.LEAP)


@pytest.mark.parametrize(
    ("text", "algorithm", "words"),
    [
        (NO_CYCLE_CHECK, "depth-first", None),
        (COUNTS_MOVES, "depth-limited", None),
        (NO_CYCLE_CHECK, "depth-limited", "It takes no depth limit"),
        (COUNTS_MOVES, "depth-first", "It needs a depth limit"),
        (NO_CYCLE_CHECK, "depth-first-path", "Its argument is a node"),
    ],
)
def test_arguments_that_are_not_the_tasks(trial_of, text, algorithm, words):
    said = trial_of(text, algorithm, is_strict=False).wrong_arguments
    assert said.startswith(words) if words else said is None


def test_a_crash_on_a_start_that_is_a_goal_is_not_let_pass(trial_of):
    crashing = "go(N, _) :- цель(N), _ is N + 1." + MISSES_THE_START
    assert slips(trial_of(crashing, "depth-first", is_strict=False), AT_THE_GOAL) == [Slip.ERROR]


@pytest.mark.parametrize(
    ("name", "strict", "has_unit_costs"),
    [("ucs", False, True), ("ucs", True, False), ("go", False, False)],
)
def test_unit_costs_are_for_a_search_named_uniform_cost(trial_of, name, strict, has_unit_costs):
    text = BY_LEVELS.replace("go(", f"{name}(")
    trial = trial_of(text, "uniform-cost", name, is_strict=False, strict=strict)
    assert trial.has_unit_costs == has_unit_costs
    assert any("a cost of 1" in note for note in trial.notes) == has_unit_costs
