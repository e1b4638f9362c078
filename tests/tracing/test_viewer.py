"""The viewer and the lesson notebook, in a real Chromium."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from pyswip_bridge import ALGORITHMS, load_problem, trace


def test_stepping_both_ways(view):
    page = view("routes", "--engine", "prolog")
    first = page.inner_html("#tree")
    page.click("#forward")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#count")).to_have_text("Step 3 / 38")
    expect(page.locator("#tree .node.open .note")).to_have_text(["f=7", "f=9"])
    page.click("#back")
    page.keyboard.press("ArrowLeft")
    assert page.inner_html("#tree") == first
    page.keyboard.press("End")
    expect(page.locator("#tree .on-path > title")).to_have_text(list("sefgt"))
    expect(page.locator("#graph .edge.on-path")).to_have_count(4)


def test_lit_lines_and_language(view):
    page = view("routes")
    page.locator("#slider").fill("9")
    expect(page.locator("#told")).to_have_text(
        "expo rule 6 f = 10 exceeds the bound 9; switch to e"
    )
    expect(page.locator("#prolog .lit")).to_have_text("F > Limit.")
    expect(page.locator("#prolog .in-clause")).to_have_count(3)
    expect(page.locator("#python .lit")).to_contain_text("# rule 6")
    page.click("#language")
    expect(page.locator("#told")).to_contain_text("правило 6 f = 10 больше предела 9")
    expect(page.locator("#forward")).to_have_text("Вперёд")


def test_playing_the_search_and_the_solution(view, stopped_clock):
    page = view("puzzle", "--start", "283/164/705")
    page.click("#play")
    stopped_clock.run_for(1000)
    expect(page.locator("#count")).to_contain_text("Step 3 /")
    page.click("#play")
    expect(page.locator("#play")).to_have_text("Play")
    for _ in range(5):
        page.click("#move-forward")
    expect(page.locator("#solution text")).to_have_text(list("12384765"))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_step_draws_on_a_phone(view, page, algorithm):
    page.set_viewport_size({"width": 360, "height": 740})
    view("blocks", "--algorithm", algorithm, "--max-steps", "150")
    told = page.evaluate("""data.steps.map((_, index) => {
        search.go(index);
        const said = byId("told").textContent + byId("why").textContent;
        return said + document.querySelectorAll(".current, .lit").length;
    })""")
    assert [text for text in told if "undefined" in text or not text.endswith("3")] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_long_run_is_cut_and_drawn_in_part(view):
    page = view("puzzle", "--algorithm", "вглубину")
    expect(page.locator("#notice")).to_contain_text("cut after 20000 steps")
    page.keyboard.press("End")
    assert 0 < page.locator("#tree .node").count() <= 180
    depth = int(page.inner_text("#limits").removeprefix("depth "))
    assert depth > 5000
    expect(page.locator("#tree .above")).to_have_text(f"⋮ more above: {depth - 39}")


def test_a_state_stays_text(view, write):
    name = "</script><b>$title<!--"
    page = view(write("<i>.csv", f"a,{name}"), "--start", "a", "--goal", name)
    page.keyboard.press("End")
    expect(page.locator("#state")).to_have_text(name)
    expect(page.locator("b:not(#rule), i")).to_have_count(0)


def test_the_lesson_runs_and_its_viewers_keep_apart(page, write):
    examples = Path(__file__).parents[2] / "examples"
    notebook = nbformat.read(examples / "lesson.ipynb", 4)
    NotebookClient(notebook, timeout=300).execute(cwd=str(examples))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert " a  d  b" in "".join(output.get("text", "") for output in outputs)
    html = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    assert "Пролог и Python дают одно и то же: 18 ходов" in html
    assert "поиск из книги раскрывает вершину c: она ждёт дольше" in html
    page.goto(write("lesson.html", f"<meta charset=utf-8>{html}").as_uri())
    one, other = (page.frame_locator("iframe").nth(place) for place in (0, 1))
    one.locator("#forward").click()
    expect(one.locator("#count")).to_contain_text("Шаг 2 /")
    expect(other.locator("#count")).to_contain_text("Шаг 1 /")


def test_a_notebook_that_drops_the_frame_shows_the_steps(page):
    page.set_content(trace(load_problem("routes"))._repr_html_())
    expect(page.locator("pre")).to_be_hidden()
    page.evaluate("document.querySelectorAll('iframe, style').forEach((each) => each.remove())")
    expect(page.locator("pre")).to_be_visible()
    expect(page.locator("pre")).to_contain_text("f = 10 exceeds the bound 9")
