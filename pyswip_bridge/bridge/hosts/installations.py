"""Where SWI-Prolog's installers put its home folder, its library and swipl."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pyswip_bridge.bridge.hosts.environment import utf8_locale

MAC_ROOTS = ["/", "~"]
_MAC_HOMES = [
    "Library/Frameworks/swipl.framework/Versions/A/Resources/swipl",  # 10.1
    "Applications/SWI-Prolog*.app/Contents/Resources/swipl",  # 10.0
    "Applications/SWI-Prolog*.app/Contents/swipl",  # 9
]
# Homebrew's and MacPorts'. An editor that is started from the Dock does not have them on PATH.
_MAC_PROGRAM_FOLDERS = ["opt/homebrew/bin", "usr/local/bin", "opt/local/bin"]
# Both lists give paths as seen from the home folder.
_LIBRARIES = [
    "bin/libswipl.dll",  # Windows
    "../../swipl",  # macOS, 10.1
    "../../Frameworks/libswipl*.dylib",  # macOS, 10.0
    "../Frameworks/libswipl*.dylib",  # macOS, 9
    "lib/*/libswipl.dylib",  # built from source
    "lib/*/libswipl.so",
]
_EXECUTABLES = [
    "bin/swipl.exe",  # Windows
    "bin/*/swipl",  # Linux, Homebrew, and built from source
    "../../../../../../../Applications/swipl-win.app/Contents/MacOS/swipl",  # macOS, 10.1
    "../../MacOS/swipl",  # macOS, 10.0
    "../MacOS/swipl",  # macOS, 9
    "../../bin/swipl",  # conda
]


class Installation(NamedTuple):
    library: str
    home: str


def is_home(folder: str | Path) -> bool:
    """Whether it is a home folder of Prolog's. With a wrong one, Prolog would abort the process."""
    return bool(folder) and any(Path(folder).glob("boot*.prc"))


def at_home(home: str | Path) -> Iterator[Installation]:
    """The folder with each library that lies where an installer would put it."""
    if is_home(home):
        for library in _files_at(home, _LIBRARIES):
            yield Installation(str(library), str(home))


def executables_at(home: str) -> Iterator[str]:
    for executable in _files_at(home, _EXECUTABLES):
        yield str(executable)


def _files_at(home: str | Path, patterns: list[str]) -> Iterator[Path]:
    for pattern in patterns:
        for file in filter(Path.is_file, sorted(Path(home).glob(pattern))):
            yield file.resolve()


def installations(platform: str = sys.platform) -> Iterator[Installation]:
    """What is on PATH comes first, so that users can choose."""
    on_path = [Path(folder) for folder in os.get_exec_path() if folder]
    if platform == "win32":
        beside_bin = [folder.parent for folder in on_path]
        usual = Path(os.environ.get("PROGRAMFILES", "C:/Program Files")).glob("swipl*")
        for home in [*beside_bin, *map(Path, _in_the_registry()), *sorted(usual)]:
            yield from at_home(home)
        return
    for folder in on_path:
        yield from _told_by(folder / "swipl")
    if platform == "darwin":
        for root in (Path(each).expanduser() for each in MAC_ROOTS):
            for pattern in _MAC_HOMES:
                for home in sorted(root.glob(pattern)):
                    yield from at_home(home)
            for name in _MAC_PROGRAM_FOLDERS:
                yield from _told_by(root / name / "swipl")


def _told_by(swipl: Path) -> Iterator[Installation]:
    """The installation that this swipl says it belongs to, if there is such a program."""
    import subprocess  # slow to import, and the Python engine never needs it

    if not os.path.isfile(swipl):
        return
    try:
        command = [str(swipl), "--dump-runtime-variables"]
        printed = subprocess.check_output(command, env=os.environ | utf8_locale())
    except (OSError, subprocess.CalledProcessError):
        return
    lines = (line.partition("=") for line in os.fsdecode(printed).splitlines())
    told = {name: value.strip('";') for name, _equals, value in lines}
    home, library = told.get("PLBASE", ""), told.get("PLLIBSWIPL", "")
    if is_home(home) and os.path.isfile(library):
        yield Installation(library, home)
    yield from at_home(home)


def _in_the_registry() -> list[str]:
    homes: list[str] = []
    if sys.platform == "win32":
        import winreg

        for root in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            with suppress(OSError), winreg.OpenKey(root, r"Software\SWI\Prolog") as key:
                homes.append(winreg.QueryValueEx(key, "home")[0])
    return homes
