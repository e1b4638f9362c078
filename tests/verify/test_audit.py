import pytest

from pyswip_bridge import InputError, Problem, audit_heuristic, load_problem


def test_manhattan_is_admissible():
    audit = audit_heuristic(load_problem("puzzle"), timeout=None)
    assert (audit.states, audit.admissible, audit.consistent) == (181_440, True, True)


def test_sequence_overestimates(cli):
    done = cli("audit", "puzzle", "--heuristic", "sequence", "--json", "--timeout", "300")
    assert (done.status, done.json["admissible"], done.json["overestimates"]) == (1, False, 181_436)
    assert (done.json["overestimate"]["h"], done.json["overestimate"]["distance"]) == (10, 1)


def test_an_unfinished_audit_claims_only_what_it_proved(cli):
    done = cli("audit", "puzzle", "--max-expansions", "500")
    assert (done.status, "admissible" in done.out.lower()) == (3, False)
    options = ["--start", "134/802/765", "--heuristic", "sequence", "--max-expansions", "500"]
    done = cli("audit", "puzzle", *options)
    assert (done.status, "Not admissible" in done.out, "at least" in done.out) == (3, True, True)


def test_rounding_is_no_overestimate():
    h = {1: 0.1 + 0.2, 2: 0}  # the start has none
    problem = Problem(0, lambda n: [(n + 1, 0.3)] * (n < 2), lambda n: n == 2, h.__getitem__)
    assert audit_heuristic(problem).admissible


def test_no_goal_is_no_verdict():
    with pytest.raises(InputError, match="no goal"):
        audit_heuristic(Problem(0, lambda _: [], lambda _: False))
