"""Heuristics: the puzzle's own, those from files, their table and their dominance."""

import random
from math import inf
from xml.etree import ElementTree

import pytest

from pyswip_bridge import (
    InputError,
    Problem,
    Program,
    audit_heuristics,
    compare,
    compare_heuristics,
    load_problem,
    solve,
)
from pyswip_bridge.files import PROLOG
from pyswip_bridge.heuristics.table import branching_factor

IN_PROLOG = r"h([_|T],H) :- цель([_|G]), aggregate_all(count,(nth1(I,T,A),nth1(I,G,B),A\==B),H)."
IN_PYTHON = """
    def heuristic(board):
        return sum(0 != tile != wanted for tile, wanted in zip(board, (1, 2, 3, 8, 0, 4, 7, 6, 5)))
"""
LINE = "start(0). goal(6). move(A, B) :- A < 6, B is A + 1. move(A, B) :- A > -6, B is A - 1.\n"


def test_the_puzzles_heuristics_over_every_board():
    sums = {"misplaced": 1_290_240, "manhattan": 2_661_120, "linear-conflict": 2_864_160}
    found = audit_heuristics("puzzle", list(sums), timeout=None)
    for name, audit in found.audits.items():
        assert (audit.states, audit.admissible) == (181_440, True)
        assert round(audit.mean_h * audit.states) == sums[name]
    assert [pair.dominant for pair in found.pairs] == ["manhattan", *["linear-conflict"] * 2]


@pytest.mark.parametrize(("name", "at_the_start"), [("misplaced", 7), ("linear-conflict", 16)])
def test_both_languages_estimate_alike(name, at_the_start):
    book, chance = Program.textbook("puzzle"), random.Random(1)
    assert (
        load_problem("puzzle", heuristic=name).heuristic((2, 1, 6, 4, 0, 8, 7, 5, 3))
        == at_the_start
    )
    for size in [9, 16] * 150:
        board, goal = (tuple(chance.sample(range(size), size)) for _ in range(2))
        problem = load_problem("puzzle", start=list(board), goal=list(goal), heuristic=name)
        given = {"Goal": problem.to_term(goal), "Board": problem.to_term(board)}
        answers = book.all(f"{name.replace('-', '_')}(Goal, Board, H)", **given)
        assert answers == [{"H": problem.heuristic(board)}]


@pytest.mark.parametrize(("name", "text"), [("h.pl", IN_PROLOG), ("h.py", IN_PYTHON)])
def test_a_file_on_the_puzzle_in_both_engines(write, name, text):
    found = compare(load_problem("puzzle", heuristic=write(name, text, "utf-8-sig")))
    assert (found.verdict, found.prolog.cost, found.prolog.guarantee) == ("agree", 18, None)
    assert found.prolog.expanded == solve(load_problem("puzzle", heuristic="misplaced")).expanded


@pytest.mark.parametrize(
    ("name", "text"),
    [("h.pl", "h(A, H) :- goal(G), H is G - A."), ("h.py", "def h(a): return 6 - a")],
)
def test_a_file_takes_the_place_of_a_problems_own_heuristics(cli, write, name, text):
    problem = write("line.pl", LINE + "h(_, 0). heuristic(_, 0).")
    done = cli("compare", problem, "--heuristic", write(name, text), "--json")
    assert (done.json["verdict"], done.json["prolog"]["expanded"], done.err) == ("agree", 6, "")


def test_encoding_names_that_of_a_heuristic_or_a_program(cli, write):
    heuristic = write("h.py", "def h(node): return len('é') - 1", "cp850")
    search = write("s.pl", "% é\n" + (PROLOG / "a_star.pl").read_text("utf-8"), "utf-32")
    assert cli("solve", "routes", "--heuristic", heuristic, "--encoding", "cp850").status == 0
    assert "cost 11" in cli("solve", "routes", "--program", search, "--encoding", "utf-32").out


def test_a_prolog_file_on_a_graph(cli, write):
    graph = write("g.csv", "s,a,1\ns,b,2\na,t,9\nb,t,1\n")
    options = ["--start", "s", "--goal", "t", "--heuristic", write("h.pl", "h(a, inf). h(b, 1).")]
    assert cli("compare", graph, *options, "--json").json["prolog"]["expanded"] == 2


@pytest.mark.parametrize("engine", ["python", "prolog"])
@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("h.pl", "other(_, 1).", "does not define h(State, H)"),
        ("h.py", "h = 3", "does not define h(state)"),
        ("h.pl", "h(board(_), 1).", "no answer at the start or near it"),
        ("h.pl", "goal([1,2,3,8,0,4,7,6,5]). h(_, 1).", "not this problem's goal"),
        ("h.pl", "h(_, H) :- H = 1 + 1.", "not a number"),
        ("h.py", "def h(board): return None", "not a number"),
        ("h.py", "def h(board): return board[0][0]", "h.py:1: TypeError"),
        ("h.py", "def h(board, goal): return 0", "takes one state, such as (2, "),
    ],
)
@pytest.mark.filterwarnings("ignore::pyswip_bridge.PrologWarning")
def test_a_file_that_does_not_fit_is_refused(cli, write, name, text, cause, engine):
    done = cli("solve", "puzzle", "--heuristic", write(name, text), "--engine", engine)
    assert done.status == 2
    assert cause in done.err


@pytest.mark.parametrize("engine", ["python", "prolog"])
def test_an_infinite_estimate_does_not_prove_that_there_is_no_path(engine):
    problem = load_problem("routes", heuristic=lambda node: inf if node in "df" else 0)
    result = solve(problem, "a-star", engine)
    assert result.status == "no-solution"
    assert result.reason.startswith("the heuristic rules out f with an infinite estimate")


def test_no_solution_is_said_without_a_second_walk():
    asked = []

    def successors(number):
        asked.append(number)
        return [((number + 1) % 5, 1)]

    result = solve(Problem(0, successors, lambda _: False, lambda _: 1), "a-star")
    assert (result.reason, asked) == ("no goal can be reached from the start", [0, 1, 2, 3, 4])


def test_the_branching_factor():
    assert branching_factor(2 + 4 + 8, 3) == pytest.approx(2)
    assert branching_factor(5000, 5000) == pytest.approx(1)


def test_a_table_for_one_start(cli):
    rows = cli("solve", "puzzle", "--heuristic", "misplaced, sequence", "--json").json["results"]
    assert [(row["heuristic"], row["admissible"], row["expanded"]) for row in rows] == [
        ("misplaced", True, 1651),
        ("sequence", False, 37),
    ]


def test_seeded_starts_have_their_length_and_follow_the_seed(write):
    path = write("ring.py", "start = 0\nis_goal = lambda n: n % 10 == 0\n"
                 "successors = lambda n: [((n + step) % 200, 1) for step in (1, -1)]")  # fmt: skip

    def table(seed):
        heuristics = ["none", lambda n: min(n % 10, -n % 10), lambda n: n % 10]
        return compare_heuristics(path, heuristics, starts=4, lengths=[2, 5], seed=seed)

    rows = table(1).rows
    assert [row.admissible for row in rows] == [True, True, False] * 2
    assert [(row.length, row.cost, row.expanded) for row in rows[1::3]] == [(2, 2, 2), (5, 5, 5)]
    starts = [[row.to_json()["starts"] for row in table(seed).rows] for seed in (1, 1, 2)]
    assert starts[0] == starts[1] != starts[2]
    assert "<svg" in table(1)._repr_html_()


def test_heuristics_named_in_a_file_with_classes_of_its_own(write):
    text = """
        from enum import Enum
        Place = Enum("Place", "A B C")
        start, is_goal = Place.A, lambda place: place is Place.C
        successors = lambda place: [(Place(place.value + 1), 1)] if place.value < 3 else []
        near = {Place.A: 2, Place.B: 0, Place.C: 0}.__getitem__
        far = {Place.A: 1, Place.B: 1, Place.C: 0}.__getitem__
    """
    (pair,) = audit_heuristics(write("p.py", text), ["near", "far"]).pairs
    assert (pair.dominant, [lead.states for lead in pair.leads]) == (None, [1, 1])


def test_audit_says_which_dominates(cli, write):
    same = write("same.py", "from pyswip_bridge.native.problems.routes import H\nh = H.get")
    done = cli("audit", "routes", "--heuristic", "none,h")
    assert done.status == 0
    assert "h dominates none: it is never lower" in done.out
    same.write_text(same.read_text().replace("H.get", "lambda node: H.get(node, 0)"))
    found = cli("audit", "routes", "--heuristic", f"h,{same}", "--json").json
    assert found["dominance"][0]["higher_on"] == {"h": 0, str(same): 0}


def test_the_plot_keeps_a_name_as_text(cli, write, tmp_path):
    odd = write("a&b.py", "def h(node): return 0")
    assert (
        cli("solve", "routes", "--heuristic", f"h,{odd}", "--plot", tmp_path / "p.svg").status == 0
    )
    assert str(odd) in ElementTree.parse(tmp_path / "p.svg").getroot().itertext()


def test_a_call_with_commas_is_one_heuristic(cli, write):
    problem = write("line.pl", LINE + "left(H, A) :- H is 6 - A.")
    assert cli("solve", problem, "--heuristic", "left(H,State)", "--json").json["expanded"] == 6


def test_a_table_with_no_solution(cli):
    done = cli("solve", "puzzle", "--start", "213/804/765", "--heuristic", "misplaced,sequence")
    assert done.status == 1
    assert "parity" in done.out


def test_an_algorithm_without_a_heuristic_is_refused():
    with pytest.raises(InputError, match="uses no heuristic"):
        compare_heuristics("puzzle", ["misplaced"], "breadth-first")


@pytest.mark.parametrize(
    ("algorithm", "path", "cost"), [("greedy", "sabcdt", 12), ("uniform-cost", "sefgt", 11)]
)
def test_the_routes_beside_a_star(algorithm, path, cost):
    found = compare(load_problem("routes"), algorithm)
    assert (found.verdict, found.prolog.path, found.prolog.cost) == ("agree", list(path), cost)
