"""Whose files are whose: one submission for each student, so that each gets a row."""

import glob
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import PROLOG, PROLOG_SUFFIXES, read_text, text_of
from pyswip_bridge.homework.archives import File, files_in
from pyswip_bridge.language import _
from pyswip_bridge.tracing.watch.files import is_prolog, with_what_it_loads
from pyswip_bridge.tracing.watch.work import Text

_MOODLE = re.compile(r"(?P<name>.+?)_\d+_assignsubmission_")
_SOURCES = (*PROLOG_SUFFIXES, ".py")
_PAPERS = (".doc", ".docx", ".odt", ".pdf", ".rtf", ".rar", ".7z", ".gz", ".jpg", ".png", ".ipynb")
_MOST_BYTES = 2**20


class Submission(NamedTuple):
    place: str  # its file, folder or zip
    student: str | None
    works: list[list[Text]]  # each is a main file and those that it loads
    fault: tuple[str, str] | None = None  # the verdict and the reason, if it has no work


def submissions(paths: list[str], encoding: str | None, own: list[str]) -> list[Submission]:
    """`own` are the teacher's files, which may lie among the students'."""
    found: dict[str, Submission] = {}
    kept_out = {Path(each).resolve() for each in own}
    for path in _existing(paths):
        files = [
            file
            for file in files_in(path)
            if not (path.is_dir() and path.joinpath(*file.parts).resolve() in kept_out)
        ]
        if not files[0:1] or files[0].parts or not files[0].fault:
            found |= {each.place: each for each in _sorted_out(path, files, encoding)}
        else:
            found[str(path)] = Submission(str(path), None, [], ("error", files[0].fault))
    if not found:
        raise InputError(_("there is no Prolog or Python file to check"))
    return list(found.values())


def _existing(paths: list[str]) -> Iterator[Path]:
    for path in paths:
        matches = [path] if Path(path).exists() else sorted(glob.glob(path))  # as on Windows
        if not matches:
            raise InputError(_("{path} is not an existing file or folder", path=path))
        yield from map(Path, matches)


def _sorted_out(root: Path, files: list[File], encoding: str | None) -> Iterator[Submission]:
    by_student: dict[tuple[str, ...], list[File]] = defaultdict(list)
    by_folder: dict[tuple[str, ...], list[File]] = defaultdict(list)
    for file in files:
        if owner := _owner(file):
            by_student[owner].append(file)
        else:
            by_folder[file.parts[:-1]].append(file)
    for owner, own in by_student.items():
        named = _MOODLE.match(owner[-1])
        student = named["name"] if named else PurePath(owner[-1]).stem
        yield _submission(root, str(root.joinpath(*owner)), student, own, encoding)
    for folder, loose in by_folder.items():
        yield from _one_a_file(root, loose, encoding, is_top=not folder)


def _owner(file: File) -> tuple[str, ...] | None:
    """Moodle names a student's folder or files after them. Elsewhere, a zip is one student's."""
    for place, part in enumerate(file.parts):
        if named := _MOODLE.match(part):
            return (*file.parts[:place], named[0])
    zips = [place for place, part in enumerate(file.parts) if part.lower().endswith(".zip")]
    return file.parts[: zips[0] + 1] if zips else None


def _one_a_file(
    root: Path, files: list[File], encoding: str | None, is_top: bool
) -> Iterator[Submission]:
    """In a plain folder each file is a student's, unless another file there loads it."""
    texts, faults = _texts(root, files, encoding)
    for work in _works(texts):
        yield Submission(work[0].name, None, [work])
    yield from (Submission(name, None, [], ("error", fault)) for name, fault in faults.items())
    stems = {_stem(each.name) for each in texts}
    for file in files if is_top or not texts else []:
        place = str(root.joinpath(*file.parts))
        is_paper = place.lower().endswith(_PAPERS) or not file.parts
        if is_paper and _stem(place) not in stems and place not in faults:
            yield Submission(place, None, [], _nothing_to_run([PurePath(place).name]))


def _submission(
    root: Path, place: str, student: str, files: list[File], encoding: str | None
) -> Submission:
    texts, faults = _texts(root, files, encoding)
    works = _works(texts)
    in_prolog = [each for each in texts if is_prolog(each.name)]
    if len(in_prolog) > 1 and not any(len(work) == len(in_prolog) for work in works):
        works.append(in_prolog)  # they may be meant to be consulted together
    if works:
        return Submission(place, student, works)
    if faults:
        return Submission(place, student, [], ("error", next(iter(faults.values()))))
    names = [file.name for file in files if not _MOODLE.fullmatch(file.name.removesuffix("file_"))]
    return Submission(place, student, [], _nothing_to_run(names))


def _nothing_to_run(names: list[str]) -> tuple[str, str]:
    listed = ", ".join(names[:5]) or _("nothing")
    return "review", _("there is no Prolog or Python file, only: {names}", names=listed)


def _texts(
    root: Path, files: list[File], encoding: str | None
) -> tuple[list[Text], dict[str, str]]:
    texts, faults = [], {}
    for file in files:
        place = str(root.joinpath(*file.parts))
        try:
            if file.fault:
                raise InputError(file.fault)
            if place.lower().endswith((*_SOURCES, ".txt")):
                text = Text(place, text_of(file.read(_MOST_BYTES), place, encoding))
                texts += [text] if _is_source(text) else []
        except InputError as error:
            if file.fault or not place.lower().endswith(".txt"):
                faults[place] = str(error)
    return texts, faults


def _is_source(each: Text) -> bool:
    """Some sites take only .txt. An unchanged common.pl comes along with a copied listing."""
    if each.file_name == "common.pl":
        return each.text != read_text(PROLOG / "common.pl")
    return each.name.lower().removesuffix(".txt").endswith(_SOURCES) or ":-" in each.text


def _works(texts: list[Text]) -> list[list[Text]]:
    by_stem = {(is_prolog(each.name), _stem(each.file_name)): each for each in texts}

    def work_of(main: Text) -> list[Text]:
        return with_what_it_loads(main, lambda stem: by_stem.get((is_prolog(main.name), stem)))

    works = {each.name: work_of(each) for each in texts}
    return [
        work
        for work in works.values()
        if not any(work[0] in other[1:] and other[0] not in work for other in works.values())
    ]


def _stem(name: str) -> str:
    return PurePath(name).name.partition(".")[0]
