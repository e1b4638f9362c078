"""The files in a folder or a zip, and in the zips inside. Nothing is unpacked onto the disk."""

import io
import os
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import MAX_FILE_BYTES
from pyswip_bridge.language import _
from pyswip_bridge.marking.file_names import names_in, readable
from pyswip_bridge.marking.moodle import holds_only_feedback, participant_in

MOST_NESTING = 3  # zips within zips
MOST_FILES = 20_000  # of one student's, in a zip
MOST_BYTES = 200 * 2**20  # unpacked for one student
# A whole zip may unpack to this many bytes, and to this many more for each byte of its own.
_MOST_BYTES_IN_ALL, _MOST_GROWTH = 2**30, 4
_HAS_PASSWORD = 0x1
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others whole
_LEFT_BY_TOOLS = {"__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini"}
_MARK_OF_A_VENV = "pyvenv.cfg"
_FAULTS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)

Parts = tuple[str, ...]
Wanted = Callable[[str], int]  # the most bytes that a file of this path may have; 0 if unwanted


class Kind(Enum):
    FILE = auto()
    EMPTY_FOLDER = auto()  # it may be all that a student sent
    HIDDEN = auto()  # a file or a whole folder, hidden or left by a tool
    UNOPENED = auto()  # a zip or a folder


class File(NamedTuple):
    parts: Parts  # of its path, from the folder or zip that was named
    kind: Kind = Kind.FILE
    data: bytes | None = None  # if it was wanted, and could be read
    fault: str | None = None  # why it could not be read
    on_disk: Path | None = None  # itself, or the zip that it is in


def files_in(path: Path, wanted: Wanted) -> list[File]:
    """Everything that is there. A file that is named by itself has no parts."""
    if not path.is_dir():
        return _from_disk((), path, wanted)
    found = []

    def note_unread(error: OSError) -> None:
        found.append(
            File(_parts(Path(error.filename), path), Kind.UNOPENED, fault=_why_unread(error))
        )

    for folder, folders, names in os.walk(path, onerror=note_unread):
        here = _parts(Path(folder), path)
        hidden = [name for name in folders if _is_left_out(Path(folder, name))]
        folders[:] = [name for name in folders if name not in hidden]
        if here and not (folders or names or hidden):
            found.append(File(here, Kind.EMPTY_FOLDER))
        for name in [*hidden, *names]:
            parts = (*here, readable(name))
            if name in hidden or _is_hidden(name):
                found.append(File(parts, Kind.HIDDEN))
            else:
                found += _from_disk(parts, Path(folder, name), wanted)
    return sorted(found, key=lambda file: file.parts)


def _parts(path: Path, root: Path) -> Parts:
    return tuple(map(readable, path.relative_to(root).parts))


def _is_left_out(folder: Path) -> bool:
    is_venv = os.path.exists(folder / _MARK_OF_A_VENV)
    return _is_hidden(folder.name) or is_venv or folder.is_symlink()


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _LEFT_BY_TOOLS


def _from_disk(parts: Parts, path: Path, wanted: Wanted) -> list[File]:
    if parts and not path.is_file():  # reading a named pipe would never end
        return [File(parts, fault=_("it is not an ordinary file"))]
    if is_zip(path.name) and holds_only_feedback(path):  # from the last marking of this folder
        return [File(parts, Kind.HIDDEN)]
    if is_zip(path.name):
        found = _Unpacking(wanted, path.stat().st_size).files(parts, path, 1)
    else:
        found = [_file(parts, wanted(str(path)), partial(_read, lambda: path.open("rb")))]
    return [file._replace(on_disk=path) for file in found]


def _file(parts: Parts, most: int, read: Callable[[int], bytes]) -> File:
    try:
        return File(parts, data=read(most) if most else None)
    except InputError as error:
        return File(parts, fault=str(error))


def owner_of(parts: Parts) -> Parts:
    """The first parts of the path, which say whose the file is.

    Moodle names a student's folder or files after them. Elsewhere, a zip is one student's.
    """
    for place, part in enumerate(parts):
        if participant := participant_in(part):
            return (*parts[:place], participant.prefix)
    zips = [place for place, part in enumerate(parts) if is_zip(part)]
    return parts[: zips[0] + 1] if zips else ()


class _Unpacking:
    """Counts what has been taken from one zip, so that no student can use up another's share."""

    def __init__(self, wanted: Wanted, size: int) -> None:
        self._wanted = wanted
        self._bytes_left = _MOST_BYTES_IN_ALL + _MOST_GROWTH * size
        self._files: Counter[Parts] = Counter()
        self._bytes: Counter[Parts] = Counter()

    def files(self, archive: Parts, source: Path | IO[bytes], level: int) -> list[File]:
        try:
            if level > MOST_NESTING:
                raise InputError(_("zips are nested more than {most} deep", most=MOST_NESTING))
            with _opened(source) as opened:
                found = list(self._members(archive, opened, level))
            if not found:
                raise InputError(_("the zip is empty"))
        except InputError as error:
            return [File(archive, Kind.UNOPENED, fault=str(error))]
        return found

    def _members(self, archive: Parts, opened: zipfile.ZipFile, level: int) -> Iterator[File]:
        for inner, kind, member in _listing(opened):
            parts = archive + inner
            owner = owner_of(parts)
            self._files[owner] += 1
            read = partial(self._read, opened, member, owner)
            if self._files[owner] > MOST_FILES:
                if self._files[owner] == MOST_FILES + 1:
                    fault = _("the zip holds more than {most:,} files", most=MOST_FILES)
                    yield File(parts, Kind.UNOPENED, fault=fault)
            elif kind is not Kind.FILE:
                yield File(parts, kind)
            elif not is_zip(parts[-1]):
                yield _file(parts, self._wanted("/".join(parts)), read)
            elif (packed := _file(parts, MAX_FILE_BYTES, read)).data is None:
                yield packed._replace(kind=Kind.UNOPENED)
            else:
                yield from self.files(parts, io.BytesIO(packed.data), level + 1)

    def _read(
        self, opened: zipfile.ZipFile, member: zipfile.ZipInfo, owner: Parts, most: int
    ) -> bytes:
        size = member.file_size  # zipfile reads no more than that, whatever the data holds
        if member.flag_bits & _HAS_PASSWORD:
            raise InputError(_("the zip has a password"))
        if member.compress_type not in _BOUNDED_METHODS:
            raise InputError(_("the zip uses an unusual compression; pack it again with Deflate"))
        if size > most:
            raise _too_large(most)
        if self._bytes[owner] + size > MOST_BYTES:
            raise InputError(_("the zip unpacks to more than {size} MB", size=MOST_BYTES >> 20))
        if size > self._bytes_left:
            raise InputError(_("the whole zip unpacks to too much; unpack it, and name the folder"))
        self._bytes[owner] += size
        self._bytes_left -= size
        return _read(partial(opened.open, member), most)


def _opened(source: Path | IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except _FAULTS as error:
        raise InputError(_why_unread(error)) from None


def _listing(opened: zipfile.ZipFile) -> Iterator[tuple[Parts, Kind, zipfile.ZipInfo]]:
    """The zip's members. A hidden folder comes once, and one that holds something not at all."""
    names = [name.replace("\\", "/") for name in names_in(opened)]
    paths = [tuple(part for part in name.split("/") if part.strip(".")) for name in names]
    filled = {parts[:length] for parts in paths for length in range(len(parts))}
    venvs = {parts[:-1] for parts in paths if parts[-1:] == (_MARK_OF_A_VENV,)}
    times_seen: Counter[Parts] = Counter()
    for member, name, parts in zip(opened.infolist(), names, paths, strict=True):
        if hidden := _hidden_beginning(parts, venvs):
            times_seen[hidden] += 1
            if times_seen[hidden] == 1:
                yield hidden, Kind.HIDDEN, member
        elif parts and not name.endswith("/"):
            times_seen[parts] += 1
            yield _numbered(parts, times_seen[parts]), Kind.FILE, member
        elif parts and parts not in filled:
            yield parts, Kind.EMPTY_FOLDER, member


def _hidden_beginning(parts: Parts, venvs: set[Parts]) -> Parts:
    beginnings = (parts[:length] for length in range(1, len(parts) + 1))
    return next((each for each in beginnings if _is_hidden(each[-1]) or each in venvs), ())


def _numbered(parts: Parts, number: int) -> Parts:
    """The name with its number: in a zip, a second lab.pl becomes lab (2).pl."""
    name = PurePosixPath(parts[-1])
    return parts if number == 1 else (*parts[:-1], f"{name.stem} ({number}){name.suffix}")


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


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")
