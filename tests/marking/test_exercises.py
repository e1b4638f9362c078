"""The teacher's own exercises: models, heuristics, functions, and the file that joins them."""

import csv
import io
import re
from pathlib import Path

import pytest

from pyswip_bridge import ALGORITHMS

WORK = Path(__file__).with_name("coursework")
EXAMPLES = Path(__file__).parents[2] / "examples"
CROSSING = (WORK / "crossing.pl").read_text()
IN_PYTHON = """
start = (3, 3, "l")
def is_goal(state): return state == (0, 0, "r")
def successors(state):
    m, c, side = state
    way = -1 if side == "l" else 1
    for a, b in [(0, 1), (0, 2), (1, 0), (1, 1), (2, 0)]:
        x, y = m + way * a, c + way * b
        if 0 <= x <= 3 and 0 <= y <= 3 and x in (0, 3, y):
            yield (x, y, "r" if side == "l" else "l"), 1
"""


@pytest.fixture
def check(cli, write):
    def run(exercise, text, *options):
        work = write("work.py" if "def " in text else "work.pl", text)
        (row,) = cli("check", exercise, work, "--json", *options).json["results"]
        return row

    return run


@pytest.mark.parametrize(
    ("text", "verdict", "said"),
    [
        (CROSSING.replace("s(", "bank("), "pass", "moves agree on 15 states"),
        (IN_PYTHON, "pass", "moves agree on 15 states"),
        (
            IN_PYTHON
            + "from pyswip_bridge import Problem\nproblem = Problem(start, successors, is_goal)",
            "pass",
            "agree",
        ),
        (CROSSING.replace(",l)", ",west)"), "pass", "only the best cost"),
        (
            IN_PYTHON.replace('"l"', "0").replace(" and x in (0, 3, y)", ""),
            "fail",
            "only the best cost",
        ),
        (IN_PYTHON.replace(", (2, 0)]", "]"), "fail", "is missing"),
        (CROSSING.replace("goal(s(0,0,r))", "goal(s(0,_,r))"), "fail", "goal test differs"),
        ((WORK / "crossing_wrong.pl").read_text(), "fail", "9 moves, against 11"),
        ((WORK / "crossing_wrong.pl").read_text(), "fail", "forbids the move to s(2,1,r)"),
        (CROSSING + "go(A, B) :- move(A, B), B \\= s(1,1,l).", "review", "--successor"),
        (CROSSING.replace("safe(M1,C1)", "shell(ls), safe(M1,C1)"), "error", "not allowed"),
        (IN_PYTHON.replace("way = -1", "way = 1 // 0"), "error", "line 6"),
    ],
    ids=range(12),
)
def test_a_model(check, text, verdict, said):
    row = check(WORK / "crossing.pl", text)
    assert (row["verdict"], said in f"{row['message']} {row['hint']}") == (verdict, True), row


def test_states_that_only_look_alike_are_judged_by_cost(check, write):
    rules = """start(j(0,0)). goal(j({2})).
        s(j(A,B), j({0})) :- {1} < 2, C is {1} + 1. s(j(_,_), j({3}))."""
    reference = write("reference.pl", rules.format("C,B", "A", "2,0", "0,1"))
    row = check(reference, rules.format("A,C", "B", "0,2", "1,0"))
    assert (row["verdict"], "only the best cost" in row["message"]) == ("pass", True)


def test_a_reference_with_no_start_takes_the_commands(check, write):
    rules = "goal(c). s(a, b). s(b, c)."
    assert check(write("reference.pl", rules), rules, "--start", "a")["verdict"] == "pass"


def test_a_start_for_the_students_is_not_forced_on_the_reference(check, write):
    reference = write("reference.pl", "start(a). goal(c). s(a, b). s(b, c).")
    assert check(reference, "goal(z). s(x, y). s(y, z).", "--start", "x")["verdict"] == "pass"


def test_a_python_reference(check, write):
    assert check(write("reference.py", IN_PYTHON), CROSSING)["verdict"] == "pass"


def test_heuristics_are_judged_and_ranked(cli, write):
    texts = {
        "exact.py": "def h(s): return abs(s[0] - 4) + abs(s[1] - 4)",
        "half.pl": "heuristic([X, _], H) :- H is abs(X - 4).",
        "jumpy.py": "def h(s): return 6 * (s == (1, 1))",
        "over.py": "def h(s): return 2 * abs(s[0] - 4)",
        "crash.pl": "h([X, _], H) :- H is 1 / X.",
        "zero.py": "def h(s): return 0",
    }
    grid = write(
        "grid.py",
        """
        start, is_goal = (0, 0), (4, 4).__eq__
        def successors(s):
            near = [(s[0] + x, s[1] + y) for x, y in [(0, 1), (1, 0), (0, -1), (-1, 0)]]
            return [(n, 1) for n in near if 0 <= min(n) and max(n) <= 4]
        """,
    )
    paths = [write(name, text) for name, text in texts.items()]
    rows = cli("check", "heuristic", *paths, "--problem", grid, "--json").json["results"]
    assert [(row["verdict"], row["rank"]) for row in rows] == [
        *[("pass", 1), ("pass", 2), ("pass", 3)],
        *[("fail", None), ("error", None), ("fail", None)],
    ]
    assert "not consistent" in rows[2]["message"]
    assert [rows[3][key] for key in ("case", "expected", "got")] == ["(3, 4)", "h ≤ 1", "h = 2"]


def test_a_heuristic_of_the_puzzle_may_use_its_goal(check):
    row = check("heuristic", (WORK / "my_heuristic.pl").read_text("utf-8"), "--problem", "puzzle")
    assert (row["verdict"], row["message"]) == ("pass", "admissible and consistent")


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("last_of([X], X). last_of([_|T], X) :- last_of(T, X).", "pass"),
        ("def last_of(items): return items[-1] if items else None", "pass"),
        ("last_of(L, X) :- member(X, L).", "fail"),
        ("def last_of(items): return items[-1]", "error"),
        ("last_of(L, X) :- last_of(L, X).", "limit"),
    ],
)
def test_a_function(check, write, text, verdict):
    write("reference.pl", "last_of(L, X) :- last(L, X).")
    exercise = """version = 1
        [[part]]
        kind = "function"
        reference = "reference.pl"
        cases = ["last_of([a,[b,1]], X)", "last_of([], X)"]"""
    row = check(write("last.toml", exercise), text)
    assert row["verdict"] == verdict
    if verdict == "fail":
        assert (row["expected"], row["got"]) == ("X = [b,1]", "X = a; X = [b,1]")


def test_points_go_into_the_table_and_the_csv(cli, write):
    search = (WORK / "goal_argument.pl").read_text("utf-8").replace("после", "move")
    work = write("work.pl", (EXAMPLES / "jugs.pl").read_text("utf-8") + search)
    done = cli("check", EXAMPLES / "jugs.toml", work)
    assert (done.status, "7/10" in done.out, "breadth-first: pass, 3, wide/3" in done.out) == (
        1,
        True,
        True,
    )
    table = cli("check", EXAMPLES / "jugs.toml", work, "--csv").out.removeprefix("\ufeff")
    (row,) = csv.DictReader(io.StringIO(table))
    assert [row[key] for key in ("points", "model: points", "depth-first: points")] == [
        "7",
        "4",
        "0",
    ]


@pytest.mark.parametrize("language", ["prolog", "python"])
@pytest.mark.parametrize("exercise", [*ALGORITHMS, "11.4", "heuristic", "model.pl"])
def test_a_starter_in_russian_has_no_english_sentence(cli, exercise, language):
    done = cli("check", exercise, "--task", language, "--lang", "ru")
    comments = " ".join(re.findall("[%#] (.*)", done.out))
    assert (done.status, bool(comments), re.findall("[a-z]+ [a-z]+", comments)) == (0, True, [])


def test_version_1_opens_whole(cli):
    stored = Path(__file__).with_name("version_1.toml")
    starter = cli("check", stored, "--task").out
    for part in (
        "Лабораторная",
        "после(State, Next) :-",
        "вширину(",
        "find(",
        "h(State, H)",
        "отобр(",
        "boat(X1, X2)",
    ):
        assert part in starter
    (row,) = cli("check", stored, WORK / "crossing.pl", "--json").json["results"]
    assert (row["points"], row["max_points"], len(row["parts"])) == (3.5, 8.5, 6)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[part]]\nkind = 'picture'", "version = 1"),
        ("version = 2", "newer"),
        ("version = 1", "part is missing"),
        ("version = 1\n[[part]]\nkind = 'essay'", "part 1: the kind of a part"),
        ("version = 1\n[[part]]\nkind = 'picture'\n[[part]]", "part 2: the key kind is missing"),
        ("version = 1\n[[part]]\nkind = 'picture'\npoint = 1", "did you mean points"),
        ("version = 1\n[[part]]\nkind = 'picture'\npoints = 'two'", "points cannot be 'two'"),
        ("version = 1\n[[part]]\nkind = 'model'", "reference is missing"),
        ("version = 1\n[[part]]\nkind = 'model'\nreference = 'no.pl'", "cannot read"),
        ("version = 1\n[[part]]\nkind = 'search'\nalgorithm = 'no'", "no algorithm"),
        ("version = 1\n[[part]]\nkind = 'search'\nalgorithm = '11.4'", "no algorithm"),
        (
            "version = 1\n[[part]]\nkind = 'search'\nalgorithm = 'rbfs'\npython = 'f'",
            "f is no call",
        ),
        ("version = 1\n[[part]]\nkind = 'function'\ncases = 'f(X)'", "square brackets"),
        ("version = 1\n[[part]]\nkind = 'picture'\npoints = inf", "points cannot be inf"),
        ("version = 1\n[part]\nkind = 'picture'", "double brackets"),
        ("version = 1\n[[part]", "line 2"),
    ],
)
def test_a_faulty_exercise_file(cli, write, text, message):
    done = cli("check", write("lab.toml", text), WORK / "crossing.pl")
    assert (done.status, message in done.err) == (2, True), done.err
