import re

import pytest
from playwright.sync_api import expect

from pyswip_bridge import ALGORITHMS


@pytest.mark.parametrize(
    ("algorithm", "language"), [("a-star", "en"), ("rbfs", "ru"), ("iterative-deepening", "ru")]
)
def test_each_student_has_one_page_with_the_graph_and_no_key(
    cli, page, tmp_path, algorithm, language
):
    path = tmp_path / "quiz.html"
    options = ["--variants", 3, "--seed", 5, "--lang", language, "--html", path, "--json"]
    variants = cli("quiz", algorithm, *options).json["variants"]
    page.goto(path.as_uri())
    page.emulate_media(media="print")
    sheets, keys = page.locator(".sheet").all(), page.locator(".key").all()
    for variant, sheet, key in zip(variants, sheets, keys, strict=True):
        costs = sorted(map(int, sheet.locator(".cost").all_text_contents()))
        assert costs == sorted(cost for _, _, cost in variant["arcs"])
        drawn = {
            f"{node}{node}{'★' * (node == 'T')}" + f"h={h}" * ALGORITHMS[algorithm].informed
            for node, h in variant["estimates"].items()
        }
        assert sheet.locator("tr:has(td)").count() >= key.locator("tr:has(td)").count()
        assert sheet.locator("td").first.bounding_box()["height"] > 19  # 5 mm to write in
        assert set(sheet.locator(".node").all_text_contents()) == drawn
        assert sheet.evaluate("sheet => sheet.scrollHeight <= sheet.clientHeight")
        answer = " → ".join(variant["path"])
        expect(key).to_contain_text(answer)
        expect(sheet).not_to_contain_text(answer)
    pages = re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))
    assert len(pages) == 3 + (3 if algorithm == "iterative-deepening" else 1)  # its keys are long
