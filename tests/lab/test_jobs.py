"""Each thing that a user does in the lab."""

import shlex
from pathlib import Path

import pytest
from lab_page import CONTROL, COURSE, data_in

from pyswip_bridge.files import PACKAGE, PROLOG

PYTHON_PANE = ".pane + .pane"
FAULTY = [
    Path(__file__).parents[1] / "cli" / "coursework" / "list_plus_node.py",
    Path(__file__).parents[1] / "cli" / "coursework" / "samenode.pl",
    COURSE.with_name("searches") / "lab_bad_depth.pl",
    COURSE.with_name("searches") / "astar_early_goal.py",
]
TURBO = COURSE / "class" / "Участник_106_assignsubmission_file" / "LAB2.PRO"
RIGHT_IN_PYTHON = COURSE / "class" / "Участник_102_assignsubmission_file" / "main.py"
NO_CYCLE_CHECK = """
def dfs(start, successors, is_goal):
    if is_goal(start):
        return [start]
    for child in successors(start):
        if path := dfs(child, successors, is_goal):
            return [start, *path]
"""


def test_a_figure_is_stepped_through_by_keyboard_alone(offline_lab):
    lab, tab = offline_lab, offline_lab.tab
    lab.property("#desk-book", "focus()")
    tab.press("Enter")
    assert "вглубину([], Верш, Решение)." in "".join(lab.lines())
    assert "def depth_first(" in "".join(lab.lines(PYTHON_PANE))
    reached = []
    for _ in range(30):
        tab.press("Tab")
        reached.append(
            tab.evaluate("document.activeElement.id || document.activeElement.className")
        )
        if reached[-1] == "goal":  # which lies past both editors
            break
    for key in "true":
        tab.press(key)
    tab.press("Enter")
    lab.wait_for(lambda: tab.texts(".answer") == ["true"])
    assert {"algorithm", "problem", "step main", "explain", "save", "goal"} <= set(reached)

    lab.property(".cm-content", "focus()")
    tab.press(f"{CONTROL}+Enter")
    lab.wait_until_idle()
    assert lab.in_viewer("#count").startswith("Step 1 /")
    tab.press("ArrowRight")
    lab.wait_for(lambda: lab.in_viewer("#count").startswith("Step 2 /"))


def test_an_edited_listing_is_the_one_that_runs(offline_lab):
    lab = offline_lab
    lab.tab.click("#desk-book")
    listing = (PACKAGE / "native" / "depth_first.py").read_text("utf-8")
    lab.paste(listing.replace("in successors(node)", "in [*successors(node)][::-1]"), PYTHON_PANE)
    assert "differ" in lab.run(f"{PYTHON_PANE} .compare")
    lab.tab.click(f"{PYTHON_PANE} .restore")
    assert "Prolog and Python agree" in lab.run(f"{PYTHON_PANE} .compare")

    lab.paste((PROLOG / "depth_first.pl").read_text("utf-8").replace("вглубину", "deeper"))
    lab.run(".step")
    assert "deeper" in lab.in_viewer("#prolog")
    assert lab.viewer_data()["program"] == "depth_first.pl"
    lab.tab.click(".restore")


def test_a_pasted_search_is_stepped_through_as_the_command_does(offline_lab, cli, tmp_path):
    lab = offline_lab
    lab.write("python", NO_CYCLE_CHECK)
    lab.set("#problem", "routes")
    lab.run(".step")
    (program := tmp_path / "search.py").write_text(NO_CYCLE_CHECK)
    cli("trace", "routes", "--program", program, "--html", tmp_path / "trace.html")
    assert (
        lab.viewer_data()["steps"] == data_in((tmp_path / "trace.html").read_text("utf-8"))["steps"]
    )
    assert "agree" in lab.run(".compare")
    lab.set("#algorithm", "breadth-first")
    assert "differ" in lab.run(".compare")


def test_a_file_with_several_searches_asks_which(offline_lab):
    lab = offline_lab
    lab.open_files(RIGHT_IN_PYTHON)
    assert "several searches" in lab.run(".compare")
    place = lab.tab.texts(".choices button").index("bfs") + 1
    assert "bfs of main.py" in lab.run(f".choices button:nth-child({place})")


def test_files_are_opened_in_their_own_encodings(offline_lab, write):
    lab, text = offline_lab, "столица(россия, москва).\nстолица(франция, париж).\n"
    names = ["cp1251", "cp866", "koi8-r", "utf-16"]
    lab.open_files(*(write(f"{name}.pl", text.replace("\n", "\r\n"), name) for name in names))
    assert lab.tab.texts("#files button") == [f"{name}.pl" for name in names]
    for place in range(1, len(names) + 1):
        lab.tab.click(f"#files button:nth-child({place})")
        assert "\n".join(lab.lines()) == text


def test_the_encoding_that_opened_a_file_does_not_garble_its_run(offline_lab, write):
    lab = offline_lab
    lab.set("#options", "--encoding cp1251")
    lab.open_files(write("towns.pl", "start(тула). goal(орёл). s(тула, орёл).\n", "cp1251"))
    lab.set("#algorithm", "depth-first")
    lab.run(".step")
    assert [state["label"] for state in lab.viewer_data()["states"]] == ["тула", "орёл"]


def test_our_prolog_is_not_compiled_again_in_the_browser(offline_lab):
    module = "'/lab/pyswip_bridge/readers/prolog/terms'"
    hook = "message_hook(load_file(done(_, _, How, Module, _, _)), _, _) :- writeln(Module-How)."
    offline_lab.write("prolog", hook)
    offline_lab.set("#goal", f"load_files({module}, [imports([])])")
    assert offline_lab.run("#ask") == "true"
    assert "reader_terms-loaded" in offline_lab.tab.texts("#printed")[0]  # and not "compiled"


def test_turbo_prolog_is_explained(offline_lab, cli, monkeypatch):
    offline_lab.open_files(TURBO)
    monkeypatch.chdir(TURBO.parent)
    assert offline_lab.run(".explain").split() == cli("explain", TURBO.name).out.split()


@pytest.mark.parametrize("path", FAULTY, ids=lambda path: path.name)
def test_the_first_fault_is_stepped_through_as_the_suggested_command_does(
    offline_lab, cli, tmp_path, monkeypatch, path
):
    lab = offline_lab
    lab.open_files(path)
    lab.run(".explain")
    lab.run("#step-fault")
    monkeypatch.chdir(tmp_path)
    cli(*shlex.split(cli("explain", path, "--json").json["command"])[1:])
    page = next(tmp_path.glob("*/*.html"), tmp_path / "steps.html")  # `check` links to its viewer
    assert lab.viewer_data()["steps"] == data_in(page.read_text("utf-8"))["steps"]


def test_a_finding_stands_on_its_line_until_that_is_edited(offline_lab, cli, write):
    lab, text = offline_lab, "edge(a, b).\nnear(X) :- egde(a, X).\n"
    (finding,) = cli("explain", write("search.pl", text), "--json").json["findings"]
    lab.write("prolog", text)
    assert "egde" in lab.run(".explain")
    assert lab.tab.texts("#step-fault") == []  # a fault of the text has no steps
    assert lab.tab.texts("[data-finding]") == ["near(X) :- egde(a, X)."]
    assert lab.property("[data-finding]", "dataset.finding") == finding["message"]
    lab.tab.click("#shown button")
    lab.tab.press("%")
    lab.wait_for(lambda: lab.lines()[1].startswith("%near"))
    assert lab.tab.texts("[data-finding]") == []


def test_further_answers_come_on_demand(offline_lab):
    lab = offline_lab
    lab.write("prolog", "colour(red) :- writeln(first).\ncolour('зелёный') :- writeln(second).\n")
    lab.set("#goal", "?- colour(X).")
    assert lab.run("#ask") == "X = red"
    assert lab.tab.texts("#printed") == ["first\n"]
    lab.run("#more")
    lab.run("#more")
    assert lab.tab.texts(".answer") == ["X = red", "X = зелёный", "false."]
    assert lab.property("#more", "hidden")


def test_the_exercise_is_read_started_checked_and_saved(offline_lab, cli):
    lab = offline_lab
    assert "Миссионеры и людоеды" in lab.property("#statement", "innerText")
    lab.tab.click("#python-starter")
    starter = cli("check", COURSE / "crossing.toml", "--task", "python").out
    assert lab.saved(".save", "lab.py").decode() == starter
    assert "points: 0/10" in lab.run("#check")

    work = RIGHT_IN_PYTHON.read_text("utf-8")
    lab.paste(work)
    assert "lab.py · bfs · points: 2" in lab.run("#check")
    assert "points: 10/10" in lab.tab.texts("#total")[0]
    assert lab.saved("#shown .buttons button", "lab.py").decode() == work
    lab.tab.click("#python-starter")
    assert lab.tab.texts("#files button") == ["lab.py", "lab_2.py"]  # the work is not replaced


def test_a_failing_search_is_stepped_through_on_its_graph(offline_lab):
    lab = offline_lab
    lab.write("python", NO_CYCLE_CHECK)
    lab.run("#check")
    lab.tab.click(".mark button")
    assert "в глубину" in lab.in_viewer("h1")


def test_it_speaks_russian(offline_lab):
    lab = offline_lab
    lab.tab.click("#desk-book")
    lab.tab.click("#language")
    try:
        assert lab.tab.texts("h1, #desk-mine") == ["Лаборатория поиска", "Мои файлы"]
        assert lab.lines()[0].startswith("% Рис")
        lab.run(".step")
        assert lab.in_viewer("#count").startswith("Шаг 1 /")
        lab.set("#options", "--answers many")
        assert "ошибка" in lab.run(".step")
    finally:
        lab.set("#options", "")
        lab.tab.click("#language")
