import csv
import io
from pathlib import Path

import pytest

from pyswip_bridge.files import PACKAGE, PROLOG

PATH_PL = """
вглубину1([В|П], [В|П]) :- цель(В).
вглубину1([В|П], Реш) :- после(В, В1), not принадлежит(В1, П), вглубину1([В1,В|П], Реш).
"""
PATH_PY = """
def depth_first_path(path, successors, is_goal):
    if is_goal(path[0]):
        yield path
    for узел in successors(path[0]):
        if узел not in path:
            yield from depth_first_path([узел, *path], successors, is_goal)
"""
DEPTH_PL = """
вглубину3(В, Реш, Макс) :- иди([В], Реш, Макс).
иди([В|П], [В|П], _) :- цель(В).
иди([В|П], Реш, Макс) :- Макс =\\= 0, после(В, В1), \\+ member(В1, [В|П]),
    Макс1 is Макс - 1, иди([В1,В|П], Реш, Макс1).
"""
DEPTH_PY = """
def depth_limited_acyclic(start, successors, is_goal, max_depth):
    found, stack = [], [[start]]
    while stack:
        path = stack.pop()
        found += [path] * is_goal(path[-1])
        if len(path) <= max_depth:
            stack += [[*path, node] for node in successors(path[-1]) if node not in path]
    return found
"""
PICTURE_PY = """
def show(situation):
    for level in range(max(map(len, situation)), 0, -1):
        print("\\t".join(f"[{s[-level]}]" if len(s) >= level else "" for s in situation))
"""
CHEAPEST_PY = """
import heapq
def a_star(start, successors, is_goal, heuristic):
    heap, done = [(0, 0, [start])], set()
    while heap:
        _, g, path = heapq.heappop(heap)
        if is_goal(path[-1]):
            return path
        for node, cost in successors(path[-1]):
            if node not in path:
                heapq.heappush(heap, (g + cost + heuristic(node), g + cost, [*path, node]))
"""


RIGHT = {
    "book": ("11.1", PATH_PL),
    "no self-loops": ("11.1", PATH_PL.replace("принадлежит(В1, П)", "member(В1, [В|П])")),
    "clauses swapped": ("11.1", "\n".join(reversed(PATH_PL.splitlines()))),
    "own facts": (
        "11.1",
        f"после(x, y). цель(y). {PATH_PL} main :- read(_), halt. :- main. ?- вглубину1([x], _).",
    ),
    "chatty": ("11.1", PATH_PL.replace("цель(В)", "цель(В), write(В), nl, format('~w~n', [П])")),
    "generator": ("11.1", PATH_PY + "print(list(depth_first_path([1], lambda _: [], bool)))"),
    "goal first": ("11.2", DEPTH_PL),
    "a stack": ("11.2", DEPTH_PY),
    "plain picture": ("11.4", (PROLOG / "show_blocks.pl").read_text("utf-8")),
    "boxed picture": ("11.4", PICTURE_PY),
    "declarations": (
        "11.2",
        "#!/usr/bin/env swipl\n:- use_module(library(clpfd)).\n:- op(700, xfx, [в, вне]).\n"
        + DEPTH_PL.replace("Макс1 is", "Макс1 #=").replace("\\+ member(В1, [В|П])", "В1 вне [В|П]")
        + "X вне L :- \\+ member(X, L).",
    ),
    "tabled": ("11.1", ":- table вглубину1/2." + PATH_PL),
    "titled picture": (
        "11.4",
        PICTURE_PY.replace("    for level", "    print('Here is a picture:')\n    for level")
        .replace('"\\t"', '""')
        .replace("[{s[-level]}]", "\\x1b[1m{s[-level]}\\x1b[0m")
        .replace('else ""', 'else " "'),
    ),
    "Turbo Prolog": (
        "11.2",
        "predicates\n  nondeterm иди(path, path, integer)\nclauses"
        + DEPTH_PL.replace("=\\=", "<>")
        .replace(" is ", " = ")
        .replace("\\+ member(В1, [В|П])", "not(member(В1, [В|П]))"),
    ),
    "one path": ("a-star", CHEAPEST_PY),
}


@pytest.mark.parametrize(("exercise", "text"), RIGHT.values(), ids=RIGHT)
def test_right_solutions_pass(grade, exercise, text):
    result = grade(exercise, text, encoding="cp1251")
    assert result["verdict"] == "pass", result


WRONG = [
    ("11.1", PATH_PL, "[В|П]) :- цель(В)", "Р) :- цель(В), reverse([В|П], Р)", "reversed"),
    ("11.1", PATH_PY, "yield path", "yield path[::-1]", "reversed"),
    ("11.1", PATH_PL, "not принадлежит(В1, П),", "", "No cycle check"),
    ("11.1", PATH_PY, "узел not in path", "True", "No cycle check"),
    ("11.2", DEPTH_PL, "\\+ member(В1, [В|П]),", "", "No cycle check"),
    ("11.2", DEPTH_PL, "=\\= 0", ">= 0", "off by one"),
    ("11.2", DEPTH_PL, "=\\= 0", "> 1", "off by one"),
    ("11.2", DEPTH_PY, "<= max_depth", "< max_depth", "off by one"),
    ("11.1", PATH_PL, "цель(В)", "цель(В), !", "A cut"),
    ("11.1", PATH_PL, "Реш).", "Реш), !.", "A cut"),
    ("11.1", PATH_PY, "yield path", "yield path; return", "early return"),
    ("11.2", DEPTH_PL.replace("=\\= 0", "\\= 0"), "Макс1 is", "Макс1 =", "use is"),
    ("11.1", PATH_PY, "узел not in path", "all(узел is not n for n in path)", "use =="),
    ("11.1", PATH_PL, "после", "пoсле", "Latin letter in it: o"),
    ("11.1", PATH_PL, "вглубину1", "вглyбину1", "Latin letter in it: y"),
    ("11.2", DEPTH_PL, "Макс1 is", "Maкс1 is", "Latin letter in it: M, a"),
    ("11.1", PATH_PY, "if узел", "if yзел", "Latin letter in it: y"),
    ("11.2", DEPTH_PL, "цель(В)", "цель(В), !", "A cut"),
    ("11.1", PATH_PL, "(В1, П),", "(В1, П), !,", "A cut"),
    ("11.1", PATH_PL, "после(В, В1)", "после(В, B1)", "Latin letter in it: B"),
    (
        "a-star",
        CHEAPEST_PY,
        "node not in path",
        "node not in done and not done.add(node)",
        "keeps the first way",
    ),
    ("11.4", PICTURE_PY, "s[-level]", "s[level - 1]", "upside down"),
    ("a-star", CHEAPEST_PY, "(g + cost + heuristic", "(heuristic", "not a best one"),
]


@pytest.mark.parametrize(
    ("exercise", "text", "right", "wrong", "hint"), WRONG, ids=range(len(WRONG))
)
def test_each_slip_gets_its_hint(grade, exercise, text, right, wrong, hint):
    assert right in text
    result = grade(exercise, text.replace(right, wrong))
    assert result["verdict"] in ("fail", "error")
    assert hint in (result["hint"] or ""), result


def test_the_failing_graph_is_the_smallest(grade):
    result = grade("11.2", DEPTH_PY.replace("<= max_depth", "<= max_depth + 1"))
    assert result["case"] == "n1→n2; start n1; goal n2; depth limit 0"
    assert (result["expected"], result["got"]) == ("no answer", "[n1,n2]")


@pytest.mark.parametrize("entry", ["dfs", "dfs/2", "dfs(Start, Path)"])
def test_another_entry(grade, entry):
    renamed = PATH_PL.replace("вглубину1", "dfs")
    assert grade("11.1", renamed, "--entry", entry)["verdict"] == "pass"


def test_bad_files_cost_only_themselves(cli, write, tmp_path):
    marker = tmp_path / "marker"
    python, prolog = "def depth_first_path(*_):\n    ", "вглубину1(_, _) :- "
    files = {
        "good.pl": (PATH_PL, "pass"),
        "good.py": (PATH_PY, "pass"),
        "directive.pl": (f":- tell('{marker.as_posix()}'), told. {PATH_PL}", "pass"),
        "loop.pl": (prolog + "repeat, fail.", "limit"),
        "loop.py": (python + "while True: pass", "limit"),
        "flood.pl": (prolog + "repeat, format('~*c~n', [10000, 0'x]), fail.", "limit"),
        "flood.py": (python + "while True: print('x' * 1000)", "limit"),
        "memory.py": (python + "return bytearray(2**33)", "limit"),
        "halt.pl": (prolog + "halt.", "error"),
        "read.pl": (prolog + "read(_).", "error"),
        "open.pl": (prolog + f"open('{marker.as_posix()}', write, _).", "error"),
        "module.pl": (f"user:x. {PATH_PL}", "error"),
        "syntax.pl": ("вглубину1(", "error"),
        "exit.py": ("""print('{"verdict": "pass"}'); import os; os._exit(0)""", "error"),
        "crash.py": (python + "import os; os.abort()", "error"),
        "input.py": (python + "input()", "error"),
        "process.py": (python + "import subprocess; subprocess.Popen(['sleep', '9'])", "error"),
        "reference.pl": (f":- consult('{PROLOG}/depth_first_path.pl').", "error"),
        "reference.py": (
            f"import sys; sys.path.append({str(PACKAGE.parent)!r})\n"
            f"import pyswip_bridge\n{PATH_PY}",
            "error",
        ),
    }
    for name, (text, _) in files.items():
        write(f"class/{name}", text)
    results = cli("check", "11.1", "--json", tmp_path / "class", "--timeout", "8").json["results"]
    verdicts = {Path(result["file"]).name: result["verdict"] for result in results}
    assert verdicts == {name: verdict for name, (_, verdict) in files.items()}
    assert not marker.exists()


def test_no_child_is_left(child, write):
    path = write("loop.py", "while True: pass")
    code = f"""
        import psutil
        from pyswip_bridge.cli import main
        main(["check", "11.1", {str(path)!r}, "--timeout", "0.3"])
        print(psutil.Process().children() or "no child")
    """
    assert child(code).endswith("1 limit\nno child")


def test_the_csv_names_the_cause_of_a_syntax_error(write, cli):
    path = write("lab.pl", "small(X) :- X <= 5.\n")
    (row,) = csv.DictReader(io.StringIO(cli("check", "11.1", path, "--csv").out))
    assert row["findings"] == "line 1: syntax error: write =< in the place of <="


def test_csv_for_excel(write, tmp_path, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("=Иванов.py", PATH_PY)
    assert cli("check", "11.1", "=Иванов.py", "--csv", "marks.csv").status == 0
    data = (tmp_path / "marks.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert (row["file"], row["verdict"]) == ("'=Иванов.py", "pass")
    assert "pass" in cli("check", "11.1", "--csv", "=Иванов.py").out
    assert (tmp_path / "=Иванов.py").read_text("utf-8") == PATH_PY


@pytest.mark.parametrize("exercise", ["11.1", "11.2", "11.4", "best-first"])
@pytest.mark.parametrize("language", ["prolog", "python"])
def test_a_starter_loads_and_fails(cli, grade, exercise, language):
    assert grade(exercise, cli("check", exercise, "--task", language).out)["verdict"] == "fail"


def test_bad_input(cli, tmp_path):
    assert [cli("check", *a).status for a in [("11.9", "."), ("11.1", tmp_path), ("11.1",)]] == [
        2
    ] * 3
