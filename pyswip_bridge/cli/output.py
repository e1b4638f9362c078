"""Exit statuses, messages and JSON."""

import json
import sys
from pathlib import Path
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _

GOOD, BAD, BAD_INPUT, LIMIT, INTERRUPTED = 0, 1, 2, 3, 130
STATUSES = {
    **dict.fromkeys(["solved", "agree"], GOOD),
    **dict.fromkeys(["no-solution", "differ"], BAD),
    **dict.fromkeys(["limit", "inconclusive"], LIMIT),
    "error": BAD_INPUT,
}


def say(message: str) -> None:
    print(message, file=sys.stderr)


def print_json(data: Any) -> None:
    print(json.dumps(data, ensure_ascii=False))


def page_path(name: str) -> Path:
    """A slip on the command line must not put a page in the place of someone's work."""
    path = Path(name)
    is_page = path.suffix.lower() in (".html", ".htm")
    if not is_page and (path.is_file() or path.suffix.lower() in (".pl", ".pro", ".py", ".csv")):
        raise InputError(_("--html would overwrite {name}; name an .html file", name=name))
    return in_a_folder(path, "--html")


def plot_path(name: str) -> Path:
    if not name.lower().endswith(".svg"):
        raise InputError(_("--plot writes SVG; name an .svg file, not {name}", name=name))
    return in_a_folder(Path(name), "--plot")


def in_a_folder(path: Path, option: str) -> Path:
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(
            _("{option} needs a file in a folder that exists, not {name}", option=option, name=path)
        )
    return path
