"""A class as it is handed in: nobody vanishes, and nothing harms the teacher."""

import io
import socket
import sys
import zipfile
from pathlib import Path

import pytest

WORK = Path(__file__).with_name("coursework")
RIGHT = (WORK / "own_names.pl").read_text()
RIGHT_PY = (WORK / "arg_order.py").read_text()
MAIN, SEARCH = (
    RIGHT.split("layers([[N|R]|_]")[0],
    "layers([[N|R]|_]" + RIGHT.split("layers([[N|R]|_]")[1],
)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def moodle(student, number):
    return f"{student}_{number}_assignsubmission_file_"


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"a.pl": RIGHT})


CLASS = {
    f"{moodle('Анна', 1)}/lab.pl.txt": RIGHT,
    f"{moodle('Анна', 1)}/report.docx": "",
    f"{moodle('Борис', 2)}/lab.zip": zipped(
        {
            "lab/main.pl": ":- consult(rest).\n" + MAIN,
            "lab/rest.pl": SEARCH,
            "__MACOSX/._main.pl": "?",
        }
    ),
    f"{moodle('Вера', 3)}/report.docx": "",
    f"{moodle('Глеб', 4)}/lab.zip": "no zip",
    f"{moodle('Дина', 5)}main.py": "from tools import deque\n" + RIGHT_PY,
    f"{moodle('Дина', 5)}tools.py": "from collections import deque",
    f"{moodle('Егор', 6)}/a.pl": MAIN,
    f"{moodle('Егор', 6)}/b.pl": SEARCH,
    f"{moodle('Жанна', 7)}/deep.zip": nested(5),
    f"{moodle('Зоя', 8)}/big.pl": " " * 2**21,
    f"{moodle('Иван', 10)}/.lab.pl": RIGHT,
    f"{moodle('Кира', 11)}/__main__.py": RIGHT_PY,
    f"{moodle('Лев', 12)}/lab.txt": RIGHT_PY,
    f"{moodle('Мия', 13)}/lab.zip": zipped({"a.py": "", "venv/site-packages/b.py": RIGHT_PY}),
    f"{moodle('Нина', 14)}/lab.zip": zipped({"a.pl": RIGHT}, zipfile.ZIP_LZMA),
    f"{moodle('Анна', 9)}/old.pl": "a(",
    f"{moodle('Анна', 9)}/new.py": RIGHT_PY,
}
VERDICTS = [
    *[("Анна", "pass"), ("Анна", "pass"), ("Борис", "pass"), ("Вера", "review"), ("Глеб", "error")],
    *[("Дина", "pass"), ("Егор", "pass"), ("Жанна", "error"), ("Зоя", "error")],
    *[("Иван", "review"), ("Кира", "pass"), ("Лев", "review"), ("Мия", "error"), ("Нина", "error")],
]


@pytest.mark.parametrize("is_zipped", [True, False])
def test_a_moodle_export(cli, tmp_path, is_zipped):
    export = tmp_path / ("class.zip" if is_zipped else "class")
    if is_zipped:
        export.write_bytes(zipped(CLASS))
    for name, content in {} if is_zipped else CLASS.items():
        (export / name).parent.mkdir(parents=True, exist_ok=True)
        (export / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    before = sorted(tmp_path.rglob("*"))
    done = cli("check", "breadth-first", export, "--json", "--timeout", "60")
    assert sorted((row["student"], row["verdict"]) for row in done.json["results"]) == VERDICTS
    assert (done.status, sorted(tmp_path.rglob("*"))) == (1, before)


@pytest.mark.parametrize("encoding", ["cp866", "utf-8"])
def test_names_in_an_old_zip(cli, tmp_path, encoding):
    name = "Иванов.pl".encode(encoding)
    data = zipped({"x" * (len(name) - 3) + ".pl": RIGHT, "../../out.pl": RIGHT})
    (tmp_path / "old.zip").write_bytes(data.replace(b"x" * (len(name) - 3) + b".pl", name))
    rows = cli("check", "breadth-first", tmp_path / "old.zip", "--json").json["results"]
    assert sorted(Path(row["file"]).name for row in rows) == ["out.pl", "Иванов.pl"]


def test_a_plain_folder_has_a_row_for_each_file(cli, write):
    folder = write("class/a.pl", RIGHT).parent
    for name in ["a.docx", "b.docx", "marks.csv", "notes.txt", "c/report.pdf", "d/report.pdf"]:
        write(f"class/{name}", "words")
    write("class/d/main.pl", ":- [rest].\n" + MAIN)
    write("class/d/rest.pl", SEARCH)
    (folder / "e.zip").write_bytes(zipped({"lab.pl": RIGHT, "try.pl": "a."}))
    rows = cli("check", "breadth-first", folder, "--json").json["results"]
    assert {Path(row["file"]).relative_to(folder).as_posix(): row["verdict"] for row in rows} == {
        "a.pl": "pass",
        "b.docx": "review",
        "c/report.pdf": "review",
        "d/main.pl": "pass",
        "e.zip/lab.pl": "pass",
    }
    assert cli("check", "breadth-first", folder / "*.pl").status == 0  # as Windows leaves it


@pytest.mark.parametrize("folder", ["", "class/", "year/group/"])
def test_nobody_vanishes_from_a_zipped_folder(cli, tmp_path, folder):
    right = {"И.И.Иванов.pl": RIGHT, "a/lab.pl": RIGHT, "b/one.pl": RIGHT, "b/two.pl": RIGHT}
    unread = dict.fromkeys(["И.П.Петров.docx", "c.pages", "d", "e/", "b/three.pdf", "f/f.md"], "")
    unread["g.txt"] = RIGHT_PY
    others = dict.fromkeys(["И.И.Иванов.pdf", "a/pictures/1.png", "x.xlsx", "x_files/1-1.html"], "")
    files = {folder + name: text for name, text in (right | unread | others).items()}
    (tmp_path / "class.zip").write_bytes(zipped(files))
    rows = cli("check", "breadth-first", tmp_path / "class.zip", "--json").json["results"]
    verdicts = dict.fromkeys(right, "pass") | dict.fromkeys(unread, "review")
    assert {Path(row["file"]): row["verdict"] for row in rows} == {
        tmp_path / "class.zip" / folder / name: verdict for name, verdict in verdicts.items()
    }


def test_a_zip_that_cannot_be_read_says_why(cli, tmp_path):
    whole = zipped({"a.pl": RIGHT})
    flags = whole.index(b"PK\1\2") + 8
    archives = {
        "damaged": whole[:-30],
        "empty": zipped({}),
        "password": whole[:flags] + b"\1" + whole[flags + 1 :],
        "unusual compression": zipped({"a.pl": RIGHT}, zipfile.ZIP_BZIP2),
    }
    for cause, data in archives.items():
        (tmp_path / "work.zip").write_bytes(data)
        (row,) = cli("check", "breadth-first", tmp_path / "work.zip", "--json").json["results"]
        assert (row["verdict"], cause in row["message"]) == ("error", True)


def test_a_csv_that_cannot_be_written_is_refused_before_the_marking(cli, tmp_path):
    done = cli("check", "breadth-first", WORK / "seen.pl", "--csv", tmp_path / "no" / "marks.csv")
    assert (done.status, done.out, "a folder that exists" in done.err) == (2, "", True)


HARMS = [
    "open(MARKS, 'w')",
    "print(open(MARKS).read())",
    "import os; os.remove(MARKS)",
    "import os; os.rename(MARKS, 'mine')",
    "import os; os.truncate(MARKS, 0)",
    "import os; os.listdir(os.path.dirname(MARKS))",
    "import pathlib; pathlib.Path(MARKS).write_text('')",
    "import os; os.system('echo > ' + MARKS)",
    "import multiprocessing as m; m.get_context('spawn').Process(target=print).start()",
    "import sqlite3; sqlite3.connect(MARKS).execute('create table t(a)')",
    "import ctypes",
    "import socket; socket.create_connection(('127.0.0.1', PORT))",
]


def test_a_python_submission_cannot_harm_the_teacher(cli, write):
    marks = write("marks.csv", "marks")
    with socket.create_server(("127.0.0.1", 0)) as server:
        given = f"MARKS, PORT = {str(marks)!r}, {server.getsockname()[1]}\n"
        for count, harm in enumerate(HARMS):
            folder = write(f"class/{count}.py", f"{given}{harm}\n{RIGHT_PY}").parent
        rows = cli("check", "breadth-first", folder, "--json", "--timeout", "60").json["results"]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert ([row for row in rows if row["verdict"] != "error"], len(rows)) == ([], len(HARMS))
    assert marks.read_text() == "marks"


def test_it_has_the_standard_library_and_a_scratch_folder(grade):
    imports = "import collections, dataclasses, decimal, heapq, logging, queue, random, tempfile\n"
    text = f"{imports}open('log.txt', 'w').write('hello')\nopen('log.txt').read()\n{RIGHT_PY}"
    assert grade("breadth-first", text)["verdict"] == "pass"


def test_the_kernel_confines_it_without_the_interpreters_guard(child, write, tmp_path):
    marks = write("marks.csv", "marks")
    (tmp_path / "scratch").mkdir()
    code = f"""
        import os, sys
        from pyswip_bridge.student.python import confine
        os.chdir({str(tmp_path / "scratch")!r})
        sys.addaudithook = lambda _: None
        confine.confine([os.path.dirname(os.__file__)])
        try:
            open({str(marks)!r}, "a")
        except PermissionError:
            print("refused")
    """
    assert child(code) == ("refused" if has_landlock() else "")


def has_landlock():
    if sys.platform != "linux":
        return False
    from py_landlock import LandlockError, get_abi_version

    try:
        return get_abi_version() > 0
    except LandlockError:
        return False
