"""Exit statuses, messages, JSON, and the files that commands write."""

import json
import os
import shutil
import sys
from collections.abc import Iterable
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
    """The path for --html. Raises InputError if a page would replace a file that is no page."""
    path = Path(name)
    is_page = path.suffix.lower() in (".html", ".htm")
    if not is_page and (path.is_file() or path.suffix.lower() in (".pl", ".pro", ".py", ".csv")):
        raise InputError(_("--html would overwrite {name}; name an .html file", name=name))
    return in_a_folder(path, "--html")


def plot_path(name: str) -> Path:
    if not name.lower().endswith(".svg"):
        raise InputError(_("--plot writes SVG; name an .svg file, not {name}", name=name))
    return in_a_folder(Path(name), "--plot")


def path_ending_in(suffix: str, name: str, option: str) -> Path:
    """The path for an option of output. Raises InputError unless it has that suffix.

    If the name is forgotten, the next word is a student's file, which must not be replaced.
    """
    if not name.lower().endswith(suffix):
        message = _(
            "{option} writes a {suffix} file, so it cannot write {name}",
            option=option,
            suffix=suffix,
            name=name,
        )
        raise InputError(message)
    return in_a_folder(Path(name), option)


def in_a_folder(path: Path, option: str) -> Path:
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(
            _("{option} needs a file in a folder that exists, not {name}", option=option, name=path)
        )
    return path


def refuse_overwriting(outputs: dict[str, str | None], inputs: Iterable[str]) -> None:
    """`outputs` gives the file that each option names. Raises InputError if one is an input."""
    existing = {option: name for option, name in outputs.items() if name and os.path.isfile(name)}
    for source in filter(os.path.isfile, inputs):
        for option, name in existing.items():
            if os.path.samefile(source, name):
                message = _(
                    "{option} would overwrite {name}, which is an input; name another file",
                    option=option,
                    name=name,
                )
                raise InputError(message)


def write_whole(path: Path, content: str | bytes) -> None:
    """Afterwards the file has all the content, or is as it was. Text is written as UTF-8."""
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        message = _("cannot write {path}: {reason}", path=path, reason=error.strerror)
        raise InputError(message) from None


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".pyswip-bridge-{os.getpid()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # a file that may not be written may not be replaced
                shutil.copymode(path, draft)  # marks that were private stay so
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
