"""Where the package's own files are, and how users' files become text."""

import os
import re
from os import PathLike
from pathlib import Path

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import later

PACKAGE = Path(__file__).resolve().parent
# A wheel carries prolog/ inside the package; a clone has it beside the package.
PROLOG = PACKAGE / "prolog" if (PACKAGE / "prolog").is_dir() else PACKAGE.parent / "prolog"
# In prolog/problems/.
BOOK_PROBLEMS = [later("puzzle"), later("blocks"), later("queens"), later("tree"), later("routes")]
PROLOG_SUFFIXES = (".pl", ".pro", ".prolog")

MAX_FILE_BYTES = 50 * 2**20
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "cp1251", "cp866"]
_SAYS_LATIN_1 = rb"(?m)^[ \t]*:-\s*encoding\(\s*(iso_latin_1|octet)\s*\)"


def read_text(path: str | PathLike[str], encoding: str | None = None) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    return text_of(data, path, encoding)


def text_of(data: bytes, path: str | PathLike[str], encoding: str | None = None) -> str:
    try:
        text = data.decode(encoding or _declared_encoding(path, data) or detected_encoding(data))
    except (LookupError, UnicodeError) as error:
        raise InputError(
            f"cannot read {path}: {error}; name its encoding with --encoding"
        ) from None
    return text.removeprefix("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _declared_encoding(path: str | PathLike[str], data: bytes) -> str | None:
    """Our own files are UTF-8. A Prolog file may say that it is Latin-1."""
    if str(path).startswith((f"{PACKAGE}{os.sep}", f"{PROLOG}{os.sep}")):
        return "utf-8"
    return "latin-1" if re.search(_SAYS_LATIN_1, data) else None


def detected_encoding(data: bytes, among: list[str] = _ENCODINGS) -> str:
    import chardet  # slow to import, and the built-in problems never need it

    found = chardet.detect(
        data.rstrip(b"\x1a"),
        max_bytes=MAX_FILE_BYTES,
        include_encodings=among,
        no_match_encoding="cp1251" if "cp1251" in among else among[-1],
    )
    return found["encoding"] or "utf-8"
