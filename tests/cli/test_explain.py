"""explain, as a student runs it, and its findings in a row of check."""

import re
import shlex
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FAULTY = Path(__file__).with_name("coursework")
LAB = ROOT / "tests" / "marking" / "coursework" / "lab"
SEARCHES = LAB.with_name("searches")


def of_student(number, name="*.*"):
    (path,) = (LAB / "class").glob(f"*_{number}_*/{name}")
    return path


def methods_in(run):
    return {each["entry"]: each["method"] for each in run.json["searches"]}


def lines_in(run):
    return [each["line"] for each in run.json["findings"]]


@pytest.mark.parametrize("number", [101, 102, 111])
def test_a_right_lab(cli, number):
    run = cli("explain", of_student(number), "--json")
    assert (run.status, run.json["findings"], run.json["command"]) == (0, [], None)
    assert [*methods_in(run).values()] == ["depth-first", "breadth-first", "a-star"]
    assert all(each["is_right"] and each["is_shortest"] for each in run.json["searches"])
    assert "15 states" in run.json["problem"]
    assert "11 moves" in run.json["problem"]
    assert "admissible and consistent" in run.json["heuristic"]


@pytest.mark.parametrize(
    ("path", "methods"),
    [
        (ROOT / "prolog" / "depth_first.pl", ["depth-first"]),
        (ROOT / "prolog" / "problems" / "puzzle.pl", []),
        (ROOT / "prolog" / "problems" / "tree.pl", []),
        (ROOT / "prolog" / "experiments" / "blocks.pl", ["depth-first"] * 3),
        (ROOT / "pyswip_bridge" / "native" / "rbfs.py", ["rbfs"]),
        (SEARCHES / "turbo_sum.pro", ["depth-first"]),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_right_file_has_no_finding(cli, path, methods):
    run = cli("explain", path, "--json")
    assert (run.status, run.json["findings"], [*methods_in(run).values()]) == (0, [], methods)


def test_a_long_depth_first_path_is_a_fact_and_an_overestimate_is_a_fault(cli):
    run = cli("explain", of_student(104), "--json")
    depth_first = run.json["searches"][0]
    assert (depth_first["is_right"], depth_first["is_shortest"]) == (True, False)
    assert [(each["kind"], each["line"]) for each in run.json["findings"]] == [("heuristic", 15)]
    assert run.json["command"].startswith("pyswip-bridge audit")


def test_a_search_is_told_by_its_run_and_not_by_its_name(cli):
    run = cli("explain", of_student(107, "search.py"), "--json")
    assert methods_in(run) == {"dfs": "depth-first", "bfs": "depth-first", "astar": "greedy"}
    assert (run.status, [each["entry"] for each in run.json["findings"]]) == (1, ["bfs", "astar"])


@pytest.mark.parametrize(
    ("path", "line", "shown"),
    [
        (FAULTY / "list_plus_node.py", 10, "TypeError"),
        (SEARCHES / "lab_bad_depth.pl", 6, "found none"),
        (FAULTY / "samenode.pl", 1, "over and over"),
        (FAULTY / "crash.pl", 6, "not sufficiently instantiated"),
        (SEARCHES / "astar_early_goal.py", 4, "too early"),
        (of_student(112), 8, "goes round the cycle"),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_command_shows_the_fault(cli, tmp_path, monkeypatch, path, line, shown):
    monkeypatch.chdir(tmp_path)
    run = cli("explain", path, "--json")
    assert (run.status, lines_in(run)[-1], [*tmp_path.iterdir()]) == (1, line, [])
    stepping = cli(*shlex.split(run.json["command"])[1:])
    assert shown in " ".join(stepping.out.split())
    assert (tmp_path / "steps.html").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251", "cp866"])
def test_a_latin_letter_in_any_encoding(cli, tmp_path, encoding):
    text = (SEARCHES / "latin_letter.pl").read_text("utf-8")
    (tmp_path / "лаб.pl").write_text(text, encoding, newline="\r\n")
    run = cli("explain", tmp_path / "лаб.pl")
    assert run.status == 1
    assert run.out.splitlines() == [
        "line 6: B1 looks like В1, but has a Latin letter in it: B.",
        "    " + text.splitlines()[5],
    ]


def test_it_speaks_russian(cli):
    assert cli("explain", of_student(110), "--lang", "ru").out.startswith(
        "строка 3: синтаксическая ошибка: пропущена точка\n    boat(2,0). boat(1,0) boat(1,1)."
    )
    said = cli("explain", of_student(104), "--lang", "ru").out.partition("pyswip-bridge")[0]
    assert set(re.findall("[A-Za-z_]{3,}", said)) == {"State", "Next"}


def test_a_singleton_is_a_fault_unless_the_searches_are_shown_right(cli, tmp_path):
    helper = "first(X, [X|Rest]).\n"
    (tmp_path / "alone.pl").write_text(helper)
    (tmp_path / "search.pl").write_text(helper + (ROOT / "examples" / "my_search.pl").read_text())
    alone, search = (
        cli("explain", tmp_path / name, "--json") for name in ("alone.pl", "search.pl")
    )
    assert (alone.status, lines_in(alone)) == (1, [1])
    assert (search.status, [each["line"] for each in search.json["remarks"]]) == (0, [1])


def test_a_goal_that_cannot_be_reached(cli, tmp_path):
    (tmp_path / "lab.pl").write_text("start(a). goal(c).\nmove(a, b). move(b, a).\n")
    run = cli("explain", tmp_path / "lab.pl")
    assert (run.status, "no goal can be reached" in run.out) == (1, True)


def test_a_fault_in_a_loaded_file_names_that_file(cli, tmp_path):
    (tmp_path / "main.py").write_text("import model\nprint(model.START)\n")
    (tmp_path / "model.py").write_text("START = 1\nGOAL = STRAT + 1\n")
    said = cli("explain", tmp_path / "main.py").out
    assert said.startswith("model.py, line 2: unknown name STRAT; did you mean START?")


@pytest.mark.parametrize("name", ["absent.pl", "report.docx", "broken.ipynb"])
def test_bad_input(cli, tmp_path, name):
    (tmp_path / "broken.ipynb").write_text("{")
    run = cli("explain", tmp_path / name)
    assert (run.status, run.out, name in run.err) == (2, "", True)


def test_check_with_no_exercise_points_to_explain(cli):
    run = cli("check", SEARCHES / "latin_letter.pl")
    assert (run.status, "pyswip-bridge explain" in run.err) == (2, True)


def test_a_row_of_check_has_the_same_findings_once(cli, tmp_path):
    command = ["check", LAB / "crossing.toml", of_student(110).parent]
    outputs = ["--html", tmp_path / "marks.html", "--feedback", tmp_path / "back.zip"]
    (row,) = cli(*command, *outputs, "--json").json["results"]
    assert row["findings"] == cli("explain", of_student(110), "--json").json["findings"]
    assert (row["points"], row["message"]) == (0, "line 3: syntax error: a full stop is missing")
    with zipfile.ZipFile(tmp_path / "back.zip") as archive:
        feedback = archive.read(archive.namelist()[0]).decode()
    for page in (feedback, (tmp_path / "marks.html").read_text("utf-8")):
        assert (page.count("a full stop is missing"), page.count("boat(1,0) boat(1,1)")) == (1, 1)


def test_a_row_does_not_repeat_its_finding_as_a_hint(cli):
    said = cli("check", "depth-first", SEARCHES / "latin_letter.pl").out
    assert said.count("Latin letter") == 1


def test_solve_suggests_nothing_untried_for_a_files_own_search(cli):
    said = " ".join(cli("solve", ROOT / "examples" / "courier.pl").out.split())
    assert "--program" not in said
    assert "use explain" in said
    assert cli("explain", ROOT / "examples" / "courier.pl").status == 0


NUMBERED_NODES = """
def dfs(graph, node, goal, seen):
    for child in graph[node]:
        if not seen[child + 0]:
            seen[child] = True
            if child == goal or dfs(graph, child, goal, seen):
                return True
    return False
print(dfs([[1], []], 0, 1, [False, False]))
"""
TRAVERSAL = (SEARCHES / "traversal_only.py").read_text()
GREEDY = """
graph = {"s": ["a", "b"], "a": ["c"], "b": ["d"], "c": ["t"], "d": ["t"], "t": []}
guesses = {"s": 50, "a": 40, "b": 30, "c": 20, "d": 10, "t": 0}
def h(node):
    return guesses[node]
def greedy(start, goal):
    paths = [[start]]
    while paths:
        paths.sort(key=lambda path: h(path[-1]))
        path = paths.pop(0)
        if path[-1] == goal:
            return path
        paths += [[*path, child] for child in graph[path[-1]] if child not in path]
print(greedy("s", "t"))
"""


@pytest.mark.parametrize(
    ("text", "stated"),
    [(NUMBERED_NODES, ""), (TRAVERSAL, "visits every node"), (GREEDY, "not admissible")],
    ids=["numbered nodes", "traversal", "greedy"],
)
def test_what_only_an_exercise_could_object_to_is_no_fault(cli, tmp_path, text, stated):
    (tmp_path / "lab.py").write_text(text)
    run = cli("explain", tmp_path / "lab.py")
    assert (run.status, stated in " ".join(run.out.split())) == (0, True)


def test_a_crash_is_explained_in_russian(cli):
    crash = cli("explain", FAULTY / "crash.pl", "--lang", "ru", "--json").json["findings"][-1]
    assert crash["message"].endswith("Переменная используется раньше, чем получает значение.")


def test_an_empty_file_is_not_called_right(cli, tmp_path):
    (tmp_path / "lab.pl").write_text("\n")
    run = cli("explain", tmp_path / "lab.pl")
    assert (run.status, run.out) == (1, "the file is empty; was it saved?\n")


def test_a_file_with_no_search_is_not_said_to_be_wholly_checked(cli):
    run = cli("explain", ROOT / "examples" / "jugs.pl")
    assert run.status == 0
    assert run.out.rstrip().endswith("No fault was found in what could be checked.")


FORGETS_G = """
COSTS = ["11222", "49992", "19992", "11111"]
class Field:
    def moves(self, cell):
        x, y = cell
        near = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
        inside = [(x, y) for x, y in near if 0 <= x < 5 and 0 <= y < 4]
        return [((x, y), int(COSTS[y][x])) for x, y in inside]
    def is_goal(self, cell):
        return cell == (4, 3)
    def heuristic(self, cell):
        return max(4 - cell[0], 3 - cell[1])
def astar(field):
    line, seen = [(0, 0, [(0, 0)])], set()
    while line:
        line.sort()
        _, g, path = line.pop(0)
        if field.is_goal(path[-1]):
            return path
        if path[-1] not in seen:
            seen.add(path[-1])
            for cell, cost in field.moves(path[-1]):
                line.append((cost + field.heuristic(cell), g + cost, path + [cell]))
print(astar(Field()))
"""


def test_an_a_star_whose_own_path_is_dearer_than_the_best_is_at_fault(cli, write):
    run = cli("explain", write("lab.py", FORGETS_G), "--json")
    assert (run.status, [each["entry"] for each in run.json["findings"]]) == (1, ["astar"])
    assert run.json["searches"][0]["is_shortest"] is False
