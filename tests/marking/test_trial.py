"""What a trial on our graphs lets pass, with which note, and what it holds against a search."""

from dataclasses import replace
from itertools import pairwise

import pytest

from pyswip_bridge.marking.cases import DEAR_SHORT_CUT, DEEPEST_REQUIRED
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
WITH_A_CLOSED_SET = """
go(Start, Path) :- h(Start, H), next([H-0-[Start]], [], Path).
next([_-_-[N|P]|_], _, [N|P]) :- цель(N).
next([_-_-[N|_]|Rest], Closed, Path) :- member(N, Closed), !, next(Rest, Closed, Path).
next([_-G-[N|P]|Rest], Closed, Path) :-
    findall(F-G1-[M, N|P], (после(N, M, Cost), G1 is G + Cost, h(M, H), F is G1 + H), New),
    append(Rest, New, All), msort(All, Sorted), next(Sorted, [N|Closed], Path).
"""
TESTS_TOO_EARLY = WITH_A_CLOSED_SET.replace(
    "next([_-_-[N|P]|_], _, [N|P]) :- цель(N).",
    "next([_-_-[N|P]|_], _, [M, N|P]) :- после(N, M, _), цель(M).",
)
MUST_REOPEN = Graph(
    "n1",
    (("n1", "n2", 1), ("n2", "n3", 1), ("n1", "n3", 3), ("n3", "n4", 3)),
    ("n4",),
    estimates={"n2": 4},
)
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


def chain(moves, max_depth=None):
    nodes = [f"n{number}" for number in range(moves + 1)]
    return Graph("n0", tuple((*arc, 1) for arc in pairwise(nodes)), (nodes[-1],), max_depth)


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


@pytest.mark.parametrize("is_strict", [False, True])
def test_a_limit_that_counts_moves_is_given_no_slack(trial_of, is_strict):
    trial = trial_of(COUNTS_MOVES, "depth-limited", is_strict=is_strict)
    assert slips(trial, ONE_MOVE) == slips(trial, replace(ONE_MOVE, max_depth=0)) == []


def test_a_limit_that_counts_nodes_is_given_one_move_and_no_more(trial_of):
    trial = trial_of(COUNTS_NODES, "depth-limited", is_strict=False)
    assert slips(trial, chain(2, max_depth=2)) == slips(trial, chain(2, max_depth=1)) == []


def test_no_trial_lets_a_search_miss_a_path_that_there_is(trial_of):
    trial = trial_of(NO_CYCLE_CHECK, "depth-first", is_strict=False)
    case, fault, _record = trial.failure
    assert (len(case.arcs), case.is_solvable, fault.slip) == (2, True, Slip.NO_CYCLE_CHECK)
    assert fault.expected == f"[{case.start},{case.goals[0]}]"  # start first, as it writes its own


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


@pytest.mark.parametrize(
    ("algorithm", "moves", "strict", "found"),
    [
        ("iterative-deepening", DEEPEST_REQUIRED, False, [Slip.NO_ANSWER]),
        ("iterative-deepening", DEEPEST_REQUIRED + 1, False, []),
        ("iterative-deepening", DEEPEST_REQUIRED + 1, True, [Slip.NO_ANSWER]),
        ("depth-first", DEEPEST_REQUIRED + 1, False, [Slip.NO_ANSWER]),
    ],
)
def test_only_deepening_may_give_up_on_a_very_deep_goal(trial_of, algorithm, moves, strict, found):
    limit = "D = 15" if algorithm == "depth-first" else "between(0, 15, D)"
    text = COUNTS_MOVES + f"capped(N, Path) :- {limit}, go(N, Path, D)."
    trial = trial_of(text, algorithm, "capped", is_strict=False, strict=strict)
    assert slips(trial, chain(moves)) == found


def test_an_entry_with_no_reading_is_judged_by_its_first_output(trial_of):
    trial = trial_of(NO_CYCLE_CHECK, "depth-first", is_strict=True, order="start first")
    trial.entry = trial.entry._replace(reading=None)
    assert slips(trial, DEAR_SHORT_CUT) == []


@pytest.mark.parametrize(
    ("text", "algorithm", "case", "found"),
    [
        (WITH_A_CLOSED_SET, "a-star", MUST_REOPEN, []),
        (WITH_A_CLOSED_SET, "uniform-cost", MUST_REOPEN, [Slip.NOT_BEST]),
        (TESTS_TOO_EARLY, "a-star", DEAR_SHORT_CUT, [Slip.NOT_BEST]),
    ],
)
def test_a_dear_path_passes_only_for_want_of_reopening(trial_of, text, algorithm, case, found):
    assert slips(trial_of(text, algorithm, is_strict=False), case) == found


def test_a_search_by_another_method_is_let_off_nothing(trial_of):
    trial = trial_of(MISSES_THE_START, "breadth-first", is_strict=False)
    assert slips(trial, AT_THE_GOAL) == [Slip.NO_ANSWER]


@pytest.mark.parametrize(("step", "ignores_costs"), [("G + Cost", False), ("G + 1", True)])
def test_a_search_that_counts_moves_in_the_place_of_costs(trial_of, step, ignores_costs):
    trial = trial_of(WITH_A_CLOSED_SET.replace("G + Cost", step), "a-star", is_strict=False)
    assert trial.ignores_costs == ignores_costs
