"""Marking a class, against loading its files in plain swipl on the same cores."""

import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLASS_SIZE = 300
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
    print(f"\nA class of {CLASS_SIZE} on exercise 11.1")
    chance = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.pl") for number in range(CLASS_SIZE)]
        for file in files:
            file.write_text(submission(chance), encoding="utf-8")
        loads = [["swipl", "-q", "-g", "halt", file] for file in files]
        check = [sys.executable, "-m", "pyswip_bridge", "check", "11.1", folder]
        for _ in range(3):
            plain, ours = seconds_for(loads), seconds_for([check])
            print(f"  swipl {plain:.1f} s, check {ours:.1f} s: {ours / plain:.1f} times as long")


def seconds_for(commands):
    started = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda command: subprocess.run(command, capture_output=True), commands))
    return time.perf_counter() - started
