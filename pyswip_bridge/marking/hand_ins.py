"""Whose files are whose: one submission for each student, so that each gets a row."""

import glob
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path, PurePath
from typing import NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import PROLOG, PROLOG_SUFFIXES, read_text, text_of
from pyswip_bridge.language import _
from pyswip_bridge.marking.archives import File, files_in
from pyswip_bridge.student.files import is_prolog, with_what_it_loads
from pyswip_bridge.student.submission import Text

_MOODLE = re.compile(r"(?P<name>.+?)_\d+_assignsubmission_")
_SOURCES = (*PROLOG_SUFFIXES, ".py")
_NOTES = (".txt", ".md", ".html", ".toml", ".csv", ".xls", ".xlsx", ".ods")  # a teacher's own
_MOST_BYTES = 2**20

Parts = tuple[str, ...]
Fault = tuple[str, str]  # a verdict, and the reason


class HandIn(NamedTuple):
    place: str  # its file, folder or zip
    student: str | None
    submissions: list[list[Text]]  # each is a main file and those that it loads
    fault: Fault | None = None  # if it has no work


def hand_ins(paths: list[str], encoding: str | None, own: list[str]) -> list[HandIn]:
    """`own` are the teacher's files, which may lie among the students'."""
    found: dict[str, HandIn] = {}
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
            found[str(path)] = HandIn(str(path), None, [], ("error", files[0].fault))
    if not found:
        raise InputError(_("there is no Prolog or Python file to check"))
    return list(found.values())


def _existing(paths: list[str]) -> Iterator[Path]:
    for path in paths:
        matches = [path] if Path(path).exists() else sorted(glob.glob(path))  # as on Windows
        if not matches:
            raise InputError(_("{path} is not an existing file or folder", path=path))
        yield from map(Path, matches)


def _sorted_out(root: Path, files: list[File], encoding: str | None) -> Iterator[HandIn]:
    by_student = _grouped(files, _owner)
    loose = by_student.pop((), [])
    for owner, own in by_student.items():
        named = _MOODLE.match(owner[-1])
        student = named["name"] if named else PurePath(owner[-1]).stem
        place = max(_shared([file.parts for file in own]), owner, key=len)
        yield _hand_in(root, str(root.joinpath(*place)), student, own, encoding)
    top = len(_shared([file.parts[:-1] for file in files]))  # a zipped folder is one level down
    by_branch = _grouped(loose, lambda file: file.parts[top:-1][:1])
    for branch, inside in by_branch.items():
        yield from _one_a_file(root, inside, encoding, is_top=not branch)


def _shared(paths: list[Parts]) -> Parts:
    """The beginning that they have in common."""
    levels = takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))
    return tuple(names[0] for names in levels)


def _grouped(files: list[File], key: Callable[[File], Parts]) -> dict[Parts, list[File]]:
    groups = defaultdict(list)
    for file in files:
        groups[key(file)].append(file)
    return groups


def _owner(file: File) -> Parts:
    """Moodle names a student's folder or files after them. Elsewhere, a zip is one student's."""
    for place, part in enumerate(file.parts):
        if named := _MOODLE.match(part):
            return (*file.parts[:place], named[0])
    zips = [place for place, part in enumerate(file.parts) if part.lower().endswith(".zip")]
    return file.parts[: zips[0] + 1] if zips else ()


def _one_a_file(
    root: Path, files: list[File], encoding: str | None, is_top: bool
) -> Iterator[HandIn]:
    """Each file is a student's, unless another loads it or it goes with someone's program."""
    programs: list[HandIn] = []
    taken = set()
    for folder in _grouped(files, lambda file: file.parts[:-1]).values():
        texts, faults = _texts(root, folder, encoding)
        programs += [
            HandIn(submission[0].name, None, [submission]) for submission in _submissions(texts)
        ]
        programs += [HandIn(name, None, [], fault) for name, fault in faults.items()]
        taken |= {_bare(name) for name in [*faults, *(each.name for each in texts)]}
    yield from programs
    if len(programs) == 1 and not is_top:  # the folder is one student's
        return
    for file in files:
        place = root.joinpath(*file.parts)
        is_note = bool(file.parts) and _is_note(place, is_top or bool(programs))
        if _bare(str(place)) not in taken and not is_note:
            names = [] if file.is_folder else [place.name]
            yield HandIn(str(place), None, [], _nothing_to_run(names))


def _is_note(path: Path, is_among_students: bool) -> bool:
    if path.name == "common.pl" or path.match("*_files/*.html"):  # ours; --html writes the latter
        return True
    return is_among_students and path.suffix.lower() in _NOTES


def _bare(name: str) -> PurePath:
    return PurePath(name).parent / _stem(name)


def _hand_in(
    root: Path, place: str, student: str, files: list[File], encoding: str | None
) -> HandIn:
    texts, faults = _texts(root, files, encoding)
    submissions = _submissions(texts)
    in_prolog = [each for each in texts if is_prolog(each.name)]
    if len(in_prolog) > 1 and not any(
        len(submission) == len(in_prolog) for submission in submissions
    ):
        submissions.append(in_prolog)  # they may be meant to be consulted together
    if submissions:
        return HandIn(place, student, submissions)
    if faults:
        return HandIn(place, student, [], next(iter(faults.values())))
    names = [file.name for file in files if not file.is_folder]
    return HandIn(place, student, [], _nothing_to_run(names))


def _nothing_to_run(names: list[str]) -> Fault:
    if not names:
        return "review", _("the folder is empty, or holds only hidden files")
    listed = ", ".join(names[:5]) + ", ..." * (len(names) > 5)
    return "review", _("there is no Prolog or Python file, only: {names}", names=listed)


def _texts(
    root: Path, files: list[File], encoding: str | None
) -> tuple[list[Text], dict[str, Fault]]:
    texts, faults = [], {}
    for file in files:
        place = str(root.joinpath(*file.parts))
        try:
            if file.fault:
                raise InputError(file.fault)
            if place.lower().endswith((*_SOURCES, ".txt")) and not file.is_folder:
                text = Text(place, text_of(file.read(_MOST_BYTES), place, encoding))
                if _is_source(text):
                    texts.append(text)
                elif re.search(r"(?m)^def \w+\(", text.text):
                    faults[place] = (
                        "review",
                        _("it seems to be Python, so its name must end in .py"),
                    )
        except InputError as error:
            if file.fault or _is_named_as_source(place):
                faults[place] = "error", str(error)
    return texts, faults


def _is_source(each: Text) -> bool:
    """Some sites take only .txt. An unchanged common.pl comes along with a copied listing."""
    if each.file_name == "common.pl":
        return each.text != read_text(PROLOG / "common.pl")
    return _is_named_as_source(each.name) or ":-" in each.text


def _is_named_as_source(name: str) -> bool:
    return name.lower().removesuffix(".txt").endswith(_SOURCES)


def _submissions(texts: list[Text]) -> list[list[Text]]:
    by_stem = {(is_prolog(each.name), _stem(each.file_name)): each for each in texts}

    def submission_of(main: Text) -> list[Text]:
        return with_what_it_loads(main, lambda stem: by_stem.get((is_prolog(main.name), stem)))

    submissions = {each.name: submission_of(each) for each in texts}
    return [
        submission
        for submission in submissions.values()
        if not any(
            submission[0] in other[1:] and other[0] not in submission
            for other in submissions.values()
        )
    ]


def _stem(name: str) -> str:
    """Of И.П.Петров.pl.txt, it is И.П.Петров."""
    return PurePath(name[:-4] if name.lower().endswith(".txt") else name).stem
