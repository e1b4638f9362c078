"""The two listings of an algorithm, highlighted: for a terminal, and as HTML lines."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.prolog import PrologLexer
from pygments.lexers.python import PythonLexer
from pygments.token import Name, String

from pyswip_bridge.search.algorithms import Algorithm


class _BookLexer(PrologLexer):
    """Pygments takes a capitalised Cyrillic name for an atom; it is a variable."""

    def get_tokens_unprocessed(self, text: str, *_: Any, **__: Any) -> Iterator[Any]:
        for place, kind, value in super().get_tokens_unprocessed(text):
            is_variable = kind in (String.Atom, Name.Function) and value[0].isupper()
            yield place, Name.Variable if is_variable else kind, value


def _sources(algorithm: Algorithm) -> list[tuple[str, str, Any]]:
    return [
        (f"{folder}/{path.name}", path.read_text(encoding="utf-8"), lexer)
        for folder, path, lexer in [
            ("prolog", algorithm.prolog_file, _BookLexer()),
            ("native", algorithm.python_file, PythonLexer()),
        ]
    ]


def html_lines(algorithm: Algorithm) -> list[list[str]]:
    formatter: Any = HtmlFormatter(nowrap=True)
    return [
        highlight(text, lexer, formatter).splitlines() for _, text, lexer in _sources(algorithm)
    ]


def print_side_by_side(algorithm: Algorithm) -> None:
    from rich.console import Console  # the viewer, which uses this file too, has no need of it
    from rich.syntax import Syntax
    from rich.text import Text

    console = Console(highlight=False)
    if console.no_color:  # rich would still use bold and italics
        console = Console(highlight=False, color_system=None)
    width = (console.width - 3) // 2
    columns = []
    for name, text, lexer in _sources(algorithm):
        column = [Text(name, style="bold"), Text("─" * width)]
        for line in Syntax("", lexer, theme="ansi_light").highlight(text).split():
            column += _folded(line, console, width)
        columns.append(column)
    console.print(f"{algorithm.name}: {algorithm.book_name}, {algorithm.source}\n", style="bold")
    for left, right in zip_longest(*columns, fillvalue=Text()):
        row = Text.assemble(left, " " * (width - len(left)), " │ ", right)
        row.rstrip()
        console.print(row)


def _folded(line: Any, console: Any, width: int) -> list[Any]:
    """A long line goes on beneath itself, indented, so that the code keeps its shape."""
    if len(line) <= width:
        return [line]
    indent = min(len(line) - len(line.plain.lstrip()), width // 2)
    parts = line[indent:].wrap(console, width - indent - 2)
    for count, part in enumerate(parts):
        part.rstrip()
        part.pad_left(indent + 2 * bool(count))
    return list(parts)
