"""A whole lab: missionaries and cannibals, set with no starter. Its marks are model-labelled."""

from pathlib import Path

from pyswip_bridge.marking.exercise import find_exercise

LAB = Path(__file__).with_name("coursework") / "lab"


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
    assert cli(*command).out.count("message:") == 1
