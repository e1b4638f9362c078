from pathlib import Path

from playwright.sync_api import expect

WORK = Path(__file__).parents[1] / "marking" / "coursework"


def test_a_failing_row_links_to_its_own_code_on_its_smallest_graph(cli, page, write, tmp_path):
    right = write("<b>.pl", (WORK / "english.pl").read_text())
    cli("check", "11.1", right, WORK / "bfs_as_dfs.pl", "--html", tmp_path / "оценки #1.html")
    page.goto((tmp_path / "оценки #1.html").as_uri())
    expect(page.locator("tr.pass")).to_contain_text("<b>.pl")
    expect(page.locator("tr.fail")).to_contain_text("This is breadth-first search")
    page.click("a")
    page.click("#last")
    expect(page.locator("#prolog")).to_contain_text("append(Q,N,Q1)")
    expect(page.locator("#graph .edge")).to_have_count(4)
    expect(page.locator("#closed li")).to_have_count(5)
