"""Listings in both languages, highlighted: for a terminal, and as HTML lines."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.prolog import PrologLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Name, String

from pyswip_bridge.files import PACKAGE, PROLOG, read_text
from pyswip_bridge.search.algorithms import Algorithm

_GUTTER = " │ "


class _BookLexer(PrologLexer):
    """Pygments takes a capitalised Cyrillic name for an atom; it is a variable."""

    def get_tokens_unprocessed(self, text: str, *_: Any, **__: Any) -> Iterator[Any]:
        for place, kind, value in super().get_tokens_unprocessed(text):
            is_variable = kind in (String.Atom, Name.Function) and value[0].isupper()
            yield place, Name.Variable if is_variable else kind, value


def _sources(*paths: Path) -> list[tuple[str, str, Any]]:
    """The name, text and lexer of each file."""
    return [
        (f"prolog/{path.relative_to(PROLOG).as_posix()}", read_text(path), _BookLexer())
        if path.suffix == ".pl"
        else (path.relative_to(PACKAGE).as_posix(), read_text(path), PythonLexer())
        for path in paths
    ]


def html_lines(algorithm: Algorithm) -> list[list[str]]:
    files = algorithm.prolog_file, algorithm.python_file
    formatter: Any = HtmlFormatter(nowrap=True)
    return [highlight(text, lexer, formatter).splitlines() for _, text, lexer in _sources(*files)]


def print_listings(title: str, in_prolog: list[Path], in_python: list[Path]) -> None:
    """Side by side if they fit so, and otherwise one under the other. No line is folded."""
    from rich.console import Console  # the viewer, which uses this file too, has no need of it
    from rich.syntax import Syntax
    from rich.text import Text

    def column(paths: list[Path]) -> list[Text]:
        lines: list[Text] = []
        for name, text, lexer in _sources(*paths):
            code = Syntax("", lexer, theme="ansi_light").highlight(text).split()
            lines += [Text(), Text(name, style="bold"), Text("─" * max(map(len, code))), *code]
        return lines

    console = Console(highlight=False, soft_wrap=True)
    if console.no_color:  # rich would still use bold and italics
        console = Console(highlight=False, soft_wrap=True, color_system=None)
    left, right = column(in_prolog), column(in_python)
    width = max(map(len, left))
    console.print(title, style="bold")
    if width + len(_GUTTER) + max(map(len, right)) > console.width:
        rows = left + right
    else:
        rows = [Text()] + [
            Text.assemble(one, " " * (width - len(one)), _GUTTER, other)
            for one, other in zip_longest(left[1:], right[1:], fillvalue=Text())
        ]
    for row in rows:
        row.rstrip()
        console.print(row)
