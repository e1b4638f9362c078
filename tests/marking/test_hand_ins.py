"""A student's files are their own, and every file is in a row or on the list."""

import csv
import io
import json
import os
import sys
import warnings
import zipfile
from pathlib import Path

import pytest

from pyswip_bridge.marking import archives
from pyswip_bridge.student.files import with_what_it_loads
from pyswip_bridge.student.submission import Text

WORK = Path(__file__).with_name("coursework")
JUGS = Path(__file__).parents[2] / "examples" / "jugs.pl"
RIGHT = (WORK / "class/comment/first.pl").read_text("utf-8")
RIGHT_PY = (WORK / "class/stdlib/queue.py").read_text("utf-8")


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items() if isinstance(files, dict) else files:
            with warnings.catch_warnings(action="ignore"):  # about a repeated name
                archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def check(cli, tmp_path):
    def run(files, exercise="11.1"):
        (tmp_path / "class.zip").write_bytes(zipped(files))
        return cli("check", exercise, tmp_path / "class.zip", "--json").json

    return run


def verdicts(report):
    return {Path(row["file"]).name: row["verdict"] for row in report["results"]}


def passed_over(report):
    return {Path(each["file"]).name: each["reason"] for each in report["passed_over"]}


@pytest.mark.parametrize(
    ("name", "text", "loaded"),
    [
        ("a.pl", ":- use_module(library(lists), [member/2]). % [b]", []),
        ("a.pl", "/*\n:- [b].\n*/ p(':- [b].'). :- write([b]), X is 0'[.", []),
        ("a.pl", ":- [b, 'lib/c.pl', library(d)], ensure_loaded(lib/e).", ["b", "c", "e"]),
        ("a.pl", 'p. ?- initialization(\n consult("C:\\\\lab\\\\ходы.pl")).', ["ходы"]),
        ("a.pl", "go(X) :- consult(b), member(X, [c]).", ["b"]),
        ("a.pl", ":- use_module(b, [c/1]). :- load_files([d], [if(true)]).", ["b", "d"]),
        ("a.py", '"""\nimport b\n"""\nimport c as d  # e\nfrom f import g', ["c", "f", "f.g"]),
        ("a.py", "def f():\n    import b.c", ["b", "b.c"]),
    ],
)
def test_what_a_file_loads(name, text, loaded):
    asked = []
    with_what_it_loads(Text(name, text), asked.append)
    assert asked == loaded


@pytest.mark.parametrize(
    ("folder", "passing", "others"),
    [
        ("numbered", {"3.pl"}, {"2.pl"}),
        ("comment", {"first.pl"}, {"second.pl"}),
        ("stdlib", {"queue.py", "stack.py"}, set()),
    ],
)
def test_a_word_on_a_loading_line_is_no_classmates_file(cli, folder, passing, others):
    found = verdicts(cli("check", "11.1", WORK / "class" / folder, "--json").json)
    assert set(found) == passing | others
    assert {name for name, verdict in found.items() if verdict == "pass"} == passing


@pytest.mark.parametrize("path", ["two_files", "two_files/main.py"])
def test_the_search_may_be_in_an_imported_file(cli, path):
    report = cli("check", "breadth-first", WORK / "class" / path, "--json").json
    assert list(verdicts(report).values()) == ["pass"]


def test_nobody_passes_by_loading_a_classmate(check):
    report = check({"a.pl": RIGHT, "b.pl": ":- consult(a).", "c.pl": RIGHT})
    assert verdicts(report) == {"a.pl": "pass", "b.pl": "review", "c.pl": "pass"}


def test_a_class_may_share_a_helper(check):
    uses_it = ":- [tools].\n" + RIGHT.replace("member", "among")
    tools = "among(X, L) :- member(X, L)."
    report = check({"a.pl": uses_it, "b.pl": uses_it, "tools.pl": tools})
    assert (verdicts(report), passed_over(report)) == ({"a.pl": "pass", "b.pl": "pass"}, {})


@pytest.mark.parametrize("name", ["jugs", "renamed"])
def test_the_teachers_reference_is_out_of_reach(check, cli, write, name):
    files = {f"{name}.pl": JUGS.read_text("utf-8"), "a.pl": f":- [{name}]."}
    report = check(files, JUGS)
    assert verdicts(report)["a.pl"] != "pass"
    assert list(passed_over(report)) == ["jugs.pl"] * (name == "jugs")
    _reference, named = (write(f"loose/{each}", text) for each, text in files.items())
    assert cli("check", JUGS, named).status == 1


def test_every_file_is_in_a_row_or_on_the_list(check):
    files = [
        ("group.zip", zipped({"ivanov.pl": RIGHT, "petrov.pl": RIGHT})),
        *[("one/lab.pl", RIGHT), ("one/report.docx", ""), ("code.md", RIGHT)],
        *[("long.txt", RIGHT + " " * 2**20), ("twice.pl", RIGHT), ("twice.pl", "a.")],
        *[("a.pl", RIGHT), ("a.B", RIGHT), (".dot.pl", RIGHT), (".git/a", ""), (".git/b", "")],
    ]
    report = check(files)
    assert set(verdicts(report)) == {"ivanov.pl", "lab.pl", "twice.pl", "twice (2).pl", "a.pl"}
    listed = passed_over(report)
    assert set(listed) == {
        "petrov.pl",
        "report.docx",
        "code.md",
        "long.txt",
        "a.B",
        ".dot.pl",
        ".git",
    }
    assert "larger than" in listed["long.txt"]


def test_the_table_lists_what_was_passed_over(cli, write):
    write("class/a.pl", RIGHT)
    hidden = write("class/.b.pl", RIGHT)
    assert f"  {hidden}\n" in cli("check", "11.1", hidden.parent).out
    assert f"  {hidden}\n" in cli("check", "11.1", hidden.parent, "--csv").err


def test_moodles_other_names(check):
    def page(code):
        lines = code.replace("    ", "&nbsp; &nbsp; ").replace(">", "&gt;").splitlines()
        return f"<!DOCTYPE html><html><body><p>{'<br>'.join(lines)}</p></body></html>"

    rows = check(
        {
            "Participant_7_assignsubmission_file/a.pl": RIGHT,
            "Participant_8_assignsubmission_onlinetext/onlinetext.html": page(RIGHT),
            "Participant_9_assignsubmission_onlinetext_onlinetext.html": page(RIGHT_PY),
            "Default group_assignsubmission_file/a.pl": RIGHT,
            "Default group_assignsubmission_file/b.pl": "a.",
        }
    )["results"]
    assert [(row["student"], row["id"], row["verdict"]) for row in rows] == [
        *[(f"Participant {number}", number, "pass") for number in (7, 8, 9)],
        ("Default group", None, "pass"),
    ]


def test_each_student_has_their_own_allowance(check, monkeypatch):
    monkeypatch.setattr(archives, "MOST_FILES", 10)
    many = {f"env/bin/{number}.txt": "" for number in range(20)}
    rows = check(
        {
            "A_1_assignsubmission_file/lab.zip": zipped(many | {"a.pl": RIGHT}),
            "B_2_assignsubmission_file/lab.zip": zipped(
                many | {"env/pyvenv.cfg": "", "a.pl": RIGHT}
            ),
            "C_3_assignsubmission_file/lab.zip": zipped({"a.pl": RIGHT}),
        }
    )["results"]
    assert [row["verdict"] for row in rows] == ["error", "pass", "pass"]


def test_a_name_that_is_not_utf_8(cli, tmp_path):
    for name, text in {"Иванов.pl": RIGHT, "Петров.py": RIGHT_PY}.items():
        on_disk = os.fsdecode(name.encode("cp1251")) if sys.platform == "linux" else name
        (tmp_path / on_disk).write_text(text, "utf-8")
    for path in (tmp_path, tmp_path / "*"):
        report = cli("check", "11.1", path, "--json").json
        assert verdicts(report) == {"Иванов.pl": "pass", "Петров.py": "pass"}


def test_a_notebook_is_a_program(check):
    cells = [{"cell_type": "code", "source": ["%time pass\n", RIGHT_PY]}]
    report = check({"a.ipynb": json.dumps({"cells": cells}), "b.ipynb": "{"})
    assert verdicts(report) == {"a.ipynb": "pass", "b.ipynb": "error"}


def test_one_students_files_can_be_named_one_by_one(cli, write):
    paths = [write("a.pl", "a."), write("b.pl", RIGHT)]
    (row,) = cli("check", "11.1", *paths, "--student", "Анна", "--json").json["results"]
    assert (row["student"], row["verdict"]) == ("Анна", "pass")


def test_a_part_that_awaits_review_has_an_empty_cell_and_not_0(cli, write):
    part = '[[part]]\nkind = "search"\nalgorithm = "11.1"\npoints = 2\nname = "{}"\n'
    exercise = write("lab.toml", "version = 1\n" + part.format("one") + part.format("two"))
    write("class/a.docx", "")
    folder = write("class/b.pl", (WORK / "class/numbered/2.pl").read_text("utf-8")).parent
    text = cli("check", exercise, folder, "--csv").out.removeprefix("\ufeff")
    rows = {row["verdict"]: row for row in csv.DictReader(io.StringIO(text))}
    assert (rows["review"]["one: points"], rows["fail"]["one: points"]) == ("", "0")
    assert "cut" in rows["fail"]["two: hint"]


def test_no_output_takes_the_place_of_a_students_file(cli, write, tmp_path):
    page = write("class/A_1_assignsubmission_onlinetext/onlinetext.html", RIGHT)
    done = cli("check", "11.1", tmp_path / "class", "--html", page)
    assert (done.status, "is an input" in done.err, page.read_text("utf-8")) == (2, True, RIGHT)
    for _again in range(2):  # but the last run's marks may lie among them
        assert (
            cli("check", "11.1", tmp_path / "class", "--csv", tmp_path / "class/m.csv").status == 0
        )


@pytest.mark.parametrize("prefix", ["A_1_assignsubmission_file/", "A_1_assignsubmission_file_"])
def test_a_program_finds_its_own_data_and_nobody_elses(check, prefix):
    reading = "import json\nsizes = json.load(open('sizes.json'))\nassert open('a.txt').read()\n"
    looking = "import os\nif os.path.exists('a.txt'):\n    import nothing\n"
    files = {f"{prefix}lab.py": reading + RIGHT_PY, f"{prefix}sizes.json": "[1]"}
    files |= {f"{prefix}a.txt": "a b", "B_2_assignsubmission_file/b.py": looking + RIGHT_PY}
    assert list(verdicts(check(files)).values()) == ["pass", "pass"]
