"""Exam variants as one file to print: a page for each student, and then the keys."""

from html import escape
from pathlib import Path
from typing import Any

from pyswip_bridge.language import _, translated
from pyswip_bridge.quiz.statements import rules, task
from pyswip_bridge.quiz.text import answers, givens, key_table, origin
from pyswip_bridge.quiz.variants import Quiz, Variant
from pyswip_bridge.tracing.html_file import VIEWER, html_file
from pyswip_bridge.tracing.small_graph import small_graph

_BLANK_ROWS = 16  # as many as can be written in; a longer answer goes on overleaf

_SHEET = Path(__file__).with_name("sheet")


def quiz_page(quiz: Quiz) -> str:
    tables = [key_table(variant) for variant in quiz.variants]
    blank = [tables[0][0], *[[""] * 4] * _BLANK_ROWS]
    sheets, keys = [], []
    for number, (variant, table) in enumerate(zip(quiz.variants, tables, strict=True), 1):
        sheets.append(_sheet(quiz, number, variant, blank))
        keys.append(_key(number, variant, table))
    legend = _("★ marks the goal, and ⊥ a node at the depth limit.")
    return html_file(
        _SHEET / "quiz.html",
        translated(quiz.algorithm.title),
        [_drawing(variant) for variant in quiz.variants],
        ["dagre"],
        [VIEWER / "draw.js", VIEWER / "graph.js", _SHEET / "quiz.js"],
        sheets="\n".join(sheets),
        keys_title=_tag("h1", _("Keys, for the teacher")) + _tag("p", f"{origin(quiz)}. {legend}"),
        keys="\n".join(keys),
    )


def _drawing(variant: Variant) -> dict[str, Any]:
    nodes = list(variant.graph.moves)
    return {
        "graph": small_graph(variant.graph.problem("quiz"), nodes.index),
        "states": [{"label": node} for node in nodes],
        "layers": [[*map(nodes.index, layer)] for layer in variant.graph.layers],
    }


def _sheet(quiz: Quiz, number: int, variant: Variant, blank: list[list[str]]) -> str:
    parts = [
        _tag("h1", _("Variant {number}", number=number)),
        _line_to_fill(_("Name and group:")),
        _tag("p", task(quiz.algorithm)),
        _tag("p", rules(quiz.algorithm)),
        "<figure></figure>",
        *(_tag("small", line) for line in givens(quiz, variant)),
        _table(blank),
        _line_to_fill(_("Order of expansions:")),
        _line_to_fill(_("Path and cost:")),
    ]
    return f'<section class="sheet">{"".join(parts)}</section>'


def _key(number: int, variant: Variant, table: list[list[str]]) -> str:
    title = _tag("h2", _("Key to variant {number}", number=number))
    lines = "".join(_tag("p", line) for line in answers(variant))
    return f'<section class="key">{title}{lines}{_table(table)}</section>'


def _table(rows: list[list[str]]) -> str:
    head, *body = rows
    lines = ["".join(_tag("th", cell) for cell in head)]
    lines += ["".join(_tag("td", cell) for cell in row) for row in body]
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _line_to_fill(caption: str) -> str:
    return f'<p class="to-fill">{escape(caption)}</p>'


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"
