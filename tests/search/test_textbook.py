"""The known values of the book's programs, on both engines and in plain swipl."""

from collections import Counter

import pytest
from plain_swipl import plain_swipl

from pyswip_bridge import ALGORITHMS, Program, Term, compare, load_problem, solutions, solve
from pyswip_bridge.files import PROLOG
from pyswip_bridge.native.problems import puzzle
from pyswip_bridge.native.show_blocks import picture
from pyswip_bridge.readers.book.boards import from_places, to_places

ENGINES = pytest.mark.parametrize("engine", ["python", "prolog"])
TREE = "ab ac bd be cf cg dh ei ej fk"
DEPTH_FIRST = [
    (TREE, "jf", None, "abej acf"),
    (TREE, "jf", 1, ""),
    (TREE, "jf", 2, "acf"),
    (TREE, "jf", 3, "abej acf"),
    ("aa ab", "b", None, "aab ab"),
    ("ab ba bc", "c", None, "abc"),
    ("ab ba bc", "c", 4, "ababc abc"),
    ("ab ab bc", "bc", None, "ab abc ab abc"),
]


def facts(arcs, goals):
    return "".join(
        [f"после({a}, {b}).\n" for a, b in arcs.split()] + [f"цель({goal}).\n" for goal in goals]
    )


def swipl(goal, *files):
    done = plain_swipl("-g", goal, "-t", "halt", *(PROLOG / file for file in files), locale="C")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(("arcs", "goals", "depth", "paths"), DEPTH_FIRST)
def test_the_printed_queries(textbook, arcs, goals, depth, paths):
    textbook.consult_text(facts(arcs, goals))
    for goal in [f"вглубину2(a, R, {depth})"] if depth else ["решить(a, R)", "вглубину1([a], R)"]:
        found = ["".join(answer["R"]) for answer in textbook.all(goal)]
        assert found == [path if depth else path[::-1] for path in paths.split()]


@ENGINES
@pytest.mark.parametrize(("arcs", "goals", "depth", "paths"), DEPTH_FIRST)
def test_depth_first(write, engine, arcs, goals, depth, paths):
    problem = load_problem(write("graph.pl", facts(arcs, goals)), start="a")
    for algorithm in ["вглубину2"] if depth else ["вглубину", "вглубину1"]:
        found = solutions(problem, algorithm, engine, max_depth=depth)
        assert ["".join(answer.path) for answer in found] == paths.split()


@ENGINES
def test_routes(engine):
    result = solve(load_problem("routes"), engine=engine, answers="all")
    assert result.answers == [(list("sefgt"), 11), (list("sabcdt"), 12)]
    assert solve(load_problem("routes"), engine=engine).expanded == 7


@ENGINES
def test_ties(write, engine):
    text = "s(r, a, 1). s(r, b, 1). s(r, c, 2). s(a, d, 1). goal(c). goal(d)."
    found = solutions(load_problem(write("ties.pl", text), start="r"), engine=engine)
    assert ["".join(answer.path) for answer in found] == ["rad", "rc"]


def test_expo_gives_one_zero_and_minus_one():
    book = Program.textbook("routes")
    assert book.once("expo([], l(s,0/0), inf, _, Yes, R)") == {"Yes": 1, "R": list("tgfes")}
    assert book.once("expo([], l(s,0/0), 8, t(s,F/_,_), Yes, _)") == {"F": 9, "Yes": 0}
    assert book.all("expo([], l(x,0/0), inf, _, Yes, _)") == [{"Yes": -1}]
    assert book.once("optf([l(a,7/2), l(e,9/2)], OF)") == {"OF": 7}
    for head, clauses in [("expo(_,_,_,_,_,_)", 6), ("prolong(_,_,_,_,_,_,_)", 3)]:
        assert len(book.all(f"clause({head}, _)")) == clauses


@ENGINES
def test_blocks_and_queens(engine):
    blocks = load_problem("blocks")
    assert solve(blocks, "breadth-first", engine).cost == 4
    assert solve(blocks, "depth-limited", engine, max_depth=3).status == "no-solution"
    assert len(solve(load_problem("queens"), "depth-first", engine, answers="all").answers) == 92


@ENGINES
@pytest.mark.parametrize(
    ("start", "manhattan", "sequence"),
    [
        ("134/802/765", (4, 4), (4, 4)),
        ("283/164/705", (5, 5), (5, 5)),
        ("216/408/753", (18, 93), (18, 37)),
        ("841/023/765", (9, 14), (17, 31)),
        ("527/804/361", (30, 7876), (34, 142)),
    ],
)
def test_puzzle(engine, start, manhattan, sequence):
    for heuristic, expected in [("manhattan", manhattan), ("sequence", sequence)]:
        result = solve(load_problem("puzzle", start=start, heuristic=heuristic), engine=engine)
        assert (result.cost, result.expanded) == expected
        assert result.guarantee == ("cheapest" if heuristic == "manhattan" else None)


@pytest.mark.parametrize(
    ("start", "moves"),
    [
        ("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", 45),
        ("0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15", 42),
        ("13 8 14 3 9 1 0 7 15 5 4 10 12 2 6 11", 41),
    ],
)
def test_korf_instances(start, moves):
    assert solve(load_problem("puzzle", start=start), "ida-star", timeout=None).cost == moves


def test_the_engines_agree_on_a_fifteen_puzzle():
    start = "1 2 6 3/4 9 5 7/8 13 10 11/12 14 0 15"
    assert compare(load_problem("puzzle", start=start), "ida-star").verdict == "agree"


def test_go_matches_python_on_every_board(textbook):
    depth, boards = {puzzle.GOAL: 0}, [puzzle.GOAL]
    for board in boards:
        for child, _ in puzzle.go(board):
            if child not in depth:
                depth[child] = depth[board] + 1
                boards.append(child)
    assert list(Counter(depth.values()).values()) == [
        *(1, 4, 8, 8, 16, 32, 60, 72, 136, 200, 376, 512, 964, 1296, 2368, 3084, 5482, 6736),
        *(11132, 12208, 18612, 18444, 24968, 19632, 22289, 13600, 11842, 4340, 2398, 472, 148),
    ]
    # Boards cross as their tiles, which is much quicker than as nine terms each.
    textbook.consult_text("""
        cells([c(1,3), c(2,3), c(3,3), c(1,2), c(2,2), c(3,2), c(1,1), c(2,1), c(3,1)]).
        sorted_by(Keys, Values, Sorted) :-
            pairs_keys_values(Pairs, Keys, Values),
            keysort(Pairs, Order), pairs_values(Order, Sorted).
        place_key(c(X,Y), Key) :- Key is X - 3*Y.
        move(Tiles, Next) :-
            cells(Cells), sorted_by(Tiles, Cells, Board), go(Board, Board1, 1),
            maplist(place_key, Board1, Keys), sorted_by(Keys, [0,1,2,3,4,5,6,7,8], Next).
    """)
    for first in range(0, len(boards), 10_000):
        batch = boards[first : first + 10_000]
        found = textbook.all("member(_B, Boards), findall(_N, move(_B, _N), Moves)", Boards=batch)
        expected = [[list(child) for child, _ in puzzle.go(board)] for board in batch]
        assert [answer["Moves"] for answer in found] == expected


def test_the_manuals_notation():
    book = Program.textbook("puzzle")
    assert book.once("dist(A, B, D)", A=Term("c", 1, 1), B=Term("c", 3, 2)) == {"D": 3}
    assert book.once("цель(Goal)") == {"Goal": to_places(puzzle.GOAL)}
    assert [from_places(answer["S"]) for answer in book.all("старт(S)")] == puzzle.STARTS


def test_the_picture(textbook, capsys):
    stacks = [["a"], ["e", "d"], ["c", "b"]]
    textbook.once("отобр(S)", S=stacks)
    assert capsys.readouterr().out.splitlines() == picture(stacks)
    assert picture(stacks) == ["    e  c ", " a  d  b ", "========="]


@pytest.mark.parametrize("file", sorted(PROLOG.rglob("*.pl")), ids=lambda file: file.name)
def test_each_file_loads_in_plain_swipl(file):
    assert swipl("true", file) == ""


@pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=ALGORITHMS)
def test_each_listing_runs_in_plain_swipl(algorithm, write):
    path = "Reversed" if "Reversed" in algorithm.goal else "Path"
    goal = algorithm.goal.replace("MaxDepth", "9").replace("Cost", "_")
    main = write("main.pl", f":- encoding(utf8).\nmain :- старт(Start), {goal}, print({path}).")
    printed = swipl("main", algorithm.prolog_file, "problems/routes.pl", main)
    assert printed in ("[t,g,f,e,s]", "[t,d,c,b,a,s]", "[s,a,b,c,d,t]")


def test_the_blocks_experiment():
    rows = [line.split() for line in swipl("experiment", "experiments/blocks.pl").splitlines()]
    assert [row[2:4] for row in rows[2:6]] == [["3", "none"]] * 2 + [["4", "4"]] * 2
