"""Which files belong together as one program."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from pyswip_bridge.files import PROLOG_SUFFIXES
from pyswip_bridge.student.files import is_prolog, prolog_clauses, with_what_it_loads
from pyswip_bridge.student.submission import Text

Program = list[Text]  # a main file, and then those that it needs


def stem_of(name: str) -> str:
    """The name without its suffixes: И.П.Петров for И.П.Петров.pl.txt."""
    return Path(name[:-4] if name.lower().endswith(".txt") else name).stem


def programs_of_a_student(texts: list[Text]) -> list[Program]:
    """Each way in which one student's files may be meant to be run, the likeliest first."""
    programs = {each: with_what_it_loads(each, _finder(each, texts)) for each in texts}
    mains = outermost(list(programs.values()))
    # A module is a program too, when main.py only calls the search that it imports.
    modules = [p for p in programs.values() if p not in mains and not is_prolog(p[0].name)]
    completed = [_with_what_it_calls(each, texts) for each in mains if is_prolog(each[0].name)]
    return [*mains, *modules, *(each for each in completed if each not in mains)]


def programs_among_classmates(texts: list[Text], loadable: list[Text]) -> list[Program]:
    """A program for each text. A classmate's queue.py does not replace the standard one."""
    others = [
        each
        for each in loadable
        if is_prolog(each.name) or stem_of(each.file_name) not in sys.stdlib_module_names
    ]
    return [with_what_it_loads(main, _finder(main, others)) for main in texts]


def with_files_beside_it(
    main: Text, read: Callable[[Path], Text | None], *, is_own: bool = False
) -> Program:
    """The program of a file that was named by itself, with only the files that it asks for.

    They must lie within its folder, unless they are the user's own.
    """
    folder, loaded = Path(main.name).parent, [main]

    def neighbour(name: str) -> Text | None:
        if is_prolog(main.name):
            paths = [path for each in loaded for path in _paths_to(name, each)]
            paths = [path for path in paths if is_own or _is_within(folder, path)]
        else:
            paths = [] if name in sys.stdlib_module_names else _paths_of_module(folder, name)
        found = next((read(path) for path in paths if os.path.isfile(path)), None)
        loaded.extend([found] if found else [])
        return found

    return with_what_it_loads(main, neighbour)


def _paths_to(stem: str, loader: Text) -> Iterator[Path]:
    """Where a loaded file may be: in each folder written before its stem, then beside `loader`."""
    for folder in [*re.findall(rf"([\w./-]*/){re.escape(stem)}\b", loader.text), ""]:
        for suffix in PROLOG_SUFFIXES:
            yield Path(os.path.normpath(Path(loader.name).parent / folder / (stem + suffix)))


def _is_within(folder: Path, path: Path) -> bool:
    return Path(os.path.abspath(path)).is_relative_to(os.path.abspath(folder))


def _paths_of_module(folder: Path, name: str) -> list[Path]:
    path = folder.joinpath(*name.split("."))
    return [path.with_name(f"{path.name}.py"), path / "__init__.py"]


def outermost(programs: list[Program]) -> list[Program]:
    """The programs that no other loads. Of files that load one another, each is kept."""
    by_main = {each[0]: each for each in programs}
    loaded = {text for main, *rest in programs for text in rest if main not in by_main[text]}
    return [each for each in programs if each[0] not in loaded]


def _finder(main: Text, texts: list[Text]) -> Callable[[str], Text | None]:
    folder = Path(main.name).parent

    def prolog_file(stem: str) -> Text | None:
        """The text that a Prolog file means to load, or None.

        A path that was written on the student's machine says little here, but for its end.
        """
        named = [
            each
            for each in texts
            if is_prolog(each.name) and stem_of(each.file_name).lower() == stem.lower()
        ]
        return min(named, key=lambda each: Path(each.name).parent != folder, default=None)

    def module(name: str) -> Text | None:
        wanted = _paths_of_module(folder, name)
        file_names = tuple(path.name for path in wanted)
        named = (each for each in texts if each.name.removesuffix(".txt").endswith(file_names))
        return next((t for t in named if Path(t.name).with_name(t.file_name) in wanted), None)

    return prolog_file if is_prolog(main.name) else module


def _with_what_it_calls(program: Program, texts: list[Text]) -> Program:
    """The program, with the files that define what it calls.

    Prolog files may be meant to be consulted by hand, one after another.
    """
    together = list(program)
    for each in together:
        used = {token for clause in prolog_clauses(each.text) for token in clause}
        for other in texts:
            if is_prolog(other.name) and other not in together:
                lacking = used.difference(*map(_defined_in, together))
                together += [other] if lacking & _defined_in(other) else []
    return together


def _defined_in(each: Text) -> set[str]:
    return {clause[0] for clause in prolog_clauses(each.text) if clause[0] not in (":-", "?-")}
