"""Each listing stands alone, and nothing outside it hangs on how it is worded."""

import ast
import pickle
import re
import runpy
import shutil
import sys
from dataclasses import replace

import pytest

from pyswip_bridge import (
    ALGORITHMS,
    Problem,
    audit_heuristic,
    compare,
    load_problem,
    solve,
    trace,
)
from pyswip_bridge.files import PACKAGE, PROLOG
from pyswip_bridge.native.problems import routes
from pyswip_bridge.search.algorithms import Algorithm

EACH = pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=ALGORITHMS)
ENGINES = pytest.mark.parametrize("engine", ["python", "prolog"])


def edited(algorithm, folder, edit, **more):
    """The algorithm with both of its listings edited."""
    shutil.copy(PROLOG / "common.pl", folder)
    files = {}
    for name in ("prolog_file", "python_file"):
        original = getattr(algorithm, name)
        files[name] = folder / original.name
        files[name].write_text(edit(original.read_text("utf-8")), "utf-8")
    return type("Edited", (Algorithm,), files | more)(**vars(algorithm))


@pytest.mark.parametrize("path", sorted((PACKAGE / "native").rglob("*.py")), ids=lambda p: p.name)
def test_only_the_standard_library_is_imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        assert not isinstance(node, ast.Import)
        if isinstance(node, ast.ImportFrom):
            assert node.module.partition(".")[0] in sys.stdlib_module_names


@EACH
def test_a_copy_passes_check(algorithm, cli, tmp_path):
    for path in (algorithm.python_file, algorithm.prolog_file, PROLOG / "common.pl"):
        shutil.copy(path, tmp_path)
    done = cli("check", algorithm.name, tmp_path, "--timeout", "60")
    assert (done.status, done.out.splitlines()[-1]) == (0, "2 pass")


@EACH
def test_a_listing_has_the_tasks_signature_and_runs_as_plain_python(algorithm, cli):
    starter = cli("check", algorithm.name, "--task", "python").out
    name, parameters = re.search(r"def (\w+)\((.*)\)", starter).groups()
    moves = {node: [(b, c) for a, b, c in routes.ARCS if a == node] for node in "sabcdefgt"}
    given = {
        "start": "s",
        "path": ["s"],
        "successors": moves.get if algorithm.takes_costs else lambda node: dict(moves[node]),
        "is_goal": "t".__eq__,
        "heuristic": routes.H.get,
        "max_depth": 10,
    }
    function = runpy.run_path(str(algorithm.python_file))[name]
    assert function.__code__.co_argcount == len(parameters.split(", "))
    paths = function(**{parameter: given[parameter] for parameter in parameters.split(", ")})
    found = solve(load_problem("routes"), algorithm.name, answers="all").answers
    assert [*map(algorithm.start_first, paths)] == [answer.path for answer in found]


@EACH
@ENGINES
def test_comments_do_not_matter_to_a_trace(algorithm, engine, tmp_path):
    def reword(text):
        return re.sub(r"(?m)([%#]) .*", r"\1 цель(Верш), ! yield path. (", text)

    problem = load_problem("routes")
    steps = trace(problem, edited(algorithm, tmp_path, reword), engine).steps
    assert steps == trace(problem, algorithm, engine).steps


def test_a_cost_does_not_hang_on_a_name_in_the_listing(tmp_path):
    renamed = edited(ALGORITHMS["best-first"], tmp_path, lambda t: re.sub(r"\bl\(", "лист(", t))
    assert solve(load_problem("routes"), renamed, "prolog").cost == 11


def test_compare_needs_no_probes(tmp_path):
    new = edited(ALGORITHMS["best-first"], tmp_path, str, stem="new", function="best_first")
    assert compare(replace(load_problem("routes"), heuristic=None), new).verdict == "differ"


@EACH
@ENGINES
@pytest.mark.parametrize("name", ["p.pl", "p.py", "p.csv"])
def test_of_parallel_arcs_the_cheapest_counts(algorithm, engine, name, write):
    text = {
        "p.pl": "s(1, 2, 9). s(1, 2, 2). s(2, 3, 1).",
        "p.py": "def successors(n):\n    yield from {1: [(2, 9), (2, 2)], 2: [(3, 1)]}[n]",
        "p.csv": "1,2,9\n1,2,2\n2,3,1",
    }[name]
    problem = load_problem(write(name, text), start="1", goal="3")
    assert solve(problem, algorithm, engine).answers == [([1, 2, 3], 3)]


@pytest.mark.parametrize(("algorithm", "depth"), [("depth-first", None), ("depth-limited", 200)])
def test_a_path_past_the_limit_is_a_limit(monkeypatch, algorithm, depth):
    monkeypatch.setattr("pyswip_bridge.search.deep.MAX_PATH", 100)
    line = Problem(0, lambda n: [(n + 1, 1)], lambda n: n == 100)
    assert solve(line, algorithm, max_depth=depth).cost == 100
    result = solve(replace(line, start=-1), algorithm, max_depth=depth)
    assert (result.status, "100 moves on one path" in result.reason) == ("limit", True)


@pytest.mark.parametrize("run", [solve, compare, audit_heuristic, trace])
@pytest.mark.parametrize("source", ["routes", "blocks", "examples/jugs.pl", "examples/maze.py"])
def test_results_pickle(run, source):
    name = PROLOG.parent / source if "/" in source else source
    found = run(load_problem(name))
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, copy.to_json()) == (found, found.to_json())
