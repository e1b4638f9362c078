"""Pyodide, swipl-wasm and the editor, which npm installs from our lock file into a cache."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import platformdirs

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.processes.child import ChildProcess

LOCK = Path(__file__).with_name("pinned") / "package-lock.json"


def installed_packages() -> Path:
    """The folder node_modules. Only the first call on a machine needs npm and a network."""
    folder = cache_folder() / hashlib.sha256(LOCK.read_bytes()).hexdigest()[:16]
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(shutil.copytree(LOCK.parent, Path(scratch, "draft")))
            run_tool("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], draft)
            try:
                os.rename(draft, folder)
            except OSError:
                if not folder.is_dir():  # or else another command has just done the same
                    raise
    return folder / "node_modules"


def cache_folder() -> Path:
    return platformdirs.user_cache_path("pyswip-bridge", appauthor=False, ensure_exists=True)


def run_tool(name: str, arguments: list[str], folder: Path) -> None:
    """Run npm or node. Raises InputError if it is missing or fails."""
    if not (program := shutil.which(name)):
        message = _(
            "building the lab needs {name}, which was not found. Install Node.js, which brings "
            "it; those who use the lab need only a browser",
            name=name,
        )
        raise InputError(message)
    child = ChildProcess([program, *arguments], folder=str(folder), stderr=subprocess.STDOUT)
    try:
        output = child.receive_all().decode(errors="replace").strip()
    finally:
        status = child.close()
    if status:
        raise InputError(_("{name} failed: {output}", name=name, output=output))
