"""Practice: the page asks which node is next."""

from playwright.sync_api import expect


def practise(view, *arguments):
    page = view(*arguments)
    page.click("#practice")
    return page


def choose(page, names):
    for name in names:
        page.click(f"#waiting button:text-is('{name}')")


def test_after_a_dead_end_it_says_where_to_go_back(view):
    page = practise(view, "tree", "--algorithm", "depth-first")
    choose(page, "bdhc")
    expect(page.locator("#why")).to_have_text("No. h is a dead end, so go back to b: e is next.")


def test_the_list_does_not_give_the_answer_away(view):
    page = practise(view, "tree", "--algorithm", "breadth-first")
    expect(page.locator("#waiting-title")).to_have_text("Waiting, in no order")
    places = set()
    for name in "bcdef":
        places.add(page.locator("#waiting button").all_text_contents().index(name))
        choose(page, name)
    assert len(places) > 2
    expect(page.locator("#why")).to_have_text("Right. The search ends here.")


def test_it_goes_on_after_a_reload_a_double_click_and_home(view):
    page = practise(view, "tree", "--algorithm", "breadth-first")
    closed, why = page.locator("#closed li"), page.locator("#why")
    page.dblclick("#waiting button:text-is('b')")
    expect(why).to_have_text("Right. Which node is next?")
    expect(closed).to_have_text(["a", "b"])
    page.reload()
    expect(why).to_have_text("Which node is next?")
    page.click("#graph .node:has(title:text-is('c'))")
    expect(closed).to_have_text(["a", "b", "c"])
    page.keyboard.press("ArrowLeft")
    expect(why).to_contain_text("Step forward")
    page.keyboard.press("Home")
    expect(why).to_have_text("Which node is next?")
    expect(closed).to_have_text(["a"])
