"""What to tell someone whose SWI-Prolog is missing."""

import shutil
import sys

_LINUX_COMMANDS = {
    "apt-get": "sudo apt-get install swi-prolog-nox",
    "dnf": "sudo dnf install pl",
    "pacman": "sudo pacman -S swi-prolog",
    "zypper": "sudo zypper install swipl",
}


def install_advice() -> str:
    if sys.platform == "darwin":
        command = "brew install swi-prolog"
    elif sys.platform == "win32":
        command = "winget install SWI-Prolog.SWI-Prolog"
    else:
        command = next(
            (
                command
                for manager, command in _LINUX_COMMANDS.items()
                if shutil.which(manager, path="/usr/bin:/bin")
            ),
            "conda install -c conda-forge swi-prolog",
        )
    return f"Install SWI-Prolog 9 or later with:\n    {command}"
