import random
from dataclasses import replace
from math import inf

import pytest

from pyswip_bridge import InputError, Problem, audit_heuristic, load_problem
from pyswip_bridge.heuristics.explored import Explored
from pyswip_bridge.search.limits import Budget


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


def random_graph(seed):
    chance = random.Random(seed)
    moves = [
        [((node + 1) % 500, 3), (chance.randrange(500), chance.choice([1, 2.5, 7]))]
        for node in range(500)
    ]
    return moves, [chance.randrange(6) for _ in moves]


def in_prolog(write, moves, h):
    """Its states are lists, and some have no estimate."""
    arcs = [f"s([{a}], [{b}], {cost})." for a, each in enumerate(moves) for b, cost in each]
    estimates = [f"h([{node}], {value})." for node, value in enumerate(h) if value]
    return load_problem(write("g.pl", "\n".join([*arcs, *estimates, "start([0]). goal([7])."])))


def facts(audit):
    return {name: value for name, value in vars(audit).items() if name != "problem"}


@pytest.mark.parametrize("most", [None, 500, 250])
def test_a_walk_in_prolog_finds_what_one_in_python_does(write, most):
    problem = in_prolog(write, *random_graph(1))
    others = [
        {},
        {"heuristic": None},
        {"heuristic": lambda state: state[0] % 9},
        {"start": problem.from_term([40])},
    ]
    for changes in others:
        quick = replace(problem, **changes)
        slow = replace(quick, successors=lambda state: problem.successors(state))
        audits = [audit_heuristic(each, max_expansions=most) for each in (quick, slow)]
        assert facts(audits[0]) == facts(audits[1])
        assert (audits[0].states, audits[0].complete) == (most or 500, most != 250)


def test_a_replaced_goal_is_heeded(write):
    problem = load_problem(write("p.pl", "s(a,b). s(b,c). start(a). goal(c). h(a,2)."))
    assert audit_heuristic(problem).admissible
    assert not audit_heuristic(replace(problem, is_goal="b".__eq__)).admissible


def test_the_states_of_a_walk_outlast_the_next(write):
    problem = load_problem(write("p.pl", "s(a,1). s(a,1.0). s(1,[c]). start(a). goal([c])."))
    first = Explored(problem, Budget(None, None))
    second = Explored(replace(problem, start=1), Budget(None, None))
    assert (first.graph.states[-1], list(second.graph.states)) == (["c"], [1, ["c"]])
    assert [*map(problem.text, first.graph.states)] == ["a", "1", "1.0", "[c]"]
    assert first.distances == [2, 1, inf, 0]


@pytest.mark.parametrize(
    ("clauses", "message"),
    [
        ("h(_, H) :- H is nan.", "not a number"),
        ("h(b, far).", "far, not a number"),
        ("s(b, c, -1).", "negative"),
    ],
)
def test_a_walk_in_prolog_checks_its_values(write, clauses, message):
    with pytest.raises(InputError, match=message):
        audit_heuristic(load_problem(write("p.pl", f"start(a). goal(b). s(a, b, 1). {clauses}")))


def test_a_walk_in_prolog_keeps_to_its_time(write):
    problem = load_problem(write("p.pl", "start(0). goal(3). s(N, M) :- M is N + 1."))
    audit = audit_heuristic(problem, max_expansions=None, timeout=0.2)
    assert (audit.complete, audit.admissible, "time limit" in audit.reason) == (False, None, True)
