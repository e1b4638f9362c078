"""Marking a class, against running its files in plain swipl or Python on the same cores."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLASS_SIZE = 300
LAB = Path(__file__).parents[1] / "tests" / "marking" / "coursework" / "lab"
LAB_SIZE, LAB_PARTS = 100, 6
SIXTH_PART = '\n[[part]]\nkind = "search"\nalgorithm = "iterative-deepening"\npoints = 2\n'
CHECK = [sys.executable, "-m", "pyswip_bridge", "check"]
SEARCH = """
{entry}([X|P], [X|P]) :- {goal}(X){cut}.
{entry}([X|P], R) :- {move}(X, Y), {check}{entry}([Y,X|P], R).
"""


def submission(chance):
    """One in three has names and a graph of its own, and one in five has a slip."""
    names = {"entry": "вглубину1", "goal": "цель", "move": "после"}
    if chance.random() < 1 / 3:
        names = {"entry": "walk", "goal": "target", "move": "road"}
    slip = chance.choice([{"cut": ", !"}, {"check": ""}]) if chance.random() < 1 / 5 else {}
    text = SEARCH.format(**names, **{"cut": "", "check": "\\+ member(Y, [X|P]), "} | slip)
    return text + "{move}(a, b). {move}(b, c). {goal}(c).\n".format(**names)


def run(seed):
    with tempfile.TemporaryDirectory() as folder:
        one_exercise(Path(folder), random.Random(seed))
    with tempfile.TemporaryDirectory() as folder:
        whole_lab(Path(folder), random.Random(seed))


def one_exercise(folder, chance):
    print(f"\nA class of {CLASS_SIZE} on exercise 11.1")
    files = [folder / f"{number}.pl" for number in range(CLASS_SIZE)]
    for file in files:
        file.write_text(submission(chance), encoding="utf-8")
    compare([*map(plain_run, files)], [*CHECK, "11.1", folder])


def whole_lab(folder, chance):
    """The students are drawn from the tests' lab, less the notebook, which Python cannot run."""
    print(f"\nA class of {LAB_SIZE} on a lab of {LAB_PARTS} parts; each file is run once a part")
    shutil.copy(LAB / "crossing.pl", folder)
    exercise = folder / "crossing.toml"
    exercise.write_text((LAB / exercise.name).read_text("utf-8") + SIXTH_PART, "utf-8")
    students = [each for each in sorted(LAB.glob("class/*")) if not any(each.glob("*.ipynb"))]
    for number in range(LAB_SIZE):
        name = f"Participant_{number}_assignsubmission_file"
        shutil.copytree(chance.choice(students), folder / "class" / name)
    files = sorted(folder.glob("class/*/*"))
    compare([*map(plain_run, files)] * LAB_PARTS, [*CHECK, exercise, folder / "class"])


def plain_run(file):
    if file.suffix == ".py":
        return [sys.executable, "-B", file]
    return ["swipl", "-q", "-g", "halt", "-s", file]


def compare(plain_runs, check):
    for _ in range(3):
        plain, _statuses = seconds_for(plain_runs)
        ours, (status,) = seconds_for([check])
        if status != 1:  # some of the class are wrong
            raise SystemExit(f"check exited with {status}")
        print(f"  plain {plain:.1f} s, check {ours:.1f} s: {ours / plain:.1f} times as long")


def seconds_for(commands):
    """How long they take, on all the cores, and their exit statuses."""

    def status_of(command):
        return subprocess.run(command, input=b"1\n", capture_output=True).returncode  # for a menu

    started = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        statuses = list(pool.map(status_of, commands))
    return time.perf_counter() - started, statuses
