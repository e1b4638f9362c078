"""The viewer by keyboard, on small and large screens, and on a slide."""

import subprocess
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

SAMPLES = Path(__file__).with_name("samples")
EXAMPLES = Path(__file__).parents[2] / "examples"
CONTROLS = """[...document.querySelectorAll("a, button, input, select, [tabindex]")]
    .filter((control) => control.checkVisibility())"""
BOXES = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"


def test_tab_visits_every_control_of_a_page_with_folded_nodes(view):
    page = view(EXAMPLES / "jugs.pl", "--algorithm", "breadth-first")
    page.keyboard.press("End")
    assert page.locator("#tree .more").count() > 1
    for place in range(page.evaluate(f"{CONTROLS}.length")):
        page.keyboard.press("Tab")
        assert page.evaluate(f"{CONTROLS}.indexOf(document.activeElement)") == place
    page.keyboard.press("ArrowLeft")
    shown = page.locator("#tree .node").count()
    page.locator("#tree .more").first.press("Space")
    assert page.locator("#tree .node").count() != shown
    expect(page.locator("#play")).to_have_text("Play")


def test_an_opened_node_stays_in_view(view):
    page = view("puzzle")
    page.keyboard.press("End")
    more = page.locator("#tree .node:has(.more)").first
    node = page.locator(f"#tree [data-node='{more.get_attribute('data-node')}'] rect")
    more.locator(".more").click()
    expect(node).to_be_in_viewport(ratio=1)


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 0 and down > 0


def test_nothing_overlaps_on_a_phone_on_its_side(view, page):
    page.set_viewport_size({"width": 844, "height": 390})
    view(SAMPLES / "long_states.pl", "--algorithm", "breadth-first")
    page.locator("#slider").fill("8")
    for scrolled in range(0, page.evaluate("document.body.scrollHeight"), 150):
        page.evaluate(f"scrollTo(0, {scrolled})")
        panels = page.locator("section").evaluate_all(BOXES)
        assert not any(overlap(*pair) for pair in combinations(panels, 2)), scrolled
    for whole in ("h1", "#waiting", "#closed"):
        assert page.locator(whole).evaluate("(each) => each.scrollWidth <= each.clientWidth")


@pytest.mark.parametrize("size", [(1280, 720), (844, 390)])  # which turn the graph both ways
def test_loops_and_arcs_that_lead_back_stay_inside_the_drawing(view, page, write, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    arcs = "a,a,1\na,a,12\na,b,2\nb,c,3\nc,a,1\nc,c,4\na,d,5"
    view(write("loops.csv", arcs), "--start", "a", "--goal", "d")
    (frame,) = page.locator("#graph svg").evaluate_all(BOXES)
    for box in page.locator("#graph .edge, #graph .cost").evaluate_all(BOXES):
        assert frame["left"] < box["left"] <= box["right"] < frame["right"]
        assert frame["top"] < box["top"] <= box["bottom"] < frame["bottom"]
    costs = page.locator("#graph .behind-cost, #graph .node rect").evaluate_all(BOXES)
    assert not any(overlap(*pair) for pair in combinations(costs, 2))


def test_a_board_is_large_enough_to_read(view):
    page = view("queens", "--algorithm", "depth-first")
    for panel in ("#state", "#solution"):
        assert page.locator(f"{panel} .frame").bounding_box()["height"] > 150


def test_only_the_moved_block_changes_its_place(view):
    page = view("blocks", "--algorithm", "breadth-first")
    places = (
        "(all) => all.map((t) => [t.textContent, t.getAttribute('x'), t.getAttribute('y')] + '')"
    )
    for _ in range(4):
        before = set(page.locator("#solution text").evaluate_all(places))
        page.click("#move-forward")
        assert len(set(page.locator("#solution text").evaluate_all(places)) - before) == 1


def test_an_unsolvable_board_is_shown(view):
    page = view("puzzle", "--start", "213/804/765")
    expect(page.locator("#state text")).to_have_text(list("21384765"))


def rendered(svg):
    """The colour at each point of the drawing, as MuPDF draws it: it reads no style sheet."""
    image = svg.with_suffix(".pam")
    subprocess.run(["mutool", "draw", "-q", "-c", "rgba", "-o", image, svg], check=True)
    header, _, pixels = image.read_bytes().partition(b"ENDHDR\n")
    columns = int(header.split()[2])
    left, top, width, _ = map(float, ElementTree.parse(svg).getroot().get("viewBox").split())

    def colour(x, y):
        column, row = (int(length * columns / width) for length in (x - left, y - top))
        return pixels[4 * (row * columns + column) :][:4].hex()

    return colour


@pytest.mark.parametrize("panel", ["tree", "graph"])
def test_a_saved_drawing_needs_no_style_sheet(view, tmp_path, panel):
    page = view("routes")
    page.locator("#slider").fill("9")
    with page.expect_download() as saving:
        page.click(f"#save-{panel}")
    saving.value.save_as(saved := tmp_path / saving.value.suggested_filename)
    assert saved.name == f"{panel}-10.svg"
    colour = rendered(saved)
    corner = """(node) => {
        const { e, f } = node.transform.baseVal[0].matrix;
        const box = node.querySelector("rect").getBBox();
        return [e + box.x, f + box.y, box.width];
    }"""
    for look, fill in [(".current", "ffe680ff"), (".on-path:not(.current)", "e8ecf1ff")]:
        x, y, width = page.locator(f"#{panel} .node{look}").first.evaluate(corner)
        assert colour(x + 6, y + 6) == fill
        assert colour(x - 5, y - 5) == "ffffffff"  # and not what lies behind on the slide
        inked = [dx for dx in range(5, int(width) - 5) if colour(x + dx, y + 16) < "80"]
        assert (inked[0] + inked[-1]) / 2 == pytest.approx(width / 2, abs=3)  # the name is centred
