from pathlib import Path

from playwright.sync_api import expect

COURSEWORK = Path(__file__).parents[1] / "marking" / "coursework"


def test_a_failing_row_links_to_its_own_code_on_its_smallest_graph(cli, page, write, tmp_path):
    right = write("<b>.pl", (COURSEWORK / "english.pl").read_text())
    cli("check", "11.1", right, COURSEWORK / "bfs_as_dfs.pl", "--html", tmp_path / "оценки #1.html")
    page.goto((tmp_path / "оценки #1.html").as_uri())
    expect(page.locator("tr.pass")).to_contain_text("<b>.pl")
    expect(page.locator("tr.fail")).to_contain_text("This is breadth-first search")
    page.click("a")
    page.click("#last")
    expect(page.locator("#prolog")).to_contain_text("append(Q,N,Q1)")
    expect(page.locator("#graph .edge")).to_have_count(4)
    expect(page.locator("#closed li")).to_have_count(5)


def test_the_page_behind_a_row_says_whose_fault_and_which(cli, page, write, tmp_path):
    folder = write(
        "class/Анна_1_assignsubmission_file/a.pl", (COURSEWORK / "bfs_as_dfs.pl").read_text()
    )
    cli("check", "11.1", folder.parents[1], "--html", tmp_path / "оценки #1.html")
    page.goto((tmp_path / "оценки #1.html").as_uri())
    assert page.locator("td").last.bounding_box()["width"] > page.viewport_size["width"] / 3
    page.click("a")
    for words in ("Анна", "expected", "got", "This is breadth-first search"):
        expect(page.locator("body")).to_contain_text(words)
    page.click("#to-marks")
    expect(page.locator("tr:target")).to_contain_text("Анна")


def test_marking_again_leaves_no_old_page(cli, write, tmp_path):
    html, viewers = tmp_path / "marks.html", tmp_path / "marks_files"
    cli("check", "11.1", COURSEWORK / "bfs_as_dfs.pl", "--html", html)
    assert [each.name for each in viewers.iterdir()] == ["1-1.html"]
    write("marks_files/notes.html", "the teacher's own")
    cli("check", "11.1", COURSEWORK / "english.pl", "--html", html)
    assert [each.name for each in viewers.iterdir()] == ["notes.html"]
