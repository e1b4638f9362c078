"""compare must be able to fail."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from pyswip_bridge import ALGORITHMS, Problem, PrologError, Term, compare, load_problem, parse_term
from pyswip_bridge.search.algorithms import Algorithm
from pyswip_bridge.search.states import same_state
from pyswip_bridge.tracing.prolog_probes import clauses as clauses_of

TRAPS = """
s(a, b, 1). s(a, c, 1). s(a, d, 2). s(b, a, 1). s(b, b, 1). s(b, e, 1). s(c, e, 1).
s(c, x, 1). s(d, f, 2). s(e, f, 1). s(e, g, 3). s(f, g, 1). goal(f). goal(g).
"""


def mutant(name, suffix, text, folder):
    """The algorithm with one of its two listings changed."""
    path = folder / f"mutant{abs(hash(text))}{suffix}"
    path.write_text(text.replace(":- ensure_loaded(common).", COMMON), encoding="utf-8")
    changed = {"prolog_file" if suffix == ".pl" else "python_file": path}
    return type("Mutant", (Algorithm,), changed)(**vars(ALGORITHMS[name]))


COMMON = f":- ensure_loaded('{ALGORITHMS['rbfs'].prolog_file.with_name('common.pl')}')."


def is_caught(algorithm, write):
    problems = [load_problem("routes"), load_problem(write("traps.pl", TRAPS), start="a")]
    limits = {"max_expansions": 2000, "max_depth": 3 if algorithm.max_depth else None}
    try:
        verdicts = [compare(each, algorithm, answers="all", **limits).verdict for each in problems]
        assert "differ" in verdicts or "inconclusive" not in verdicts
        return "differ" in verdicts
    except PrologError:  # the mutant broke down, and compare said so
        return True


def clause_mutants():
    for name, predicates in [
        ("depth-first", ["вглубину"]),
        ("depth-first-path", ["вглубину1"]),
        ("depth-limited", ["вглубину2"]),
        ("depth-limited-acyclic", ["без_циклов"]),
        ("best-first", ["expo", "prolong"]),
    ]:
        text = ALGORITHMS[name].prolog_file.read_text("utf-8")
        for predicate in predicates:
            clauses = [
                text[slice(*found.span())] for found in clauses_of(text) if found[1] == predicate
            ]
            for number, clause in enumerate(clauses, 1):
                yield pytest.param(name, text.replace(clause, ""), id=f"drop {predicate} {number}")
                if number < len(clauses):
                    later = clauses[number]
                    swapped = text.replace(later, "\0").replace(clause, later).replace("\0", clause)
                    yield pytest.param(name, swapped, id=f"swap {predicate} {number}")


HARMLESS = {
    # These neighbours have heads that exclude each other, so their order cannot matter.
    *["swap expo 3", "swap expo 4", "swap prolong 1", "swap prolong 2"],
    # A tree with no subtrees has F = inf, so rule 6 puts it aside for good.
    "drop expo 5",
}


@pytest.mark.parametrize(("name", "text"), list(clause_mutants()))
def test_a_dropped_or_swapped_clause(name, text, write, tmp_path, request):
    is_harmless = request.node.callspec.id in HARMLESS
    assert is_caught(mutant(name, ".pl", text, tmp_path), write) != is_harmless


@pytest.mark.parametrize(
    ("name", "suffix", "right", "wrong"),
    [
        ("depth-limited", ".pl", "МаксГлуб > 0", "МаксГлуб >= 0"),
        ("depth-limited", ".py", "left > 0", "left >= 0"),
        ("depth-first", ".py", "child not in path", "child not in [node, *path]"),
        ("best-first", ".pl", "F =< OF", "F >= OF"),
        ("best-first", ".pl", "OF < Limit", "OF > Limit"),
        ("best-first", ".py", "insort_left(tree", "insort_right(tree"),
        ("ida-star", ".pl", "F =:= Предел", "F =< Предел"),
        ("rbfs", ".pl", "FF > FF1", "FF >= FF1"),
        ("a-star", ".py", "age -= 1", "age += 1"),
        ("breadth-first", ".py", "popleft", "pop"),
        ("iterative-deepening", ".pl", "Глуб < МаксГлуб", "Глуб =< МаксГлуб"),
    ],
)
def test_a_flipped_comparison(name, suffix, right, wrong, write, tmp_path):
    algorithm = ALGORITHMS[name]
    text = (algorithm.prolog_file if suffix == ".pl" else algorithm.python_file).read_text("utf-8")
    assert right in text
    assert not is_caught(mutant(name, suffix, text, tmp_path), write)
    assert is_caught(mutant(name, suffix, text.replace(right, wrong), tmp_path), write)


def test_each_engine_runs_its_own_rules_and_the_parting_step_is_shown():
    routes = load_problem("routes")
    assert compare(routes)
    broken = replace(routes, heuristic=lambda node: 0 if node == "d" else routes.heuristic(node))
    comparison = compare(broken)
    assert comparison.verdict == "differ"
    assert comparison.difference.splitlines() == [
        "expansions: 7 in Prolog, 8 in Python",
        "the runs part at step 23:",
        "  Prolog: generate d (expo 2), g = 9, h = 3, f = 12",
        "  Python: generate d (expo 2), g = 9, h = 0, f = 9",
    ]


def test_a_limit_is_inconclusive():
    assert compare(load_problem("puzzle"), max_expansions=10).verdict == "inconclusive"


SETS = """
start = frozenset()
def successors(state):
    return [(state | {item}, 1) for item in "ab" if item not in state]
def is_goal(state):
    return len(state) == 1
"""
LISTS = "start([]). goal([_]). s([], [a]). s([], [b]). s([a], [a,b]). "


@pytest.mark.parametrize(
    ("clauses", "difference"),
    [
        ("s([b], [b,a]).", None),
        ("s([b], [b,a]). s([b,a], [c]).", "at [b,a], the moves differ:"),
        ("s([b], [b,b]).", "at [b], the moves differ:"),
    ],
)
def test_each_list_that_matches_a_set_is_checked(write, clauses, difference):
    comparison = compare(
        load_problem(write("p.pl", LISTS + clauses), write("p.py", SETS)), answers=2
    )
    assert (comparison.difference and comparison.difference.splitlines()[0]) == difference


def test_a_pattern_finds_its_partners_in_a_set():
    state = frozenset({("a", "b"), ("b", "c")})
    assert same_state(parse_term("[on(_,_), on(a,_)]"), state)
    assert same_state(parse_term("[on(X,c), on(a,X)]"), state)
    assert not same_state(parse_term("[on(X,c), on(X,b)]"), state)


@pytest.mark.parametrize(
    "numbers", [[0.1, 0.2, 0.3, Fraction(1, 10), Fraction(1, 3), 1], [2**53 + 1, 2.0**53, 1, 1.0]]
)
@pytest.mark.parametrize("in_prolog", [False, True])
def test_mixed_number_types_are_no_difference(write, numbers, in_prolog):
    chance, notes = random.Random(1), []
    for _ in range(12):
        moves = [
            [(to, chance.choice(numbers)) for to in chance.sample(range(6), 3)] for _ in range(6)
        ]
        problem = Problem(0, moves.__getitem__, lambda node: node == 5)
        if in_prolog:
            facts = (f"{Term('s', node, *move)}.\n" for node in range(6) for move in moves[node])
            problem = load_problem(write("p.pl", "".join(facts) + "start(0). goal(5)."))
        for algorithm in ("ida-star", "rbfs"):
            comparison = compare(problem, algorithm, answers="all")
            assert comparison.verdict == "agree"
            notes += comparison.python.problem.notes
    assert any("floats" in note for note in notes)


def test_fractions_in_one_statement_and_floats_in_the_other(write):
    prolog = "start(a). goal(d). s(a,b,1r10). s(a,c,3r10). s(b,c,1r5). s(c,d,1)."
    python = """
        start, is_goal = "a", "d".__eq__
        successors = dict(a=[("b", 0.1), ("c", 0.3)], b=[("c", 0.2)], c=[("d", 1)], d=[]).get
    """
    pair = load_problem(write("p.pl", prolog), write("p.py", python))
    assert compare(pair, "ida-star").verdict == "agree"
    pair = load_problem(write("p.pl", prolog.replace("1r5", "1r4")), write("p.py", python))
    assert compare(pair, "ida-star").verdict == "differ"


@pytest.mark.parametrize("extra", ["s([a], [c]).", "s([], [a]).", "s([], [])."])
def test_compare_and_check_agree_on_moves_that_do_not_count(cli, write, extra):
    files = write("p.pl", f"{LISTS} s([b], [b,a]). {extra}"), write("p.py", SETS)
    assert compare(load_problem(*files), "breadth-first").verdict == "agree"
    assert cli("check", *files).status == 0
