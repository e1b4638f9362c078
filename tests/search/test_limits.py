import tracemalloc
from itertools import count, islice
from math import nan

import numpy
import pytest

from pyswip_bridge import (
    ALGORITHMS,
    InputError,
    LimitReached,
    Problem,
    Program,
    load_problem,
    solutions,
    solve,
)
from pyswip_bridge.readers.graph import graph_problem

ENGINES = pytest.mark.parametrize("engine", ["python", "prolog"])


def line(goal):
    return Problem(0, lambda n: [(n + 1, 1)], lambda n: n == goal, lambda n: goal - n)


@pytest.mark.parametrize("algorithm", sorted(ALGORITHMS.keys() - {"iterative-deepening"}))
def test_a_path_ten_thousand_deep(algorithm):
    depth = 10_000 if ALGORITHMS[algorithm].max_depth else None
    assert solve(line(10_000), algorithm, max_depth=depth).path == list(range(10_001))


@ENGINES
def test_expanded_counts_calls_of_successors(engine):
    calls = []
    problem = Problem(0, lambda n: calls.append(n) or [(n + 1, 2)], lambda n: n == 5)
    result = solve(problem, engine=engine)
    assert (result.expanded, result.cost, calls) == (5, 10, [0, 1, 2, 3, 4])


@ENGINES
def test_limits_are_not_no_solution(engine):
    result = solve(line(-1), "breadth-first", engine, max_expansions=50)
    assert (result.status, result.expanded) == ("limit", 50)
    assert "--max-expansions" in result.reason
    puzzle = load_problem("puzzle")
    for seconds in (0.1, 1, 10):  # on a busy machine, the first may pass before the search begins
        result = solve(puzzle, "depth-limited", engine, max_depth=17, timeout=seconds)
        if result.expanded:
            break
    assert (result.status, "--timeout" in result.reason, result.expanded > 0) == (
        "limit",
        True,
        True,
    )
    with pytest.raises(LimitReached):
        next(solutions(line(-1), "depth-first", engine, max_expansions=10))


@pytest.mark.parametrize("most", [0, 1, 150, 4999])
def test_the_limit_on_expansions_is_exact_in_a_long_search_too(most):
    assert solve(line(-1), "a-star", max_expansions=most).expanded == most


@ENGINES
def test_solutions_are_lazy_even_with_endless_successors(engine):
    problem = Problem(0, lambda _: ((n, 1) for n in count(1)), lambda n: n % 50 == 49)
    found = islice(solutions(problem, "depth-limited", engine, max_depth=1), 3)
    assert [answer.path for answer in found] == [[0, 49], [0, 99], [0, 149]]


@ENGINES
@pytest.mark.parametrize("rule", ["s(_, _) :- repeat, fail.", "s(A, B) :- s(A, C), s(C, B)."])
def test_an_endless_prolog_rule_is_a_limit(write, engine, rule):
    path = write("loop.pl", f"{rule} goal(2).")
    assert solve(load_problem(path, start=1), engine=engine, timeout=0.3).status == "limit"


@ENGINES
@pytest.mark.parametrize(
    ("moves", "h", "message"),
    [
        ([(1, -1)], 0, "negative"),
        ([(1, "far")], 0, "far"),
        ([1], 0, "pair"),
        ([([1], 1)], 0, "hashable"),
        ([(1, 1)], None, "number"),
    ],
)
def test_bad_python_rules(engine, moves, h, message):
    with pytest.raises(InputError, match=message):
        solve(Problem(0, lambda _: moves, lambda _: False, lambda _: h), engine=engine)


@pytest.mark.parametrize("algorithm", ["a-star", "breadth-first", "ida-star"])
@pytest.mark.parametrize("costs", [(1, 1), (1, 2)], ids=["one cost", "several"])
@pytest.mark.parametrize(
    ("move", "message"),
    [((3, -1), "negative"), ((3, nan), "nan"), ((3, None), "None"), (([3], 1), "hashable")],
)
def test_a_bad_move_after_sound_ones(algorithm, costs, move, message):
    moves = {0: [(1, costs[0])], 1: [(2, costs[1])], 2: [move]}
    with pytest.raises(InputError, match=message):
        solve(Problem(0, moves.get, lambda _: False), algorithm)


def test_a_graph_is_checked_again_only_if_its_costs_are_not_plain():
    def solved(cost):
        return solve(graph_problem("g", [("a", "b", cost), ("b", "c", cost)], "a", ["c"], {}))

    assert solved(100).cost == solved(numpy.int8(100)).cost == 200
    with pytest.raises(InputError, match="negative"):
        solved(-1)


@ENGINES
def test_a_users_exception_comes_back_as_itself(engine):
    with pytest.raises(ZeroDivisionError):
        solve(Problem(0, lambda n: [(1 / n, 1)], lambda _: False), engine=engine)


def test_the_python_engine_needs_no_prolog(child):
    code = """
        import sys
        from pyswip_bridge import load_problem, solve, trace
        print(solve(load_problem("puzzle")).cost, end=" ")
        print(len(trace(load_problem("tree"))) > 0, "pyswip" in sys.modules)
    """
    assert child(code, env={"PATH": "", "SWI_HOME_DIR": "nowhere"}) == "18 True False"


@pytest.mark.parametrize("algorithm", ["ida-star", "rbfs"])
def test_linear_memory(algorithm):
    problem = load_problem("puzzle", start="527/804/361")
    solve(load_problem("puzzle"), algorithm)  # so that importing is not counted
    tracemalloc.start()
    result = solve(problem, algorithm)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (result.expanded > 5000, peak < 200_000) == (True, True)
    book = Program.textbook("puzzle", stack_limit=4 * 2**20)
    found = book.once(ALGORITHMS[algorithm].goal, Start=problem.to_term(problem.start))
    assert found["Cost"] == 30
