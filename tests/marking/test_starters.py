"""The Prolog starters, in plain swipl."""

from pathlib import Path

import pytest
from plain_swipl import plain_swipl

from pyswip_bridge import ALGORITHMS


@pytest.mark.parametrize("exercise", [*ALGORITHMS, Path(__file__).with_name("version_1.toml")])
def test_a_starter_loads_in_silence(cli, write, exercise):
    starter = write("lab.pl", cli("check", exercise, "--task").out)
    done = plain_swipl("-g", "write(loaded)", "-t", "halt", starter)
    assert (done.returncode, done.stdout, done.stderr) == (0, "loaded", "")


def test_a_comment_names_the_arguments(cli, write):
    exercise = write(
        "find.toml",
        """
        version = 1
        [[part]]
        kind = "search"
        algorithm = "breadth-first"
        prolog = ["find2([], Start, Путь)"]
        """,
    )
    assert "% find2([], Start, Путь)\nfind2([], _, _) :-" in cli("check", exercise, "--task").out
