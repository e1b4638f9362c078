"""Reading a Python program leaves the user's files as they were."""

import os
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from pyswip_bridge import load_problem, solve
from pyswip_bridge.readers.python.disk import DraftDisk

SEARCH = """
import json, os, pathlib, shutil
def onward(n):
    IN_A_MOVE
    return [n + 1, n * 2]
def find(first, last):
    line = [[first]]
    while line:
        trail = line.pop(0)
        if trail[-1] == last:
            return trail
        line += [trail + [m] for m in onward(trail[-1])]
"""
WRITING = {
    "over a file": "print(find(1, 10), file=open('results.txt', 'w', encoding='utf-8'))",
    "at its end": "with open('results.txt', 'a') as file: file.write(str(find(1, 10)))",
    "in a new folder": "os.mkdir('out'); pathlib.Path('out/r').write_text(str(find(1, 10)))",
    "after removing one": "os.remove('results.txt'); find(1, 10)",
    "and renaming": "open('new', 'x').close(); os.replace('new', 'results.txt'); find(1, 10)",
    "a copy": "shutil.copy('results.txt', 'old.txt'); find(1, 10)",
    "what it reads back": "json.dump([1, 10], open('task', 'w')); find(*json.load(open('task')))",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("results.txt").write_text("mine")
    return tmp_path


def path_and_files(folder, text):
    Path("p.py").write_text(text)
    path = solve(load_problem("p.py"), "breadth-first").path
    return path, {each.name: each.read_text() for each in folder.iterdir() if each.name != "p.py"}


@pytest.mark.parametrize("guard", ["True", "__name__ == '__main__'"])
@pytest.mark.parametrize("how", WRITING)
def test_a_program_that_writes(folder, how, guard):
    text = SEARCH.replace("IN_A_MOVE", "pass") + f"if {guard}:\n    {WRITING[how]}\n"
    assert path_and_files(folder, text) == ([1, 2, 4, 5, 10], {"results.txt": "mine"})


def test_moves_that_keep_a_log(folder):
    logging = "with open('results.txt', 'a') as log: log.write('.')"
    text = SEARCH.replace("IN_A_MOVE", logging) + "find(1, 10)"
    assert path_and_files(folder, text) == ([1, 2, 4, 5, 10], {"results.txt": "mine"})


DATABASE = """
import sqlite3
with sqlite3.connect(ADDRESS) as log:
    log.execute("insert into tasks values (1, 10)")
sqlite3.connect("new.db").execute("create table paths(path)")
find(*sqlite3.connect(ADDRESS).execute("select min(first), sum(last) from tasks").fetchone())
"""


@pytest.mark.parametrize("address", ["'my tasks.db'", "'file:my%20tasks.db?mode=rw', uri=True"])
def test_a_program_sees_its_database_and_its_own_changes_but_leaves_none(folder, address):
    with closing(sqlite3.connect("my tasks.db")) as database:
        database.executescript("create table tasks(first, last); insert into tasks values (1, 2)")
    before = Path("my tasks.db").read_bytes()
    Path("p.py").write_text(SEARCH.replace("IN_A_MOVE", "") + DATABASE.replace("ADDRESS", address))
    assert solve(load_problem("p.py"), "breadth-first").path == [1, 2, 3, 6, 12]
    assert Path("my tasks.db").read_bytes() == before
    assert not Path("new.db").exists()


def test_a_draft_goes_on_from_the_real_file(folder):
    with DraftDisk().in_use():
        with open("results.txt", "a") as file:
            file.write(", and more")
        assert Path("results.txt").read_text() == "mine, and more"
        with pytest.raises(FileNotFoundError):
            Path("absent").read_text()
    assert Path("results.txt").read_text() == "mine"


def test_other_threads_and_later_callers_have_the_real_disk(folder):
    with DraftDisk().in_use():
        kept = os.remove
        thread = threading.Thread(target=Path("theirs").write_text, args=["real"])
        thread.start()
        thread.join()
    kept("results.txt")
    assert [each.read_text() for each in folder.iterdir()] == ["real"]
