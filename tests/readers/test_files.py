"""Users' own problems, through the command line."""

from dataclasses import dataclass
from pathlib import Path

import networkx as nx
import pytest

from pyswip_bridge import ALGORITHMS, InputError, Problem, compare, load_problem, solve

SAMPLES = Path(__file__).parent / "samples"
EXAMPLES = Path(__file__).parents[2] / "examples"
ENGINES = pytest.mark.parametrize("engine", ["python", "prolog"])
STEPS = "is_goal = [].count\nsuccessors = lambda n: [(n + 1, 1)]\n"
LAMPS = "label_in_middle.pl --start lamps(off,off) --goal lamps(on,on)"


def sample(command):
    name, *options = command.split()
    return SAMPLES / name, *options


@ENGINES
@pytest.mark.parametrize(
    ("command", "path", "cost"),
    [
        ("town_cp1251.pl --start дом", "дом парк школа", 5),
        ("own_names.pl --start 1 --goal 23", "1 2 4 5 10 11 22 23", 7),
        (
            LAMPS + " --successor move(State,_,Next)",
            "lamps(off,off) lamps(on,off) lamps(off,on) lamps(on,on)",
            3,
        ),
        ("loose_heuristic.pl --start port", "port hill lake", 27000.5),
        ("turbo.pro --start yard --goal shed", "yard shed", 1),
        ("strings.pl --start start", 'start "a" done', 2),
        ("roads.csv --start Тверь --goal Москва", "'Тверь' 'Клин' 'Москва'", 170.5),
        ("roads.csv --start Москва --goal Клин --undirected", "'Москва' 'Клин'", 90),
    ],
)
def test_samples_that_solve(cli, engine, command, path, cost):
    done = cli("solve", *sample(command), "--engine", engine, "--json")
    assert (done.status, done.json["answers"]) == (0, [{"path": path.split(), "cost": cost}])


@ENGINES
@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        (LAMPS, 2, ["third argument", "--successor 'move(State,_,Next)'", "middle.pl:2"]),
        ("no_moves.pl --start 1", 1, ["has no successors"]),
        ("town_cp1251.pl --start домм", 2, ["домм", "did you mean дом?"]),
        ("town_cp1251.pl --start f(X)", 2, ["unbound"]),
        ("town_cp1251.pl --start дом(", 2, ["--start", "Syntax error"]),
        ("town_cp1251.pl --start дом --encoding utf-8", 2, ["--encoding"]),
        ("town_cp1251.pl", 2, ["--start"]),
        ("town_cp1251.pl --start дом --goal школ", 2, ["did you mean школа?"]),
        ("own_names.pl --start 1", 2, ["no goal", "--goal"]),
        ("roads.csv --start тверь --goal Клин", 2, ["did you mean Тверь?"]),
        ("roads.csv --start Тверь", 2, ["--goal"]),
        ("absent.pl", 2, ["absent.pl"]),
    ],
)
def test_samples_that_do_not(cli, engine, command, status, words):
    done = cli("solve", *sample(command), "--engine", engine)
    assert done.status == status
    assert [word for word in words if word not in done.out + done.err] == []


@ENGINES
@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("p.pl", "s(1, 2). edge(1, 2). goal(2).", "s/2, edge/2"),
        ("p.pl", "walk(1, 2). goal(2).", "--successor 'walk(State,Next)'"),
        ("p.pl", "goal(2).\ns(1, 2, -1).", "p.pl:2: the move from 1 to 2 has a negative"),
        ("p.pl", "s(1, f(_)). goal(2).", "unbound variable"),
        ("p.pl", "s(1, 2). goal(2). h(X, H) :- H = X + 1.", "not a number"),
        ("p.pl", "s(1, X) :- nowhere(X). goal(2).", "nowhere/1"),
        ("p.py", "start = 1\n1 / 0", "p.py:2: ZeroDivisionError"),
        ("p.py", "start = (", "p.py:1: SyntaxError"),
        ("p.py", "raise SystemExit(0)", "p.py:1: SystemExit"),
        ("p.pl", "s(1, 2). goal(2).\nh(_, H) :- H is 1 / 0.", "p.pl:2: the estimate for 2 raised"),
        ("p.py", "is_goal = [].count\ndef successors(n): pass", "p.py:2: successors must return"),
        ("p.py", STEPS + "def h(n, goal): pass", "must take one state"),
        ("p.py", STEPS + "def h(n): return float('nan')", "p.py:3: the estimate for 2 is not"),
        ("p.py", "start = 1", "successors, is_goal"),
        ("p.py", "is_goal = [].count\ndef successors(n):\n    return {}[n]", "p.py:3: KeyError"),
    ],
)
def test_faults_are_named(cli, write, engine, name, text, words):
    done = cli("solve", write(name, text), "--start", "1", "--engine", engine)
    assert (done.status, words in done.err) == (2, True), done.err


def test_what_was_taken_is_said_and_can_be_overridden(cli, write):
    path = write(
        "p.pl",
        """
        start([0]). goal([9]). h(_, 0). guess(_, 1). done([3]).
        :- writeln(loading).
        s([N], [M], 2) :- N < 9, M is N + 1.
        jump([N], [M]) :- N < 9, M is N + 3.
        """,
    )
    said = " ".join(cli("solve", path).out.split())
    assert "successor s(State,Next,Cost), goal goal(State), heuristic h(State,H)" in said
    for options, cost in [
        ("--successor jump --heuristic guess/2", 3),
        ("--successor jump(A,B) --goal done", 1),
        ("--goal [_] --heuristic none", 0),
        ("--goal done(State)", 6),
    ]:
        assert cli("solve", path, *options.split(), "--json").json["answers"][0]["cost"] == cost
    assert solve(load_problem(path, goal=[2])).path == [[0], [1], [2]]


@ENGINES
def test_answers_hold_the_users_own_objects(engine):
    @dataclass(frozen=True)
    class Bag:
        items: frozenset

    bags = [Bag(frozenset(range(size))) for size in range(3)]
    problem = Problem(bags[0], lambda bag: [(bags[len(bag.items) + 1], 1)], bags[2].__eq__)
    assert list(map(id, solve(problem, engine=engine).path)) == list(map(id, bags))


def test_a_python_state_on_the_command_line(cli, write):
    path = write(
        "p.py",
        """
        from dataclasses import dataclass
        from pyswip_bridge import Problem
        @dataclass(frozen=True)
        class At:
            x: int
        problem = Problem(At(0), lambda at: [(At(at.x + 1), 1)], lambda at: at.x == 9)
        """,
    )
    done = cli("solve", path, "--start", "At(2)", "--goal", "At(x=3)", "--json")
    assert done.json["answers"] == [{"path": ["At(x=2)", "At(x=3)"], "cost": 1}]
    assert cli("solve", path, "--start", "open('x', 'w')").status == 2


def test_networkx_graphs():
    grid = nx.grid_2d_graph(3, 3)
    grid.edges[(0, 0), (0, 1)]["weight"] = 5
    assert solve(load_problem(grid, start=(0, 1), goal=(0, 0))).cost == 3
    roads = nx.DiGraph([(1, 2, {"km": 10}), (2, 1, {"km": 1})])
    for weight in ("km", lambda a, b, data: data["km"]):
        assert (
            solve(load_problem(roads, start=1, goal=[2], weight=weight, undirected=True)).cost == 1
        )
    with pytest.raises(InputError, match="costs -1"):
        load_problem(roads, start=1, goal=2, weight=lambda a, b, data: -1)


SOURCES = {
    "Prolog": lambda: load_problem(EXAMPLES / "river.pl"),
    "Python": lambda: load_problem(EXAMPLES / "maze.py"),
    "both": lambda: load_problem(EXAMPLES / "jugs.pl", EXAMPLES / "jugs.py"),
    "networkx": lambda: load_problem(nx.petersen_graph(), start=0, goal=7),
    "CSV": lambda: load_problem(
        EXAMPLES / "village.csv",
        start="harbour",
        goal="castle",
        heuristic=EXAMPLES / "village_estimates.csv",
        undirected=True,
    ),
}


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_engines_agree_on_every_source(source, algorithm):
    depth = {"Python": 23}.get(source, 7) if algorithm == "depth-limited-acyclic" else None
    if (source, algorithm) == (
        "Python",
        "depth-limited",
    ):  # with no cycle check it needs a near goal
        problem = load_problem(EXAMPLES / "maze.py", goal="(2, 3)")
    else:
        problem = SOURCES[source]()
    comparison = compare(problem, algorithm, answers=2, max_depth=depth)
    assert (comparison.verdict, comparison.python.status) == ("agree", "solved")


@pytest.mark.parametrize(
    ("right", "wrong", "difference"),
    [
        ("(big, 3), ", "", "at jugs(0,0), the moves differ:\n  only in Prolog: jugs(0,3) (cost 1)"),
        ("(option, 1)", "(option, 1 + (state == (4, 1)))", "at jugs(4,1), the moves differ"),
        ("== 2", "== 1", "only Python sees a goal"),
        ("(4, small), (big, 3)", "(big, 3), (4, small)", "another order"),
        ("start = (0, 0)", "start = (4, 0)", "the starts differ"),
    ],
)
def test_two_statements_that_differ(cli, write, right, wrong, difference):
    python = write("jugs.py", (EXAMPLES / "jugs.py").read_text().replace(right, wrong))
    done = cli("compare", EXAMPLES / "jugs.pl", python)
    assert (done.status, difference in done.out) == (1, True), done.out


def test_an_option_may_stand_between_the_two_files(cli):
    done = cli("compare", EXAMPLES / "jugs.pl", "--json", EXAMPLES / "jugs.py")
    assert done.json["python"]["answers"][0]["path"][0] == "[0,0]"


def test_start_and_goal_apply_to_both_statements(cli):
    files = EXAMPLES / "jugs.py", EXAMPLES / "jugs.pl"
    done = cli("compare", *files, "--start", "jugs(4,0)", "--goal", "jugs(_,1)", "--json")
    assert (done.json["verdict"], done.json["python"]["answers"][0]["path"][-1]) == (
        "agree",
        "[0,1]",
    )


COURSEWORK = """
:- module(lab, [run/0]).
road('Нью-Йорк', b, 1). road(b, c, 1). road('Нью-Йорк', c, 10).
by(A, Km, B) :- road(A, B, Km).
stop(c). h(b, 1). h(d, inf).
length([], zero).
run :- missing(_).
:- run.
"""


@ENGINES
@pytest.mark.parametrize(
    ("options", "cost"),
    [
        (["--goal", "stop(X)"], 2),
        (["--goal", "State == b"], 1),
        (["--goal", "c = State"], 2),
        (["--goal", "member(State, [c])", "--successor", "by(From, Cost, To)"], 2),
        (["--goal", "c", "--successor", "road(State, Next, _)"], 1),
        (["--goal", "c", "--successor", "road(State, Next, Km)"], None),
    ],
)
def test_coursework_as_it_comes(cli, write, engine, options, cost):
    path = write("lab.pl", COURSEWORK)
    done = cli("solve", path, "--start", "Нью-Йорк", *options, "--engine", engine, "--json")
    assert "lab.pl:8:1: Unknown procedure: lab:missing/1" in done.err
    assert done.json["answers"][0]["cost"] == cost if cost else "name it Cost" in done.err


PATHS = """
e(a, b). e(b, c). e(c, d). e(a, c).
path(G, G, _, [G]).
path(X, G, Seen, [X|P]) :- e(X, Y), \\+ member(Y, Seen), path(Y, G, [Y|Seen], P).
"""


@pytest.mark.parametrize(
    ("calls", "path"),
    [
        (":- path(a, d, [a], _).", "acd"),
        ("?- path(b, d, [b], _).", "bcd"),
        (":- initialization(path(a, c, [a], _)).", "ac"),
        (":- path(a, d, [a], _). main :- path(b, c, [b], _).", "bc"),
    ],
)
def test_a_directive_gives_the_start_if_no_clause_does(cli, write, calls, path):
    done = cli("solve", write("p.pl", PATHS + calls), "--algorithm", "breadth-first", "--json")
    assert done.json["answers"][0]["path"] == [*path]


def test_two_statements_compare_estimates_and_shared_variables(cli, write):
    prolog = write("jugs.pl", (EXAMPLES / "jugs.pl").read_text() + "h(_, 1).")
    python = write("jugs.py", (EXAMPLES / "jugs.py").read_text() + "def h(_): return 2")
    assert "h is 1 in Prolog, 2 in Python" in cli("compare", prolog, python).out
    options = "--start", "jugs(4,0)", "--goal", "jugs(X,X)", "--heuristic", "none"
    assert cli("compare", prolog, python, *options).status == 0
    assert cli("audit", prolog, python).status == 2


def test_a_limit_while_loading_is_json_too(cli, write):
    done = cli("solve", write("p.pl", ":- repeat, fail."), "--timeout", "0.1", "--json")
    assert (done.status, done.json["status"]) == (3, "limit")
