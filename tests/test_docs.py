"""The manual's examples are run, and its links and tables are checked."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pyswip_bridge import ALGORITHMS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
STUDENTS_GUIDE = ROOT / "docs" / "students-guide.md"
TEACHERS_GUIDE = ROOT / "docs" / "teachers-guide.md"
RUSSIAN_PAGES = [STUDENTS_GUIDE, TEACHERS_GUIDE]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def having(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@having("pycon")
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@having("console")
def test_commands(page, tmp_path):
    for folder in ("examples", "prolog"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "COLUMNS": "80", "LC_ALL": "C.UTF-8"}
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8"
        )
        status = re.search(r"# (?:exits with|код выхода) (\d)$", command)
        assert (done.returncode, done.stderr) == (int(status[1]) if status else 0, ""), command
        assert doctest.OutputChecker().check_output(expected, done.stdout, doctest.ELLIPSIS), (
            done.stdout
        )


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def links(page):
    """The file and the anchor of each link within the project. Either may be left out."""
    targets = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [(page.parent / name if name else page, anchor) for name, anchor in targets]


def anchors(page):
    """As GitHub makes them: a heading in lower case, with hyphens for spaces and no other signs."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    to_headings = [(file, anchor) for file, anchor in links(page) if anchor]
    assert [
        (file.name, anchor) for file, anchor in to_headings if anchor not in anchors(file)
    ] == []


@pytest.mark.parametrize("page", RUSSIAN_PAGES, ids=lambda page: page.name)
def test_a_russian_page_leads_to_no_english_one(page):
    assert {file for file, _ in links(page) if file.suffix == ".md"} <= set(RUSSIAN_PAGES)


def test_the_teachers_guide_prints_its_exercise_file():
    exercise = (ROOT / "examples" / "ru" / "jugs.toml").read_text("utf-8")
    assert blocks(TEACHERS_GUIDE, "toml") == [exercise]


def test_the_students_guide_mends_its_example(cli, write):
    faulty, mended = re.findall(r"`(append\(.*?\))`", prose(STUDENTS_GUIDE))
    lab = (ROOT / "examples" / "ru" / "lab.pl").read_text("utf-8").replace(faulty, mended)
    done = cli("check", ROOT / "examples" / "ru" / "jugs.toml", write("lab.pl", lab), "--json")
    assert (done.status, done.json["results"][0]["points"]) == (0, 10)


def test_the_table_of_commands(cli):
    commands = re.findall(r"^    (\w+) ", cli("--help").out, re.M)
    table = re.findall(r"^\| `(\w+)", prose(ROOT / "docs" / "commands.md"), re.M)
    assert "solve" in commands
    assert set(commands) <= set(table)


def test_the_table_of_algorithms():
    book = (ROOT / "docs" / "book.md").read_text("utf-8")
    for row in ALGORITHMS.values():
        assert f"| `{row.name}` | {row.book_name} | {row.source} | `{row.goal}` |" in book
