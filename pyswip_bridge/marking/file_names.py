"""The names of files as text, whichever encoding the student's machine gave them."""

import os
import zipfile
from collections.abc import Iterable

from pyswip_bridge.files import detected_encoding

_HAS_UTF8_NAMES = 0x800


def names_in(opened: zipfile.ZipFile) -> list[str]:
    """The names of a zip's members, decoded.

    An old zip does not say how its names are encoded, and zipfile takes them for CP437.
    """
    old = {
        member.filename: member.filename.encode("cp437", "replace")
        for member in opened.infolist()
        if not (member.flag_bits & _HAS_UTF8_NAMES or member.filename.isascii())
    }
    encoding = _encoding_of(old.values(), ["utf-8", "cp866"]) if old else "ascii"
    names = (member.filename for member in opened.infolist())
    return [old[name].decode(encoding, "replace") if name in old else name for name in names]


def readable(name: str) -> str:
    """The name as text. On the disk it is bytes, which after an old zip may not be UTF-8."""
    data = os.fsencode(name)
    try:
        return data.decode("utf-8")
    except UnicodeError:
        return data.decode(_encoding_of([data], ["cp1251", "cp866"]), "replace")


def _encoding_of(names: Iterable[bytes], among: list[str]) -> str:
    try:
        return detected_encoding(b"\n".join(names), among)
    except UnicodeError:  # a misspelt name changes no mark
        return among[-1]
