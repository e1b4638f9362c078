"""Whose files are whose. Every file ends up in a hand-in, or on the list of those passed over."""

import glob
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path, PurePath
from typing import NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.marking import programs
from pyswip_bridge.marking.archives import Kind, Parts, files_in, is_zip, owner_of
from pyswip_bridge.marking.entries import Entry, most_bytes, read_entry
from pyswip_bridge.marking.file_names import readable
from pyswip_bridge.marking.moodle import HIDDEN_NAMES, Participant, own_name, participant_in
from pyswip_bridge.marking.part import Mark
from pyswip_bridge.marking.programs import Program
from pyswip_bridge.student.submission import Text, Verdict

_NOTES = (".txt", ".md", ".html", ".toml", ".csv", ".xls", ".xlsx", ".ods")  # a teacher's own
_MOST_NAMES = 5  # in one message


class HandIn(NamedTuple):
    """What one row of the table is about."""

    place: str  # its file, folder or zip
    programs: list[Program]
    fault: Mark | None = None  # its mark, if it has no program
    student: str | None = None
    participant: Participant | None = None
    may_be_a_helper: bool = False  # another file loads it, but it may be a classmate's program
    data_files: tuple[Entry, ...] = ()  # only those that are surely this student's

    def data_beside(self, main: Text) -> dict[str, bytes]:
        """The data files in the folder of a main file, by the names that the student gave them."""
        folder = PurePath(main.name).parent
        beside = (each for each in self.data_files if PurePath(each.place).parent == folder)
        return {own_name(PurePath(each.place).name): each.data or b"" for each in beside}


class PassedOver(NamedTuple):
    file: str
    reason: str


class Pile:
    """All that was handed in."""

    def __init__(self, encoding: str | None, teachers_files: list[str]) -> None:
        """The teacher's files may lie among the students', who must not be able to load them."""
        self.encoding = encoding
        self.hand_ins: list[HandIn] = []
        self._passed_over: list[PassedOver] = []
        self.inputs = set(teachers_files)  # on the disk; no output may take the place of one
        self._program_files: list[str] = []
        paths = [Path(each) for each in teachers_files if Path(each).is_file()]
        texts = [(path.name, self._text_at(path)) for path in paths]
        # They are known by what they say, since a copy in a zip has no path to compare.
        self._teachers = {each.text: name for name, each in texts if each}

    def add(self, paths: list[str], student: str | None = None) -> None:
        """With a `student`, all the paths are theirs. Raises InputError."""
        found = [(path, self._entries(path)) for path in _existing(paths)]
        if found and student:
            self._add_student(student, student, [each for _path, own in found for each in own])
        else:
            for path, entries in found:
                self._sort_out(len(path.parts), entries)
        self.hand_ins = list({each.place: each for each in self.hand_ins}.values())
        if not self.hand_ins:
            raise InputError(_("there is no Prolog or Python file to check"))

    def left_out(self, marked: set[str]) -> list[PassedOver]:
        """All that was passed over, given the files on which some mark rests."""
        reason = _("another file of the same student was marked; a zip counts as one student's")
        unused = [PassedOver(name, reason) for name in self._program_files if name not in marked]
        with_rows = {each.place for each in self.hand_ins if each.fault}
        others = [each for each in self._passed_over if each.file not in with_rows]
        return list(dict.fromkeys([*others, *unused]))

    def _entries(self, path: Path) -> list[Entry]:
        root, entries = tuple(map(readable, path.parts)), []
        for file in files_in(path, most_bytes):
            entry = read_entry(root + file.parts, file, self.encoding)
            has_owner = bool(_owner(len(root), entry))
            is_teachers = entry.text and self._teachers.get(entry.text.text) == entry.parts[-1]
            if is_teachers and file.parts and not has_owner:
                self._pass_over([entry], _("it is the exercise's own file"))
                continue
            if file.on_disk and (entry.text or entry.fault or has_owner):
                self.inputs.add(str(file.on_disk))
            entries.append(entry)
            self._program_files += [entry.text.name] if entry.text else []
        return entries

    def _sort_out(self, depth: int, entries: list[Entry]) -> None:
        """The first `depth` parts of each path are those of the folder or zip that was named."""
        by_student = _grouped(entries, lambda entry: _owner(depth, entry))
        loose = by_student.pop((), [])
        for owner, own in by_student.items():
            shared = _shared([each.parts for each in own])
            place = str(PurePath(*max(shared, owner, key=len)))
            self._add_student(place, owner[-1], own)
        if len(loose) == 1 and len(loose[0].parts) == depth:
            self._add_named_file(loose[0])
            return
        top = len(_shared([each.parts[:-1] for each in entries]))  # a zipped folder is one down
        for branch, inside in _grouped(loose, lambda each: each.parts[top:-1][:1]).items():
            self._add_loose(inside, is_top=not branch)

    def _add_student(self, place: str, name: str, entries: list[Entry]) -> None:
        participant = participant_in(name)
        found = programs.programs_of_a_student([each.text for each in entries if each.text])
        others = [each for each in entries if not each.text]
        fault = None if found else _nothing_to_run(others)
        data = tuple(each for each in others if each.data is not None)
        hand_in = HandIn(place, found, fault, _student(name), participant, data_files=data)
        self.hand_ins.append(hand_in)
        self._pass_over(others)

    def _add_named_file(self, entry: Entry) -> None:
        """It may load the files that lie beside it."""
        if not entry.text:
            self.hand_ins.append(HandIn(entry.place, [], entry.fault or _nothing_to_run([entry])))
            return
        program = programs.with_files_beside_it(entry.text, self._loadable_file)
        self.hand_ins.append(HandIn(entry.place, programs.programs_of_a_student(program)))

    def _loadable_file(self, path: Path) -> Text | None:
        text = self._text_at(path)
        return None if not text or text.text in self._teachers else text

    def _text_at(self, path: Path) -> Text | None:
        (file,) = files_in(path, most_bytes)
        return read_entry(tuple(map(readable, path.parts)), file, self.encoding).text

    def _add_loose(self, entries: list[Entry], is_top: bool) -> None:
        """Each program is a student's, and so is any other file that does not go with one."""
        rows = []
        for folder in _grouped(entries, lambda each: each.parts[:-1]).values():
            rows += self._loose_programs([each.text for each in folder if each.text])
        others = [each for each in entries if not each.text]
        broken = [each for each in others if each.is_broken_program]
        rows += [HandIn(each.place, [], each.fault) for each in broken]
        self.hand_ins += rows
        is_one_students = not is_top and len(rows) == 1
        taken = {_bare(each.place) for each in entries if each.text or each in broken}
        for each in (each for each in others if each not in broken):
            is_note = _is_note(PurePath(each.place), is_top or bool(rows))
            if is_one_students or is_note or each.kind is Kind.HIDDEN or _bare(each.place) in taken:
                self._pass_over([each])
            else:
                self.hand_ins.append(HandIn(each.place, [], _nothing_to_run([each])))

    def _loose_programs(self, texts: list[Text]) -> list[HandIn]:
        """The hand-ins of one folder, which may be one student's or a whole class's."""
        loadable = [each for each in texts if each.text not in self._teachers]
        found = programs.programs_among_classmates(texts, loadable)
        mains = programs.outermost(found)
        if len(mains) == 1:
            return [HandIn(mains[0][0].name, programs.programs_of_a_student(mains[0]))]
        return [HandIn(each[0].name, [each], may_be_a_helper=each not in mains) for each in found]

    def _pass_over(self, entries: list[Entry], reason: str | None = None) -> None:
        self._passed_over += [
            PassedOver(each.place, reason or each.why_not_a_program()) for each in entries
        ]


def _existing(paths: list[str]) -> Iterator[Path]:
    for path in paths:
        matches = [path] if Path(path).exists() else sorted(glob.glob(path))  # as on Windows
        if not matches:
            raise InputError(_("{path} is not an existing file or folder", path=path))
        yield from map(Path, matches)


def _owner(depth: int, entry: Entry) -> Parts:
    """The folder that was named may itself be one that Moodle made for a student."""
    if depth and participant_in(entry.parts[depth - 1]):
        depth -= 1
    is_unopened_zip = entry.kind is Kind.HIDDEN and is_zip(entry.parts[-1])
    owner = owner_of(entry.parts[depth : -1 if is_unopened_zip else None])
    return owner and entry.parts[:depth] + owner


def _student(name: str) -> str:
    """The student's name, from their folder or zip; under blind marking, their number."""
    if not (participant := participant_in(name)):
        return PurePath(name).stem if is_zip(name) else name
    is_hidden = participant.name in HIDDEN_NAMES
    return f"{participant.name} {participant.id}" if is_hidden else participant.name


def _shared(paths: list[Parts]) -> Parts:
    """The beginning that they have in common."""
    levels = takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))
    return tuple(names[0] for names in levels)


def _grouped(entries: list[Entry], key: Callable[[Entry], Parts]) -> dict[Parts, list[Entry]]:
    groups = defaultdict(list)
    for each in entries:
        groups[key(each)].append(each)
    return groups


def _is_note(path: PurePath, is_among_students: bool) -> bool:
    if path.name in ("common.pl", "__init__.py") or path.match("*_files/*.html"):
        return True  # our library, a package's mark, or a page that --html wrote
    return is_among_students and path.suffix.lower() in _NOTES


def _bare(name: str) -> PurePath:
    return PurePath(name).parent / programs.stem_of(name)


def _nothing_to_run(entries: list[Entry]) -> Mark:
    if faults := [each.fault for each in entries if each.fault and each.is_broken_program]:
        return faults[0]
    names = [each.parts[-1] for each in entries if each.kind is Kind.FILE]
    if not names:
        return Mark(Verdict.REVIEW, _("the folder is empty, or holds only hidden files"))
    listed = ", ".join(names[:_MOST_NAMES]) + ", ..." * (len(names) > _MOST_NAMES)
    return Mark(Verdict.REVIEW, _("there is no Prolog or Python file, only: {names}", names=listed))
