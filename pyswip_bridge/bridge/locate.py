"""Finds SWI-Prolog's library and home folder, through pyswip, without starting it."""

import atexit
import importlib
import importlib.util
import os
import shutil
import sys
from functools import cache
from pathlib import Path
from typing import Any

from pyswip_bridge.errors import PrologNotFoundError

_LINUX_COMMANDS = {
    "apt-get": "sudo apt-get install swi-prolog-nox",
    "dnf": "sudo dnf install pl",
    "pacman": "sudo pacman -S swi-prolog",
    "zypper": "sudo zypper install swipl",
}


@cache
def locate() -> tuple[str, str]:
    """The library and the home folder."""
    if home := os.environ.get("SWI_HOME_DIR"):
        _check_home(home)
    try:
        core = _pyswip_core()
    except Exception as error:
        library = os.environ.get("LIBSWIPL_PATH")
        cause = f"LIBSWIPL_PATH={library} does not load" if library else "it was not found"
        raise not_found(f"SWI-Prolog is needed, but {cause}.") from error
    # Its clean-up crashes when a query is open, and its sys.exit breaks sys.exit("text").
    atexit.unregister(core.cleanupProlog)
    sys.exit = core._hook._orig_exit
    if core.PL_VERSION < 90000:
        raise not_found("This SWI-Prolog is older than 9.0.")
    home = home or core.SWI_HOME_DIR
    _check_home(home)
    return core._path, home


def _pyswip_core() -> Any:
    """pyswip's __init__ would start Prolog and load init.pl, so it waits until it is used."""
    if "pyswip" in sys.modules:
        return sys.modules["pyswip.core"]
    spec = importlib.util.find_spec("pyswip")
    assert spec
    assert spec.loader
    package = sys.modules["pyswip"] = importlib.util.module_from_spec(spec)
    arguments, sys.argv = sys.argv, []  # it encodes them, and fails on any that are not UTF-8
    try:
        core = importlib.import_module("pyswip.core")
    except BaseException:
        del sys.modules["pyswip"]
        raise
    finally:
        sys.argv = arguments
    importlib.util.LazyLoader(spec.loader).exec_module(package)
    return core


def _check_home(home: str) -> None:
    """With a wrong home folder, Prolog would abort the process."""
    if not home or not any(Path(home).glob("boot*.prc")):
        raise not_found(
            f"SWI-Prolog's home folder (the one with boot.prc) is not at {home!r}. Put swipl on "
            "PATH and unset SWI_HOME_DIR, or set SWI_HOME_DIR to that folder."
        )


def not_found(cause: str) -> PrologNotFoundError:
    return PrologNotFoundError(f"{cause} Install SWI-Prolog 9 or later with:\n    {_installer()}")


def _installer() -> str:
    if sys.platform == "darwin":
        return "brew install swi-prolog"
    if sys.platform == "win32":
        return "winget install SWI-Prolog.SWI-Prolog"
    for manager, command in _LINUX_COMMANDS.items():
        if shutil.which(manager, path="/usr/bin:/bin"):
            return command
    return "conda install -c conda-forge swi-prolog"
