"""What a user sees at particular steps, and on particular screens."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pyswip_bridge import load_problem, trace
from pyswip_bridge.tracing.viewer.page import Failure
from pyswip_bridge.tracing.viewer.page import page as page_of

SAMPLES = Path(__file__).with_name("samples")
EXAMPLES = Path(__file__).parents[2] / "examples"
WHOLE = (
    "(panel) => panel.scrollHeight <= panel.clientHeight && panel.scrollWidth <= panel.clientWidth"
)


def go(page, step):
    page.locator("#slider").fill(str(step - 1))


def notes(page, name):
    node = page.locator("#tree .node", has=page.locator(f"title:text-is('{name}')"))
    return node.locator(".note").all_text_contents()


def test_a_stale_entry_is_dropped_in_a_step(view):
    options = ["--start", "harbour", "--goal", "castle", "--algorithm", "a-star"]
    page = view(EXAMPLES / "village.csv", *options)
    page.evaluate("search.go(data.steps.findIndex((step) => step.kind === 'stale'))")
    expect(page.locator("#sentence")).to_contain_text("market with g = 4 is dropped")
    expect(page.locator("#waiting")).not_to_contain_text("market")


def test_what_waits_is_drawn_and_the_rest_can_be_opened(view):
    page = view(EXAMPLES / "jugs.pl", "--algorithm", "breadth-first")
    go(page, 30)
    expect(page.locator("#tree .open > title")).to_have_text(["jugs(0,1)"])
    shown, more = page.locator("#tree .node").count(), page.locator("#tree .more").first
    hidden = int(more.text_content())
    more.click()
    assert page.locator("#tree .node").count() >= shown + hidden - 1


@pytest.mark.parametrize(
    "arguments",
    [
        ["long_states.pl"],
        [
            "long_names.csv",
            "--start",
            "Главный корпус университета (северный вход)",
            "--goal",
            "Библиотека",
        ],
    ],
)
def test_long_names_are_whole_and_inside_their_boxes(view, arguments):
    page = view(SAMPLES / arguments[0], *arguments[1:])
    page.keyboard.press("End")
    faults = page.evaluate("""[...document.querySelectorAll(".node")].filter((node) => {
        const lines = [...node.querySelectorAll("text:not(.note, .estimate)")];
        const text = lines.map((line) => line.textContent).join("").replace("★", "");
        const room = node.querySelector("rect").getBBox().width;
        return text !== node.firstChild.textContent || lines.some((l) => l.getBBox().width > room);
    }).length""")
    assert (faults, page.locator(".node").count() > 8) == (0, True)


def test_equal_successors_are_nodes_of_their_own(view):
    page = view(SAMPLES / "parallel.csv", "--start", "home", "--goal", "work")
    go(page, 4)
    assert notes(page, "town") == ["f=2", "f=9"]
    page.keyboard.press("End")
    expect(page.locator("#graph .edge.on-path")).to_have_count(2)
    page = view("blocks", "--algorithm", "iterative-deepening")
    pictures = page.evaluate("[4, 5].map((step) => (search.go(step), byId('tree').innerHTML))")
    assert pictures[0] != pictures[1]


def test_a_node_that_is_cut_off_or_dead_is_no_open_leaf(view):
    page = view("routes", "--algorithm", "ida-star")
    go(page, 14)
    assert notes(page, "e") == ["f=9", "⊥"]
    page = view(SAMPLES / "no_solution.pl", "--algorithm", "rbfs")
    go(page, 9)
    assert notes(page, "d") == ["f=∞", "✕"]


def test_f_is_what_the_program_holds(view, write):
    page = view("routes")
    expect(page.locator("#sentence")).to_contain_text("gives the start f = 0")
    go(page, 10)
    assert [notes(page, name) for name in "sabc"] == [["f=7↑"], ["f=8↑"], ["f=10↑"], ["f=10"]]
    expect(page.locator("#graph .estimate")).to_contain_text(["h=7", "h=5"])
    page = view(write("p.pl", "start(a). goal(c). s(a,b). s(b,c). h(b,5)."), "--algorithm", "rbfs")
    go(page, 4)
    expect(page.locator("#sentence")).to_contain_text("g = 2, h = 0, but it inherits f = 6")
    assert notes(page, "c") == ["f=6↓"]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["blocks", "--algorithm", "depth-limited", "--max-depth", "3"], "в пределах глубины 3"),
        (["puzzle", "--start", "213/804/765"], "разная чётность"),
    ],
)
def test_the_reason_is_given_in_russian_too(view, arguments, reason):
    page = view(*arguments)
    page.click("#language")
    expect(page.locator("#notice")).to_contain_text(reason)


def test_each_answer_can_be_played(view):
    page = view("tree", "--algorithm", "depth-first", "--answers", "all")
    page.select_option("#answer", index=1)
    page.click("#move-forward")
    page.click("#move-forward")
    expect(page.locator("#solution")).to_have_text("f")
    page.keyboard.press("End")
    page.locator("#answer").press("ArrowLeft")
    expect(page.locator("#answer")).to_have_value("2 / 2")
    assert page.evaluate("search.length - search.position") == 2


def test_every_answer_is_counted(view):
    page = view("blocks", "--algorithm", "depth-limited", "--max-depth", "7", "--answers", "all")
    expect(page.locator("#answer option").last).to_have_text("238 / 238")


def test_a_slide_in_russian_is_whole_and_large_enough(view):
    page = view("tree", "--algorithm", "depth-limited")
    page.click("#language")
    page.keyboard.press("End")
    prose = page.locator("header, h2, #legend, #why, .c1, .sd").all_inner_texts()
    english = set(re.findall("[a-z]{3,}", " ".join(prose)))
    assert english <= {"nglish", "rolog", "ython", "nondet"}
    expect(page.locator("#limits")).to_have_text("глубина 3, предел глубины 10")
    assert [page.locator(panel).evaluate(WHOLE) for panel in ("#graph", "#tree")] == [True, True]
    assert page.locator("#legend").evaluate("(n) => parseFloat(getComputedStyle(n).fontSize)") >= 14


def test_the_keyboard_scrolls_a_wide_panel_and_focus_stays_in_view(view, page):
    page.set_viewport_size({"width": 360, "height": 740})
    view(EXAMPLES / "river.pl")
    page.keyboard.press("End")
    count = page.inner_text("#count")
    page.focus("#graph")
    page.evaluate("byId('graph').scrollLeft = 0")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#graph")).not_to_have_js_property("scrollLeft", 0)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#count")).to_have_text(count)
    page.focus("#python")
    for _ in range(9):
        page.keyboard.press("Shift+Tab")
        focus, header = page.locator(":focus").bounding_box(), page.locator("header").bounding_box()
        assert focus["y"] + focus["height"] / 2 > header["height"]


def test_a_phone_on_its_side_shows_the_tree_and_the_frontier(view, page):
    page.set_viewport_size({"width": 844, "height": 390})
    view("routes")
    assert page.locator("#tree").bounding_box()["height"] > 240
    for panel in ("#tree", "#waiting", "#why"):
        expect(page.locator(panel)).to_be_in_viewport(ratio=1)


@pytest.mark.usefixtures("stopped_clock")
def test_space_plays_after_a_click_and_a_reload_keeps_the_step(view):
    page = view("routes")
    page.click("#forward")
    page.click("#forward")
    page.reload()
    expect(page.locator("#count")).to_have_text("Step 3 / 38")
    page.click("#back")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")


def test_python_states_are_spelled_as_in_python(view):
    expect(view(EXAMPLES / "maze.py").locator("#state")).to_have_text("(0, 0)")


def test_practice_asks_and_explains(view):
    page = view("routes")
    page.click("#practice")
    expect(page.locator("#why")).to_have_text("Which node is next?")
    page.keyboard.press("End")
    expect(page.locator("#tree .node")).to_have_count(3)
    expect(page.locator("#solution")).to_be_hidden()
    page.click("#waiting button:has-text('e')")
    expect(page.locator("#why")).to_have_text("No. a is next: its f = 7 is the least.")
    for name in "abecfgt":
        page.locator("#tree .open", has=page.locator(f"title:text-is('{name}')")).locator(
            "rect"
        ).click(force=True)
    expect(page.locator("#why")).to_have_text("Right. The search ends here.")


def test_your_own_listing_is_lit(view):
    looping = Path(__file__).parents[1] / "marking" / "coursework" / "no_cycle_check.pl"
    page = view(looping, "--program", looping, "--max-steps", "40")
    go(page, 2)
    expect(page.locator("#prolog .lit")).to_contain_text("после(В,В1)")
    expect(page.locator("#python")).to_be_hidden()
    expect(page.locator("#notice")).to_contain_text("the cycle a → b → c → a")
    page.keyboard.press("End")
    assert page.locator("#tree .on-path > title").all_text_contents()[:6] == list("abcabc")
    expect(page.locator("#why")).to_contain_text("The trace is cut here")


def test_the_bound_is_that_of_the_node_in_hand(view):
    page = view("routes")
    for step, bound in [(10, 9), (13, "∞"), (18, "∞"), (29, "∞")]:
        go(page, step)
        expect(page.locator("#limits")).to_contain_text(f"bound {bound}")


def test_the_page_speaks_the_language_that_it_was_written_in(browser, cli, tmp_path):
    cli("trace", "routes", "--lang", "en", "--html", tmp_path / "p.html")
    with browser.new_context(locale="ru-RU") as context:
        page = context.new_page()
        page.goto((tmp_path / "p.html").as_uri())
        expect(page.locator("#forward")).to_have_text("Forward")


def test_a_failure_is_told_and_its_step_is_marked(page, write):
    found = trace(load_problem("tree"), "depth-limited", max_depth=1)
    failure = Failure("<i>Anna", [("expected", "<b>c"), ("got", "d")], "marks.html", wrong_step=2)
    write("marks.html", "<link rel=icon href=data:,>the marks")
    page.goto(write("anna.html", page_of(found, failure)).as_uri())
    expect(page.locator("h1")).to_contain_text("<i>Anna")
    expect(page.locator("#facts > *")).to_have_text(["expected", "<b>c", "got", "d"])
    expect(page.locator("#notice")).to_be_hidden()
    expect(page.locator("#count")).to_contain_text("Step 3 /")
    page.keyboard.press("Home")
    expect(page.locator(".at-fault")).to_have_count(0)
    page.click("#wrong-step")
    expect(page.locator(".at-fault #count")).to_contain_text("Step 3 /")
    page.click("#to-marks")
    expect(page.locator("body")).to_have_text("the marks")
