"""A whole lab: missionaries and cannibals, set with no starter. Its marks are model-labelled."""

import shutil
from pathlib import Path

from pyswip_bridge.marking.exercise import find_exercise

LAB = Path(__file__).with_name("coursework") / "lab"
RIGHT = [101, 102, 103, 105, 109, 111]
POINTS = dict.fromkeys(RIGHT, 10) | {104: 4, 106: 7, 107: 6, 110: 0, 112: 0}


def test_the_lab_gets_its_right_points_from_the_teacher_and_from_the_handout(cli, tmp_path):
    rows = cli("check", LAB / "crossing.toml", LAB / "class", "--json").json["results"]
    assert {row["id"]: row["points"] for row in rows} == POINTS
    assert "review" not in [part["verdict"] for row in rows for part in row["parts"]]

    handout = tmp_path / "handout.toml"
    assert cli("check", LAB / "crossing.toml", "--handout", handout).status == 0
    assert cli("check", handout, LAB / "class", "--json").json["results"] == rows


def test_a_handout_has_the_starters_and_none_of_the_teachers_code(cli, tmp_path):
    shutil.copytree(LAB, tmp_path / "lab")
    handout = tmp_path / "handout.toml"
    cli("check", tmp_path / "lab" / "crossing.toml", "--handout", handout)
    shutil.rmtree(tmp_path / "lab")
    text = handout.read_text("utf-8")
    code = [line.strip() for line in (LAB / "crossing.pl").read_text("utf-8").splitlines()]
    assert [line for line in code if len(line) > 12 and line in text] == []
    assert find_exercise(str(handout)).files == []
    for language in ("prolog", "python"):
        starter = cli("check", LAB / "crossing.toml", "--task", language).out
        assert cli("check", handout, "--task", language).out == starter


def test_a_handout_keeps_the_teachers_options(cli, write, tmp_path):
    handout = tmp_path / "handout.toml"
    cli("check", "11.1", "--handout", handout, "--timeout", "0.5")
    (row,) = cli("check", handout, write("a.py", "while True: pass"), "--json").json["results"]
    assert (row["verdict"], "0.5 s" in row["message"]) == ("limit", True)


def test_a_stored_exercise_of_version_1_opens():
    assert (LAB / "crossing.toml").read_text("utf-8").startswith("version = 1\n")
    exercise = find_exercise(str(LAB / "crossing.toml"))
    assert [part.points for part in exercise.parts] == [3, 2, 2, 2, 1]


def test_a_fault_that_all_parts_share_is_said_once(cli):
    command = ["check", LAB / "crossing.toml", LAB / "class" / "Участник_110_assignsubmission_file"]
    assert cli(*command).out.count("line 3: syntax error: a full stop is missing") == 1
