"""The files in a folder or a zip, and in the zips inside. Nothing is unpacked onto the disk."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import MAX_FILE_BYTES, detected_encoding
from pyswip_bridge.language import _

MOST_NESTING = 3  # zips within zips
MOST_FILES = 20_000  # in one zip, those inside it included
MOST_BYTES = 500 * 2**20  # unpacked from it
_HAS_UTF8_NAMES = 0x800
_FAULTS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class File(NamedTuple):
    parts: tuple[str, ...]  # of its path, from the folder or zip that was named
    read: Callable[[int], bytes]  # at most so many bytes; raises InputError
    fault: str | None = None  # why a zip could not be opened

    @property
    def name(self) -> str:
        return self.parts[-1]


def files_in(path: Path) -> Iterator[File]:
    if not path.is_dir():
        yield from _opened(File((), partial(_read_file, path)), path.name, path)
        return
    for each in sorted(path.rglob("*")):
        parts = each.relative_to(path).parts
        if not _is_hidden(parts) and (each.is_file() or not any(each.glob("*"))):
            file = File(parts, partial(_read_file, each))
            yield from _opened(file, each.name, each)


def _opened(file: File, name: str, path: Path) -> Iterator[File]:
    if name.lower().endswith(".zip"):
        yield from _Unpacking().files(file, path, 1)
    else:
        yield file


class _Unpacking:
    """Counts what has been taken from one zip, whatever sizes its headers claim."""

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def files(self, archive: File, source: Path | IO[bytes], level: int) -> list[File]:
        try:
            if level > MOST_NESTING:
                raise InputError(_("zips are nested more than {most} deep", most=MOST_NESTING))
            opened = zipfile.ZipFile(source)
            if self._files + len(opened.infolist()) > MOST_FILES:
                raise InputError(_("it holds more than {most:,} files", most=MOST_FILES))
        except _FAULTS as error:
            return [archive._replace(fault=_("the zip cannot be opened: {error}", error=error))]
        self._files += len(opened.infolist())
        found = []
        for member, name in zip(opened.infolist(), _names(opened), strict=True):
            parts = PurePosixPath(name.replace("\\", "/")).parts
            parts = tuple(part for part in parts if part not in ("/", ".."))
            if parts and not _is_hidden(parts):
                file = File(archive.parts + parts, partial(self._read, opened, member))
                found += self._inner(file, level) if name.lower().endswith(".zip") else [file]
        return found or [archive._replace(fault=_("the zip is empty"))]

    def _inner(self, archive: File, level: int) -> list[File]:
        try:
            return self.files(archive, io.BytesIO(archive.read(MAX_FILE_BYTES)), level + 1)
        except InputError as error:
            return [archive._replace(fault=str(error))]

    def _read(self, opened: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
        if member.file_size > most:
            raise _too_large(most)
        if self._bytes + member.file_size > MOST_BYTES:
            raise InputError(_("the zip unpacks to more than {size} MB", size=MOST_BYTES >> 20))
        self._bytes += member.file_size  # zipfile reads no more than that
        return _read(partial(opened.open, member), most)


def _read_file(path: Path, most: int) -> bytes:
    return _read(lambda: path.open("rb"), most)


def _read(opening: Callable[[], IO[bytes]], most: int) -> bytes:
    try:
        with opening() as stream:
            data = stream.read(most + 1)
    except _FAULTS as error:
        raise InputError(_("it cannot be read: {error}", error=error)) from None
    if len(data) > most:
        raise _too_large(most)
    return data


def _too_large(most: int) -> InputError:
    return InputError(_("it is larger than the limit of {size} MB", size=most >> 20))


def _names(opened: zipfile.ZipFile) -> list[str]:
    """An old zip does not say how its names are encoded, and zipfile takes them for CP437."""
    old = {
        member.filename: member.filename.encode("cp437", "replace")
        for member in opened.infolist()
        if not (member.flag_bits & _HAS_UTF8_NAMES or member.filename.isascii())
    }
    encoding = detected_encoding(b"\n".join(old.values()), ["utf-8", "cp866"]) if old else "ascii"
    names = (member.filename for member in opened.infolist())
    return [old[name].decode(encoding, "replace") if name in old else name for name in names]


def _is_hidden(parts: tuple[str, ...]) -> bool:
    return any(part.startswith((".", "__")) for part in parts)
