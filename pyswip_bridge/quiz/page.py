"""Exam variants as one file to print: a page for each student, and then the keys."""

from dataclasses import replace
from html import escape
from math import ceil
from pathlib import Path
from typing import Any

from pyswip_bridge.language import _, translated
from pyswip_bridge.quiz.key_table import key_table
from pyswip_bridge.quiz.statements import rules, task
from pyswip_bridge.quiz.text import answers, givens, origin
from pyswip_bridge.quiz.variants import Quiz, Variant
from pyswip_bridge.tracing.small_graph import small_graph
from pyswip_bridge.tracing.viewer.html_file import VIEWER, html_file

_ROWS_IN_A_TABLE = 16  # as many as can be written in; a longer answer gets two, side by side
_SPARE_ROWS = 2  # for a row that is struck out

_SHEET = Path(__file__).with_name("sheet")


def quiz_page(quiz: Quiz) -> str:
    tables = [key_table(variant) for variant in quiz.variants]
    blank = _blank_tables(tables)
    sheets, keys = [], []
    for number, (variant, table) in enumerate(zip(quiz.variants, tables, strict=True), 1):
        sheets.append(_sheet(quiz, number, variant, blank))
        keys.append(_key(number, variant, table))
    legend = _(
        "★ marks the goal, and ⊥ a node at the depth limit. A figure in brackets is f, and nodes "
        "of equal f may stand in OPEN in any order."
    )
    return html_file(
        _SHEET / "quiz.html",
        translated(quiz.algorithm.title),
        [_drawing(quiz, variant) for variant in quiz.variants],
        ["dagre"],
        [VIEWER / "draw.js", VIEWER / "graph.js", _SHEET / "quiz.js"],
        sheets="\n".join(sheets),
        keys_title=_tag("h1", _("Keys, for the teacher")) + _tag("p", f"{origin(quiz)}. {legend}"),
        keys="\n".join(keys),
    )


def _blank_tables(keys: list[list[list[str]]]) -> str:
    """Empty tables with room for the longest key, the same on every sheet."""
    heading, needed = keys[0][0], max(len(key[1:]) for key in keys) + _SPARE_ROWS
    count = 1 if needed <= _ROWS_IN_A_TABLE else 2
    rows = [[""] * len(heading)] * ceil(needed / count)
    return f'<div class="blank">{_table([heading, *rows]) * count}</div>'


def _drawing(quiz: Quiz, variant: Variant) -> dict[str, Any]:
    nodes = list(variant.graph.moves)
    problem = variant.graph.problem("quiz")
    if not quiz.algorithm.informed:
        problem = replace(problem, heuristic=None)
    return {
        "graph": small_graph(problem, nodes.index),
        "states": [{"label": node} for node in nodes],
        "layers": [[*map(nodes.index, layer)] for layer in variant.graph.layers],
    }


def _sheet(quiz: Quiz, number: int, variant: Variant, blank: str) -> str:
    parts = [
        _tag("h1", _("Variant {number}", number=number)),
        _line_to_fill(_("Name and group:")),
        _tag("p", task(quiz.algorithm)),
        _tag("p", rules(quiz.algorithm)),
        "<figure></figure>",
        *(_tag("small", line) for line in givens(quiz, variant)),
        blank,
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
