"""Marks go back to Moodle: its grading worksheet, and a page for each student."""

import csv
import io
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

WORK = Path(__file__).with_name("coursework")
RIGHT = (WORK / "class/comment/first.pl").read_text("utf-8")
WRONG = (WORK / "class/numbered/2.pl").read_text("utf-8")
EXERCISE = """
    version = 1
    statement = "Search <twice>."
    [[part]]
    kind = "search"
    algorithm = "11.1"
    name = "=one<"
    points = 1
    [[part]]
    kind = "search"
    algorithm = "breadth-first"
    points = 7
"""
ENGLISH = [
    *["Identifier", "Full name", "Status", "Grade", "Maximum Grade", "Online text"],
    *["Last modified (grade)", "Feedback comments"],
]
RUSSIAN = [
    *[
        "Идентификатор",
        "Полное имя",
        "Статус",
        "Оценка",
        "Максимальная оценка",
        "Ответ в виде текста",
    ],
    *["Последнее изменение (оценка)", "Отзыв в виде комментария"],
]


@pytest.fixture
def lab(write, tmp_path):
    for name, text in {
        "Анна_1_assignsubmission_file/right.pl": RIGHT,
        "Борис_2_assignsubmission_file/report.docx": "",
        "Вера_3_assignsubmission_file/right.pl": RIGHT,
        ".Глеб_Г_11_assignsubmission_file/broken.pl": "a(",
        "Дина_Д_12_assignsubmission_file/wrong.pl": WRONG,
    }.items():
        write(f"class/{name.lstrip('.')}", text)
    return write("lab.toml", EXERCISE), tmp_path / "class"


def sheet(header, prefix, maximum):
    typed = {3: ("55", "well done")}
    rows = [header]
    for number in (1, 2, 3, 4, 11):
        grade, comment = typed.get(number, ("", ""))
        rows.append([f"{prefix}{number}", "Имя, Ф.", "-", grade, maximum, 'a;\n"b"', "-", comment])
    return rows


def saved(path, rows, separator=",", encoding="utf-8-sig", before=""):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    path.write_bytes((before + text.getvalue()).encode(encoding))
    return path


def filled(cli, lab, path):
    done = cli("check", *lab, "--worksheet", path, "--csv", path.with_name("out.csv"))
    text = path.with_name("out.csv").read_bytes().decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text))), done.err


@pytest.mark.parametrize(
    ("rows", "saving", "grade"),
    [
        (sheet(ENGLISH, "Participant ", "100.00"), (), "12.5"),
        (sheet(ENGLISH, "Participant ", "100,00"), (";", "cp1251", "sep=;\r\n"), "12.5"),
        (sheet(RUSSIAN, "Участник", "100,00"), (), "12,5"),
        (sheet(RUSSIAN, "Участник", "4"), (";", "cp1251"), "0,5"),
        (sheet(RUSSIAN, "Участник", "8,00"), ("\t", "utf-16"), "1"),
    ],
)
def test_the_worksheet_as_moodle_and_excel_save_it(cli, lab, tmp_path, rows, saving, grade):
    found, warnings = filled(cli, lab, saved(tmp_path / "in.csv", rows, *saving))
    assert [row[3] for row in found[1:]] == [grade, "", "55", "", "0"]
    comments = [row[7] for row in found[1:]]
    assert comments[0].startswith("'=one&lt;: pass<br>breadth-first: ")
    assert (comments[1:4], comments[4].count("error (")) == (["", "well done", ""], 1)
    assert [row[:3] + row[4:7] for row in found] == [row[:3] + row[4:7] for row in rows]
    assert "Дина_Д_12_assignsubmission_file/wrong.pl has no row" in warnings.replace("\\", "/")


def test_a_groups_grade_goes_to_its_members_and_not_to_its_number(cli, lab, tmp_path):
    rows = [["Identifier", "Full name", "Group", "Grade"]]
    rows += [
        [f"Participant {n}", "A", group, ""] for n, group in [(1, "B"), (7, "Анна"), (8, "Анна")]
    ]
    found, _warnings = filled(cli, lab, saved(tmp_path / "in.csv", rows))
    assert [row[3] for row in found[1:]] == ["", "1", "1"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,mark\na,1", "not Moodle's grading worksheet"),
        ("Identifier,Grade,Scale\nParticipant 1,,good", "on a scale"),
        ("Identifier,Grade\nParticipant 99,", "the same assignment"),
        ('Identifier,Grade\n"Participant 1,', "quote left open"),
        ("Identifier,Grade\nParticipant 1,7,5", "more cells"),
        ("Identifier,Grade,Maximum grade\nParticipant 1,,10.янв", "no number"),
        ("Identifier,Grade,Maximum grade\nParticipant 1,,", "no number"),
    ],
)
def test_a_worksheet_that_cannot_be_filled_says_why(cli, lab, write, tmp_path, text, cause):
    done = cli("check", *lab, "--worksheet", write("in.csv", text), "--csv", tmp_path / "out.csv")
    assert (done.status, cause in done.err, (tmp_path / "out.csv").exists()) == (2, True, False)


def test_each_student_gets_a_page_of_their_own(cli, lab, page, tmp_path):
    path = lab[1] / "feedback.zip"
    for _again in range(2):  # the first zip is nobody's work, and may be replaced
        assert len(cli("check", *lab, "--feedback", path, "--json").json["results"]) == 5
    with zipfile.ZipFile(path) as archive:
        archive.extractall(tmp_path / "pages")
        fields = [name.split("_", 4) for name in archive.namelist()]  # as Moodle reads a name
    assert {tuple(each[2:4]) for each in fields} == {("assignsubmission", "file")}
    pages = {each[1]: tmp_path / "pages" / "_".join(each) for each in fields}
    assert set(pages) == {"1", "2", "3", "11", "12"}
    for name, *_rest in fields:
        having = [each for each in pages.values() if name[:4] in each.read_text("utf-8")]
        assert len(having) == 1
    assert not any(tmp_path.name in each.read_text("utf-8") for each in pages.values())
    page.goto(pages["12"].as_uri())
    expect(page.locator("#outcome")).to_contain_text("0/8")
    expect(page.locator("#statement")).to_have_text("Search <twice>.")
    expect(page.locator("section").first).to_contain_text("A cut")


def test_a_forgotten_name_does_not_lose_the_class(cli, lab, tmp_path):
    export = tmp_path / "class.zip"
    with zipfile.ZipFile(export, "w") as archive:
        archive.writestr("a.pl", RIGHT)
    before = export.read_bytes()
    done = cli("check", lab[0], "--feedback", export, lab[1])
    assert (done.status, export.read_bytes()) == (2, before)
