"""The licences of what the site holds of other people's work, as one text."""

import json
from importlib.metadata import distribution
from pathlib import Path

from pyswip_bridge.lab.archive import DEPENDENCIES
from pyswip_bridge.tracing.viewer.html_file import VIEWER

_RULE = "=" * 80
# Its package has no file of its licence, and its package.json does not tell of Python's.
_PYODIDE = """Its source, and the text of its licence (Mozilla Public License 2.0), are at the \
address above. It holds CPython, copyright Python Software Foundation, under the PSF License \
Agreement: https://docs.python.org/3/license.html. In this site, some modules of the standard \
library have been compiled to bytecode."""


def licences(npm_folders: list[Path]) -> str:
    sections = [*map(_of_npm_package, npm_folders), *map(_of_python_package, DEPENDENCIES)]
    for path in sorted((VIEWER / "vendor").glob("*.LICENSE")):
        sections.append([path.stem, path.read_text("utf-8")])
    return "".join(f"{_RULE}\n" + "\n\n".join(section) + "\n\n" for section in sections)


def _of_npm_package(folder: Path) -> list[str]:
    about = json.loads((folder / "package.json").read_text("utf-8"))
    source = about["repository"]
    address = source["url"] if isinstance(source, dict) else source
    texts = [path.read_text("utf-8") for path in sorted(folder.glob("LICENSE*"))]
    notes = [_PYODIDE] if about["name"] == "pyodide" else []
    return [f"{about['name']} {about['version']} ({about['license']})\n{address}", *texts, *notes]


def _of_python_package(name: str) -> list[str]:
    found = distribution(name)
    files = (each for each in found.files or [] if each.name.startswith(("LICENSE", "AUTHORS")))
    return [f"{name} {found.version}", *(each.read_text("utf-8") for each in files)]
