"""Compiles whatever the lab imports. run.mjs runs this script in Pyodide, as the site is built."""

import py_compile
import sys
import zipfile
from contextlib import suppress
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

SOURCES, RESULTS = Path("/lab"), Path("/out")
IMPORTED_LATE = ["difflib", "gettext", "encodings.cp1251", "pygments.styles.default"]
# The folders whose modules are imported only when a file needs them.
FOLDERS = ["bridge", "marking", "readers", "search", "student", "tracing", "turbo", "verify"]
# These need processes, sockets or a terminal, so no program could use them.
USELESS = ("multiprocessing/", "_pyrepl/", "xmlrpc/", "wsgiref/", "http/server.py")


def import_everything() -> None:
    sys.path.append(str(SOURCES))
    import_module("pyswip_bridge.lab.runtime").wake()
    for name in ["pyswip_bridge.cli.lab_jobs.session", *IMPORTED_LATE]:
        import_module(name)
    for folder in FOLDERS:
        for path in sorted(SOURCES.glob(f"pyswip_bridge/{folder}/**/[!_]*.py")):
            with suppress(Exception):  # those for other platforms
                import_module(".".join(path.relative_to(SOURCES).with_suffix("").parts))
    import_module("pyswip_bridge.files").detected_encoding("цель".encode("cp1251"))


def bytecode(source: Path, name: str) -> bytes:
    """The compiled module, never checked against its source, whose time means nothing here."""
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    level = 0 if "pyswip_bridge" in name else 2  # a library's docstrings are not worth their size
    py_compile.compile(
        str(source), "/tmp/compiled", name, doraise=True, optimize=level, invalidation_mode=mode
    )
    return Path("/tmp/compiled").read_bytes()


def compile_packages(imported: set[str]) -> None:
    """Python wants a source file beside each. An empty one will do, but for a listing."""
    for name in imported:
        if Path(name).is_relative_to(SOURCES):
            target = RESULTS / Path(cache_from_source(name)).relative_to(SOURCES)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(bytecode(Path(name), name))
            if "/native/" not in name:
                (RESULTS / Path(name).relative_to(SOURCES)).touch()


def compile_library(imported: set[str]) -> None:
    """In the library's zip, bytecode takes the place of each module that has been imported."""
    path, source = next(each for each in sys.path if each.endswith(".zip")), Path("/tmp/source.py")
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(RESULTS / "python_stdlib.zip", "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if f"{path}/{name}" in imported:
                source.write_bytes(data)
                name, data = f"{name}c", bytecode(source, f"{path}/{name}")
            if not name.startswith(USELESS):
                new.writestr(zipfile.ZipInfo(name), data)


if __name__ == "__main__":
    import_everything()
    files = {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}
    compile_packages(files)
    compile_library(files)
