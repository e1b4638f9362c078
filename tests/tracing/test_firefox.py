"""The viewer in Firefox."""

import pytest
from firefox import firefox_tab


@pytest.fixture
def tab(tmp_path):
    with firefox_tab(tmp_path) as opened:
        yield opened


def test_a_search_is_stepped_through_in_firefox(cli, tab, tmp_path):
    cli("trace", "routes", "--html", tmp_path / "routes.html")
    tab.open((tmp_path / "routes.html").as_uri())
    tab.click("#forward")
    for key in ["ArrowRight"] * 9 + ["ArrowLeft"]:
        tab.press(key)
    assert tab.texts("#count") == ["Step 10 / 38"]
    assert {"f=7↑", "f=8↑", "f=10↑", "f=10"} <= set(tab.texts("#tree .note"))
    assert [len(tab.texts(each)) for each in ("#prolog .lit", "#python .lit")] == [1, 1]
    assert len(tab.texts("#graph .node")) == 9
    tab.press("End")
    tab.click("#language")
    assert tab.texts("#count") == ["Шаг 38 / 38"]
    assert tab.errors == []

    (tmp_path / "broken.html").write_text("<script>missing()</script>")
    tab.open((tmp_path / "broken.html").as_uri())
    assert tab.texts("script") == ["missing()"]
    tab.wait_for_an_error()
    assert tab.errors == ["ReferenceError: missing is not defined"]  # so errors would be seen
