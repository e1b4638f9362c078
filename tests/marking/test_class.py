"""A class as it is handed in: nobody vanishes, and nothing harms the teacher."""

import io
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
