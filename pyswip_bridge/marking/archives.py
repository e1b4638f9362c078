"""The files in a folder or a zip, and in the zips inside. Nothing is unpacked onto the disk."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import MAX_FILE_BYTES, detected_encoding
from pyswip_bridge.language import _

MOST_NESTING = 3  # zips within zips
MOST_FILES = 20_000  # in one zip, those inside it included
MOST_BYTES = 500 * 2**20  # unpacked from it
_HAS_PASSWORD, _HAS_UTF8_NAMES = 0x1, 0x800
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others whole
_LEFT_BY_TOOLS = {
    "__MACOSX",
    "__pycache__",
    "__init__.py",
    "site-packages",
    "Thumbs.db",
    "desktop.ini",
}
_FAULTS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class File(NamedTuple):
    parts: tuple[str, ...]  # of its path, from the folder or zip that was named
    read: Callable[[int], bytes]  # at most so many bytes; raises InputError
    fault: str | None = None  # why a zip could not be opened
    is_folder: bool = False

    @property
    def name(self) -> str:
        return self.parts[-1]


def files_in(path: Path) -> Iterator[File]:
    """A folder with nothing in it counts as a file, since it may be all that a student sent."""
    if not path.is_dir():
        yield from _opened(File((), partial(_read_file, path)), path.name, path)
        return
    inside = (
        File(each.relative_to(path).parts, partial(_read_file, each), is_folder=not each.is_file())
        for each in sorted(path.rglob("*"))
    )
    for file in _visible(inside):
        yield from _opened(file, file.name, path.joinpath(*file.parts))


def _opened(file: File, name: str, path: Path) -> Iterator[File]:
    if _is_zip(name) and not file.is_folder:
        yield from _Unpacking().files(file, path, 1)
    else:
        yield file


class _Unpacking:
    """Counts what has been taken from one zip, whatever sizes its headers claim."""

    def __init__(self) -> None:
        self._files = self._bytes = 0

    def files(self, archive: File, source: Path | IO[bytes], level: int) -> list[File]:
        if level > MOST_NESTING:
            fault = _("zips are nested more than {most} deep", most=MOST_NESTING)
            return [archive._replace(fault=fault)]
        try:
            opened = zipfile.ZipFile(source)
        except _FAULTS as error:
            return [archive._replace(fault=_why_unread(error))]
        if self._files + len(opened.infolist()) > MOST_FILES:
            fault = _("the zip holds more than {most:,} files", most=MOST_FILES)
            return [archive._replace(fault=fault)]
        self._files += len(opened.infolist())
        found = []
        for member in _visible(self._members(opened)):
            file = member._replace(parts=archive.parts + member.parts)
            is_zip = _is_zip(file.name) and not file.is_folder
            found += self._inner(file, level) if is_zip else [file]
        return found or [archive._replace(fault=_("the zip is empty"))]

    def _members(self, opened: zipfile.ZipFile) -> Iterator[File]:
        for member, name in zip(opened.infolist(), _names(opened), strict=True):
            path = name.replace("\\", "/")
            parts = tuple(part for part in PurePosixPath(path).parts if part.strip("/."))
            yield File(parts, partial(self._read, opened, member), is_folder=path.endswith("/"))

    def _inner(self, archive: File, level: int) -> list[File]:
        try:
            return self.files(archive, io.BytesIO(archive.read(MAX_FILE_BYTES)), level + 1)
        except InputError as error:
            return [archive._replace(fault=str(error))]

    def _read(self, opened: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
        if member.flag_bits & _HAS_PASSWORD:
            raise InputError(_("the zip has a password"))
        if member.compress_type not in _BOUNDED_METHODS:
            raise InputError(_("the zip uses an unusual compression; pack it again with Deflate"))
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
        raise InputError(_why_unread(error)) from None
    if len(data) > most:
        raise _too_large(most)
    return data


def _why_unread(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return _("it cannot be read: {error}", error=error.strerror)
    return _("the zip is damaged, or is no zip")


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


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _visible(files: Iterable[File]) -> list[File]:
    """Less what is hidden or left by tools, and less the folders that hold something else."""
    kept = {}
    for file in files:
        parts = tuple(takewhile(_is_shown, file.parts))
        kept[parts] = file if parts == file.parts else file._replace(parts=parts, is_folder=True)
    filled = {parts[:length] for parts in kept for length in range(len(parts))}
    return [
        file for parts, file in kept.items() if parts and not (file.is_folder and parts in filled)
    ]


def _is_shown(name: str) -> bool:
    return not name.startswith((".", "~$")) and name not in _LEFT_BY_TOOLS
