"""The teacher's own exercises: functions, and the file that joins them."""

import csv
import io
import re
from pathlib import Path

import pytest

from pyswip_bridge import ALGORITHMS

WORK = Path(__file__).with_name("coursework")
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def check(cli, write):
    def run(exercise, text, *options):
        work = write("work.py" if "def " in text else "work.pl", text)
        (row,) = cli("check", exercise, work, "--json", *options).json["results"]
        return row

    return run


@pytest.mark.parametrize(
    ("reference", "answer", "verdict"),
    [
        ("ends([A, B], A-B).", "tuple(items)", "pass"),
        ("ends([A, B], A-B).", "'-'.join(items)", "review"),
        ("ends([A, B], A-B). ends([A, B], A+B).", "tuple(items)", "review"),
    ],
)
def test_python_is_not_failed_for_want_of_terms(check, write, reference, answer, verdict):
    write("reference.pl", reference)
    exercise = """version = 1
        [[part]]
        kind = "function"
        reference = "reference.pl"
        cases = ["ends([a, b], X)"]"""
    row = check(write("ends.toml", exercise), f"def ends(items): return {answer}")
    assert row["verdict"] == verdict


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
        "% после(State, Next)\nпосле(_, _) :-",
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
        ("version = 3", "newer"),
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


def test_an_empty_file_is_called_so(check):
    row = check(EXAMPLES / "jugs.toml", "\n")
    assert {part["message"] for part in row["parts"]} == {"the file is empty; was it saved?"}
