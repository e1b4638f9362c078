"""Chooses a SWI-Prolog, and has pyswip load its library without starting it."""

import atexit
import importlib
import importlib.util
import os
import shutil
import sys
import threading
from functools import cache
from itertools import chain
from typing import Any

from pyswip_bridge.bridge.hosts.environment import in_the_environment
from pyswip_bridge.bridge.hosts.installations import (
    Installation,
    at_home,
    executables_at,
    installations,
    is_home,
)
from pyswip_bridge.errors import PrologNotFoundError
from pyswip_bridge.language import _

# Prolog is to be quiet, to leave signals and the terminal to Python, and to load no init.pl.
OPTIONS = ["-q", "--no-signals", "--no-tty", "--no-packs", "-f", "none"]

_LINUX_COMMANDS = {
    "apt-get": "sudo apt-get install swi-prolog-nox",
    "dnf": "sudo dnf install pl",
    "pacman": "sudo pacman -S swi-prolog",
    "zypper": "sudo zypper install swipl",
}
_loading = threading.Lock()  # loading changes the environment, which all threads share


@cache
def locate() -> Installation:
    """The SWI-Prolog whose library pyswip has loaded. Raises PrologNotFoundError."""
    if (home := os.environ.get("SWI_HOME_DIR")) and not is_home(home):
        raise not_found(
            _(
                "SWI_HOME_DIR is {home}, which is not SWI-Prolog's home folder (the one with "
                "boot.prc). Unset SWI_HOME_DIR, or set it to that folder.",
                home=home,
            )
        )
    with _loading:
        core = sys.modules["pyswip.core"] if "pyswip" in sys.modules else _load(chosen())
    # pyswip's clean-up crashes when a query is open, and its sys.exit breaks sys.exit("text").
    atexit.unregister(core.cleanupProlog)
    sys.exit = core._hook._orig_exit
    if core.PL_VERSION < 90000:
        raise not_found(_("The SWI-Prolog at {library} is older than 9.0.", library=core._path))
    if not is_home(home := home or core.SWI_HOME_DIR):
        raise _nowhere()
    return Installation(core._path, home)


def executable() -> str:
    """The swipl that belongs to the chosen library, or else the one on PATH."""
    if found := next(executables_at(locate().home), None) or shutil.which("swipl"):
        return found
    raise _nowhere()


def chosen() -> Installation | None:
    """The installation to load. As in pyswip, LIBSWIPL_PATH counts only with SWI_HOME_DIR."""
    if not (home := os.environ.get("SWI_HOME_DIR")):
        return next(installations(), None)
    if library := os.environ.get("LIBSWIPL_PATH"):
        return Installation(library, home)
    found = next(chain(at_home(home), installations()), None)
    return found and Installation(found.library, home)


def _load(found: Installation | None) -> Any:
    """The module pyswip.core. Given these two variables, it makes no search of its own."""
    if not found:
        raise _nowhere()
    try:
        with in_the_environment({"LIBSWIPL_PATH": found.library, "SWI_HOME_DIR": found.home}):
            return _pyswip_core()
    except Exception as error:
        cause = _(
            "SWI-Prolog's library {library} does not load ({error}). It must be built for the same "
            "processor as this Python, and both must be 64-bit.",
            library=found.library,
            error=error,
        )
        raise not_found(cause) from error


def _pyswip_core() -> Any:
    """The module pyswip.core, imported without pyswip's __init__.

    pyswip's __init__ would start Prolog and load init.pl, so it waits until it is used.
    """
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
    loader = spec.loader

    def finish_importing(name: str) -> Any:
        """Tools that look through every module ask only for names that start with _."""
        if name.startswith("_") and name not in ("__all__", "__VERSION__"):
            raise AttributeError(name)
        del vars(package)["__getattr__"]
        loader.exec_module(package)
        return getattr(package, name)

    vars(package)["__getattr__"] = finish_importing
    return core


def _nowhere() -> PrologNotFoundError:
    return not_found(
        _(
            "SWI-Prolog is needed, but it was not found. If you have it, put the folder of swipl "
            "on PATH, or set SWI_HOME_DIR to the folder with boot.prc."
        )
    )


def not_found(cause: str) -> PrologNotFoundError:
    """An error that gives the cause, and then the command that installs SWI-Prolog here."""
    return PrologNotFoundError(
        _(
            "{cause} Install SWI-Prolog 9 or later with:\n    {command}",
            cause=cause,
            command=_installer(),
        )
    )


def _installer() -> str:
    if sys.platform == "darwin":
        return "brew install swi-prolog"
    if sys.platform == "win32":
        return "winget install SWI-Prolog.SWI-Prolog"
    for manager, command in _LINUX_COMMANDS.items():
        if shutil.which(manager, path="/usr/bin:/bin"):
            return command
    return "conda install -c conda-forge swi-prolog"
