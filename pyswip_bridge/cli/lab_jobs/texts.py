"""Opening a user's file, and explaining it."""

import base64
from collections.abc import Iterator
from pathlib import Path, PurePath

from pyswip_bridge.cli import choices
from pyswip_bridge.cli.attempts import attempts
from pyswip_bridge.cli.lab_jobs.request import ENCODING, Reply, Request, allow, shortened
from pyswip_bridge.errors import InputError
from pyswip_bridge.files import read_text, text_of
from pyswip_bridge.marking.explain import explanation
from pyswip_bridge.marking.explain.text import explanation_text
from pyswip_bridge.marking.programs import with_files_beside_it
from pyswip_bridge.readers.python.notebook import code_of
from pyswip_bridge.student.submission import Text

_STAGES = 3  # of an explanation, each with the whole time limit
_GRACE = 10  # seconds


def open_files(request: Request) -> Iterator[Reply]:
    """The name and the text of each, whatever its encoding. They come in base64."""
    encoding = request.settings().encoding
    files = ((PurePath(name), base64.b64decode(data)) for name, data in request.given["files"])
    yield {"files": [_opened(path, data, encoding) for path, data in files]}


def _opened(path: PurePath, data: bytes, encoding: str | None) -> Text:
    if path.suffix.lower() == ".ipynb":
        return Text(f"{path.stem}.py", code_of(text_of(data, path, "utf-8"), path.name))
    return Text(path.name, text_of(data, path, encoding))


def explain(request: Request) -> Iterator[Reply]:
    name, seconds = request.given["name"], choices.timeout(request.settings())
    allow(_STAGES * seconds + _GRACE, seconds)
    texts = with_files_beside_it(_read(Path(name)), _read)
    found = explanation.explain(texts, seconds, is_own=True)
    if found.refusal:
        raise InputError(found.refusal)
    findings = [
        {"file": each.file or name, "line": each.line, "message": each.message}
        for each in found.findings
        if each.line
    ]
    with_steps = [each for each in attempts(found, name) if each.words[0] != "audit"]
    text = shortened(explanation_text(found, None))
    yield {"text": text, "findings": findings, "attempts": with_steps}


def _read(path: Path) -> Text:
    return Text(str(path), read_text(path, ENCODING))
