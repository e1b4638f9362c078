"""Exam variants, against searches that are written here from the sheets' own rules."""

from dataclasses import replace

import pytest

from pyswip_bridge import ALGORITHMS, Problem, PrologError, solve
from pyswip_bridge.quiz import variants
from pyswip_bridge.quiz.key_table import key_table


def variants_of(cli, algorithm, count=6, seed=1):
    return cli("quiz", algorithm, "--variants", count, "--seed", seed, "--json").json["variants"]


def moves(variant, node):
    return sorted((to, cost) for source, to, cost in variant["arcs"] if source == node)


def by_hand(variant, value):
    """Always takes the least value, which must be the only one, and notes OPEN each time."""
    waiting, expanded, lists = {"S": (0, ["S"])}, [], []
    while True:
        ranked = sorted((value(g, variant["estimates"][n]), n) for n, (g, _) in waiting.items())
        assert len(ranked) == 1 or ranked[0][0] < ranked[1][0]
        lists.append({f"{node}({worth})" for worth, node in ranked})
        node = ranked[0][1]
        g, path = waiting.pop(node)
        if node == "T":
            return {"expanded": expanded, "path": path, "cost": g}, lists
        expanded.append(node)
        for child, cost in moves(variant, node):
            h = variant["estimates"][child]
            is_better = child not in waiting or value(g + cost, h) < value(waiting[child][0], h)
            if child not in expanded and is_better:
                waiting[child] = g + cost, [*path, child]


VALUES = {"a-star": lambda g, h: g + h, "greedy": lambda g, h: h, "uniform-cost": lambda g, h: g}


@pytest.mark.parametrize("algorithm", VALUES)
def test_the_key_is_what_a_student_finds_and_no_choice_is_a_tie(algorithm):
    for variant in variants.quiz(algorithm, 12, 7).variants:
        given = variant.to_json()
        key, lists = by_hand(given, VALUES[algorithm])
        assert key == {name: given[name] for name in key}
        left = {entry for entry in lists[-1] if not entry.startswith("T")}
        printed = [set(row[2].replace(",", "").split()) for row in key_table(variant)[2:]]
        assert printed == [*lists[1:], left]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_variants_are_alike_in_size_and_unlike_in_answer(cli, algorithm):
    made = variants_of(cli, algorithm, 4)
    assert len({(len(each["estimates"]), len(each["expanded"])) for each in made}) == 1
    assert len({str([each["expanded"], each["path"]]) for each in made}) == 4
    for each in made:
        h = each["estimates"]
        assert all(h[source] <= cost + h[to] for source, to, cost in each["arcs"])


def expansions(variant, algorithm):
    asked = []

    def successors(node):
        asked.append(node)
        return moves(variant, node)

    result = solve(Problem("S", successors, "T".__eq__, variant["estimates"].get), algorithm)
    return asked[: result.expanded]


def test_a_variant_tells_its_algorithm_from_the_others(cli):
    names = ["depth-first", "breadth-first", "iterative-deepening", "ida-star", "rbfs", *VALUES]
    for algorithm in names:
        for variant in variants_of(cli, algorithm, 2):
            fitting = [name for name in names if expansions(variant, name) == variant["expanded"]]
            assert fitting == [algorithm]


def test_a_seed_gives_the_same_variants_however_many(cli):
    assert variants_of(cli, "rbfs", 3)[:2] == variants_of(cli, "rbfs", 2)
    assert variants_of(cli, "rbfs", 1, seed=2) != variants_of(cli, "rbfs", 1)
    first, second = (cli("quiz", "breadth-first", "--json").json for _ in range(2))
    assert first["seed"] != second["seed"]
    assert first["variants"] == variants_of(cli, "breadth-first", 1, first["seed"])


def test_a_key_that_the_engines_dispute_is_not_given(monkeypatch):
    real = variants.trace

    def with_prolog_astray(problem, algorithm, engine, **limits):
        astray = replace(problem, heuristic=None) if engine == "prolog" else problem
        return real(astray, algorithm, engine, **limits)

    monkeypatch.setattr(variants, "trace", with_prolog_astray)
    with pytest.raises(PrologError, match="differ"):
        variants.quiz("a-star", 1, 1)


@pytest.mark.parametrize("count", [0, 501])
def test_too_few_or_too_many(cli, count):
    done = cli("quiz", "a-star", "--variants", count)
    assert (done.status, done.err) == (2, "error: the number of variants is from 1 to 500\n")
