"""One self-contained page, from a template, its style sheet and its scripts."""

import json
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from pyswip_bridge.language import current_language

VIEWER = Path(__file__).parent


def html_file(
    template: Path,
    title: str,
    data: Any = None,
    libraries: Sequence[str] = (),
    scripts: Sequence[Path] = (),
    **markup: str,
) -> str:
    """The page whose body is the template, filled in and styled by the .css file beside it.

    Its scripts get `data`, and what they draw is styled alike on every page.
    """
    sources = [*map(_library, libraries), *map(_read, scripts)]
    styles = [VIEWER / "drawing.css"] if scripts else []
    body = Template(_read(template)).substitute(
        markup,
        title=escape(title),
        # With no "<" in it, no state's name can end the script element.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        scripts="\n".join(f"<script>{source}</script>" for source in sources),
    )
    return Template(_read(VIEWER / "frame.html")).substitute(
        language=current_language(),
        allowed_scripts="'unsafe-inline'" if scripts else "'none'",
        title=escape(title),
        style="\n".join(map(_read, [*styles, template.with_suffix(".css")])),
        body=body,
    )


def _library(name: str) -> str:
    vendor = VIEWER / "vendor"
    return f"/*\n{_read(vendor / f'{name}.LICENSE')}*/\n{_read(vendor / f'{name}.min.js')}"


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
