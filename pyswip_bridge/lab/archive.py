"""This package and those that it needs, with their bytecode, as the browser gets them."""

import hashlib
import json
import tempfile
from importlib.util import find_spec
from pathlib import Path

from pyswip_bridge.files import PACKAGE, PROLOG
from pyswip_bridge.lab.npm import run_tool

Files = dict[str, bytes]  # by path

# What the lab uses of each. chardet has its source beside what is compiled for this machine.
DEPENDENCIES = {
    "chardet": ["**/*.py", "models/*.bin"],
    "pyflakes": ["*.py"],
    "pygments": [
        *["*.py", "*/__init__.py", "*/_mapping.py", "formatters/html.py"],
        *["lexers/prolog.py", "lexers/python.py", "styles/default.py"],
    ],
}
_OUR_FILES = ["**/*.py", "**/*.pl", "**/*.toml", "**/*.mo", "tracing/viewer/**/*.*"]
_COMPILER = Path(__file__).with_name("compiler")


def python_files(packages: Path) -> tuple[Files, bytes]:
    """The files for Python's path, and the standard library's zip. `packages` is npm's folder.

    Compiling our Python would be most of a first visit, and compiling our Prolog most of each job.
    So Pyodide and swipl-wasm do that here, once.
    """
    files = _matching("pyswip_bridge", PACKAGE, _OUR_FILES)
    files |= _matching("pyswip_bridge/prolog", PROLOG, ["**/*.pl"])
    for name, patterns in DEPENDENCIES.items():
        spec = find_spec(name)
        assert spec is not None
        files |= _matching(name, Path(str(spec.origin)).parent, patterns)
    sources = {path: data for path, data in files.items() if path.endswith((".py", ".pl"))}
    compiled = _compiled(sources, files, packages)
    library = compiled.pop("python_stdlib.zip")
    return files | compiled, library  # in this order, or Prolog would think its sources newer


def _matching(prefix: str, folder: Path, patterns: list[str]) -> Files:
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern))
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for path in paths
        if "__pycache__" not in path.parts
    }


def _compiled(sources: Files, files: Files, packages: Path) -> Files:
    """The last result is kept beside npm's packages, after a digest of its sources."""
    kept, digest = packages.with_name("bytecode"), hashlib.sha256(packed(sources)).digest()
    if kept.is_file() and (data := kept.read_bytes()).startswith(digest):
        return _unpacked(data.removeprefix(digest))
    with tempfile.TemporaryDirectory(dir=packages.parent) as scratch:
        folder = Path(scratch)
        for path, data in files.items():
            (folder / "in" / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / "in" / path).write_bytes(data)
        run_tool("node", [str(_COMPILER / "run.mjs"), str(packages / "pyodide")], folder)
        run_tool("node", [str(_COMPILER / "quick_load.mjs"), str(packages)], folder)
        made = (path for path in sorted((folder / "out").rglob("*")) if path.is_file())
        compiled = {p.relative_to(folder / "out").as_posix(): p.read_bytes() for p in made}
        (folder / "draft").write_bytes(digest + packed(compiled))
        (folder / "draft").replace(kept)
    return compiled


def packed(files: Files) -> bytes:
    """A list of paths and sizes in JSON, a zero byte, and the files. worker/files.js reads it."""
    index = json.dumps([[path, len(data)] for path, data in files.items()])
    return b"".join([index.encode(), b"\0", *files.values()])


def _unpacked(data: bytes) -> Files:
    end = data.index(0) + 1
    files = {}
    for path, size in json.loads(data[: end - 1]):
        files[path], end = data[end : end + size], end + size
    return files
