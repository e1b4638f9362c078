"""A table of heuristics as an SVG picture: a bar for each row's expansions."""

from html import escape
from itertools import groupby
from math import ceil, log10

from pyswip_bridge.heuristics.table import HeuristicTable
from pyswip_bridge.heuristics.table_text import mean, row_name, title_lines
from pyswip_bridge.language import _
from pyswip_bridge.search.words import grouped, number

_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"]

# Sizes are in pixels.
_FONT = 14
_LETTER = 8  # a generous width for one letter, since an SVG file cannot measure its own text
_LINE = 22  # from one line of text, or one bar, to the next
_MARGIN = 12
_BAR = 18  # its thickness, which leaves a gap between two bars
_ABOVE_BASELINE = 5  # where the middle of a line of text is, and so the middle of its bar
_SHORTEST_BAR = 1  # so that a search with one expansion still shows
_LONGEST_BAR = 440  # with the names and figures, the picture then fits the width of a page
_GAP = 6  # between a bar and its figure
_FIGURE = 100  # room for the longest, such as "> 2,000,000"
_LEAST_NAME = 16 * _LETTER  # room for a caption such as "length 12", however short the names are
_SCALE = 18  # from the foot of the grid to the baseline of its numbers


def plot(found: HeuristicTable) -> str:
    """The scale is logarithmic, since heuristics differ by factors."""
    names = list(dict.fromkeys(row_name(row, found) for row in found.rows))
    titles = [*title_lines(found), _("Expansions, on a logarithmic scale")]
    decades = ceil(log10(max(10, *(row.expanded for row in found.rows))))
    left = 2 * _MARGIN + max(_LEAST_NAME, _LETTER * max(map(len, names)))

    def x_of(expanded: float) -> float:
        return round(left + _LONGEST_BAR * log10(max(expanded, 1)) / decades, 1)

    marks = [_text(_MARGIN, _LINE * place, title) for place, title in enumerate(titles, 1)]
    top = y = _LINE * len(titles) + _MARGIN
    for length, rows in groupby(found.rows, lambda row: row.length):
        if length is not None:
            y += _LINE
            caption = _("length {length}", length=number(length))
            marks.append(_text(_MARGIN, y, caption, 'font-weight="bold"'))
        for row in rows:
            y += _LINE
            name, end = row_name(row, found), x_of(row.expanded) + _SHORTEST_BAR
            colour = _COLOURS[names.index(name) % len(_COLOURS)]
            middle = y - _ABOVE_BASELINE
            figure = "> " * (row.status == "limit") + mean(row.expanded, found)
            marks += [
                _text(left - _MARGIN, y, name, 'text-anchor="end"'),
                f'<path d="M{left},{middle}H{end:g}" stroke="{colour}" stroke-width="{_BAR}"/>',
                _text(end + _GAP, y, figure),
            ]
    bottom, grid = y + _MARGIN, []
    for power in range(decades + 1):
        x = x_of(10**power)
        grid.append(f'<path d="M{x},{top}V{bottom}" stroke="#d3d9e0"/>')
        grid.append(_text(x, bottom + _SCALE, grouped(10**power), 'text-anchor="middle"'))
    width = max(left + _LONGEST_BAR + _FIGURE, 2 * _MARGIN + _LETTER * max(map(len, titles)))
    height = bottom + _SCALE + _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'font-family="sans-serif" font-size="{_FONT}" fill="#1b2430">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(grid + marks)}</svg>\n'
    )


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {attributes}>{escape(text)}</text>'
