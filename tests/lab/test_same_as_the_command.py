"""The lab is the same package, so its steps and its verdicts are the command's."""

import json

import pytest
from lab_page import COURSE, ChromiumTab, data_in

from pyswip_bridge import ALGORITHMS

STUDENTS = sorted((COURSE / "class").iterdir())
MARKS = """[...document.querySelectorAll(".mark")].map((mark) => ({
  verdict: mark.dataset.verdict,
  facts: [...mark.querySelectorAll("dd")].map((each) => each.textContent),
}))"""


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_steps_of_each_algorithm(offline_lab, cli, tmp_path, algorithm):
    lab, page = offline_lab, tmp_path / "trace.html"
    lab.tab.click("#desk-book")
    lab.set("#algorithm", algorithm)
    lab.set("#problem", "routes")
    panes = {"prolog": ".pane", "python": ".pane + .pane"}
    if not isinstance(lab.tab, ChromiumTab):  # to save time; a run in Prolog uses both runtimes
        del panes["python"]
    for engine, pane in panes.items():
        lab.run(f"{pane} .step")
        cli("trace", "routes", "--algorithm", algorithm, "--engine", engine, "--html", page)
        expected = data_in(page.read_text("utf-8"))
        assert len(expected["steps"]) > 5
        assert lab.viewer_data() == expected


@pytest.mark.parametrize("student", STUDENTS, ids=lambda folder: folder.name.split("_")[1])
def test_the_verdicts_on_each_student(offline_lab, cli, student):
    lab = offline_lab
    lab.open_files(*sorted(student.iterdir()))
    shown = lab.run("#check")
    (row,) = cli("check", COURSE / "crossing.toml", student, "--json").json["results"]
    expected = [_mark(part) for part in row["parts"]]
    if len({json.dumps(each) for each in expected}) == 1:  # a fault that all share is said once
        expected = expected[:1]
    assert lab.tab.evaluate(MARKS) == expected
    assert f"points: {row['points']:g}/10" in shown


def _mark(part):
    facts = [part[name] for name in ("message", "case", "expected", "got", "hint") if part[name]]
    return {"verdict": part["verdict"], "facts": facts}
