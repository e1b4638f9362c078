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
from pyswip_bridge.search.algorithms import ALGORITHMS
from pyswip_bridge.search.results import Trace
from pyswip_bridge.tracing.prolog_probes import clauses
from pyswip_bridge.tracing.remarks import with_remarks_translated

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
        (f"prolog/{path.relative_to(PROLOG).as_posix()}", _text(path), _lexer("prolog"))
        if path.suffix == ".pl"
        else (path.relative_to(PACKAGE).as_posix(), _text(path), _lexer("python"))
        for path in paths
    ]


def _text(path: Path) -> str:
    return with_remarks_translated(read_text(path), path.suffix)


def _lexer(language: str) -> Any:
    return (_BookLexer if language == "prolog" else PythonLexer)(stripnl=False)


def html_listings(trace: Trace) -> list[list[str] | None]:
    """The lines of the Prolog listing and of the Python one. A user's own search is only one."""
    if trace.program:
        texts = {trace.program.language: trace.program.text}
    else:
        algorithm = ALGORITHMS[trace.result.algorithm]
        texts = {"prolog": _text(algorithm.prolog_file), "python": _text(algorithm.python_file)}
    formatter: Any = HtmlFormatter(nowrap=True)
    return [
        highlight(texts[name], _lexer(name), formatter).split("\n")[:-1] if name in texts else None
        for name in ("prolog", "python")
    ]


def clause_lines(trace: Trace) -> list[list[int]]:
    """The first and the last line of each clause of our Prolog listing."""
    text = "" if trace.program else read_text(ALGORITHMS[trace.result.algorithm].prolog_file)
    return [[text.count("\n", 0, edge) + 1 for edge in each.span()] for each in clauses(text)]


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
