"""One self-contained page, from the parts in viewer/."""

import json
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from pyswip_bridge.language import current_language

_PARTS = Path(__file__).parent / "viewer"


def html_file(
    name: str, title: str, data: Any, libraries: list[str], scripts: list[str], **markup: str
) -> str:
    """Fills name.html, in the style of name.css. Its scripts are given `data`."""
    sources = [
        f"/*\n{_read(f'vendor/{each}.LICENSE')}*/\n{_read(f'vendor/{each}.min.js')}"
        for each in libraries
    ]
    sources += [_read(f"{each}.js") for each in scripts]
    return Template(_read(f"{name}.html")).substitute(
        markup,
        language=current_language(),
        title=escape(title),
        style=_read(f"{name}.css"),
        drawing_style=_read("drawing.css"),
        # With no "<" in it, no state's name can end the script element.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        scripts="\n".join(f"<script>{source}</script>" for source in sources),
    )


def _read(name: str) -> str:
    return (_PARTS / name).read_text(encoding="utf-8")
