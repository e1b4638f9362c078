"""The method of a search, told from its order on a graph."""

import pytest

from pyswip_bridge.student.in_place import goes_round, is_shortest, path_among
from pyswip_bridge.student.own_order import methods_in_place, methods_of_runs
from pyswip_bridge.student.submission import Ending, OwnRun

ARCS = {"s": "ab", "a": "sc", "b": "sd", "c": "ag", "d": "be", "e": "dg"}
MOVES = {state: [(child, 1) for child in children] for state, children in ARCS.items()}
ESTIMATES = {"s": 3, "a": 2, "b": 1.5, "c": 1, "d": 1.4, "e": 1, "g": 0}


def run_of(order, answer="sacg", estimates=None, end=Ending.DONE):
    moves = {state: MOVES[state] for state in order}
    return OwnRun(("go",), end, "", [*order], moves, estimates or {}, [*answer], has_succeeded=True)


@pytest.mark.parametrize(
    ("order", "estimates", "methods"),
    [
        ("sabcd", None, ["breadth-first"]),
        ("sac", None, ["depth-first"]),
        ("ssabsac", None, ["iterative-deepening"]),
        ("sbacd", ESTIMATES, ["breadth-first", "a-star"]),
        ("sbde", ESTIMATES, ["depth-first", "greedy"]),
        ("sc", None, []),
    ],
)
def test_the_methods_that_an_order_fits(order, estimates, methods):
    assert methods_in_place(run_of(order, estimates=estimates)) == methods


def test_an_a_star_with_a_closed_set_may_expand_a_stale_entry_at_its_old_cost():
    arcs = {"s": {"a": 3, "b": 1}, "a": {"c": 1}, "b": {"a": 1, "d": 1}, "d": {"g": 9}, "c": {}}
    moves = {state: [*onward.items()] for state, onward in arcs.items()}
    estimates = {"s": 0, "a": 0, "b": 2.5, "c": 1, "d": 2.5, "g": 0}
    run = OwnRun(("go",), Ending.DONE, "", [*"sabadc"], moves, estimates, [*"sbdg"], True)
    assert "a-star" in methods_in_place(run)


def test_asking_once_for_each_action_is_no_deepening():
    assert methods_in_place(run_of("ssaabb")) == ["breadth-first"]
    assert methods_in_place(run_of("ssab")) == ["iterative-deepening"]


def test_a_second_run_tells_what_the_first_did_not():
    run = run_of("sbacd", estimates=ESTIMATES)
    others = ESTIMATES | {"b": 4}
    assert methods_of_runs([run, run_of("sabdc", estimates=others)]) == ["breadth-first"]


def test_a_path_is_read_either_way_round_and_visits_are_not():
    order = [*"sabcd"]
    assert path_among([[*"sabcdg"], [*"gca"]], order, MOVES) == [*"sacg"]
    assert path_among([[*"sabcdg"], [*"sa"]], order, MOVES) is None


def test_a_longer_path_is_not_shortest():
    assert is_shortest(run_of("sabcde"), by_cost=False)
    assert not is_shortest(run_of("sabcde", "sbdeg"), by_cost=False)


def test_only_a_search_that_was_stopped_goes_round():
    assert goes_round(run_of("sa" * 60, end=Ending.EXPANSIONS))
    assert not goes_round(run_of("sa" * 60))
    assert not goes_round(run_of("sab" * 60, end=Ending.EXPANSIONS))
