"""The lab as a static site, which works under any path and asks nothing of any other host."""

import base64
import gzip
import hashlib
import json
import re
from pathlib import Path
from string import Template

from pyswip_bridge.lab import HANDOUT
from pyswip_bridge.lab.archive import Files, packed, python_files
from pyswip_bridge.lab.contents import contents
from pyswip_bridge.lab.licences import licences
from pyswip_bridge.lab.npm import installed_packages
from pyswip_bridge.language import current_language
from pyswip_bridge.marking.exercise import Exercise
from pyswip_bridge.marking.handout import handout
from pyswip_bridge.readers.load import load_problem
from pyswip_bridge.tracing.trace import trace
from pyswip_bridge.tracing.viewer.page import page

SIGNATURE = b'<meta name="generator" content="pyswip-bridge lab">'  # in index.html
_HERE = Path(__file__).parent
_RUNTIMES = [
    *["pyodide/pyodide.mjs", "pyodide/pyodide.asm.mjs", "pyodide/pyodide.asm.wasm"],
    "pyodide/pyodide-lock.json",
    *(f"swipl-wasm/dist/swipl/swipl-web.{suffix}" for suffix in ("js", "wasm", "data")),
]
_WORKER = ["files.js", "prolog.js", "python.js", "worker.js"]  # they share one scope
_IMPORT = re.compile(r"""(?m)^(?:import|export)\b[^;]*? from ["']([^."'][^"']*)["'];""")
_COMPRESSION = 6  # the best level gains half a percent, in three times as long


def site(exercise: Exercise | None) -> Files:
    """Every file of the site. The exercise's parts have been prepared; only its handout goes in."""
    packages = installed_packages()
    own = {path.name: path.read_bytes() for path in sorted((_HERE / "page").iterdir())}
    scripts = [data for name, data in own.items() if name.endswith(".js")]
    libraries = _libraries(scripts, packages)
    files = own | {_place_of(name): path.read_bytes() for name, path in libraries.items()}

    # Many hosts compress nothing, and some would take a name that ends in .gz for their own doing.
    downloads = {}
    for name, data in _runtime(packages, exercise).items():
        path = f"runtime/{name}.bin"
        files[path] = gzip.compress(data, _COMPRESSION, mtime=0)
        version = hashlib.sha256(data).hexdigest()[:12]  # so that no cache mixes two sites
        downloads[name] = {"address": f"{path}?{version}", "size": len(files[path])}

    data_for_page = contents(exercise) | {"downloads": downloads}
    imports = json.dumps({"imports": {name: f"./{_place_of(name)}" for name in libraries}})
    index = Template(own["index.html"].decode()).substitute(
        language=current_language(),
        hashes=" ".join(map(_hash, [imports, *_viewer_scripts()])),
        imports=imports,
        # With no "<" in it, no statement can end the script element.
        data=json.dumps(data_for_page, ensure_ascii=False).replace("<", "\\u003c"),
    )
    used = {packages / _package_of(name) for name in [*libraries, *_RUNTIMES]}
    return files | {"LICENCES.txt": licences(sorted(used)).encode(), "index.html": index.encode()}


def _runtime(packages: Path, exercise: Exercise | None) -> Files:
    """What a worker needs. The page keeps all of it, so that a new worker needs no network."""
    files, library = python_files(packages)
    if exercise:
        files[HANDOUT] = handout(exercise, exercise.options).encode()
    return {Path(name).name: (packages / name).read_bytes() for name in _RUNTIMES} | {
        "python_stdlib.zip": library,
        "packages": packed(files),
        "worker.js": b"\n".join((_HERE / "worker" / name).read_bytes() for name in _WORKER),
    }


def _libraries(scripts: list[bytes], packages: Path) -> dict[str, Path]:
    """The file of each module of npm's that the scripts import, directly or not."""
    found: dict[str, Path] = {}
    waiting = list(scripts)
    while waiting:
        for name in sorted(set(_IMPORT.findall(waiting.pop().decode())) - found.keys()):
            folder = packages / _package_of(name)
            if name == _package_of(name):
                about = json.loads((folder / "package.json").read_text("utf-8"))
                found[name] = folder / about.get("module", about["main"])
            else:
                found[name] = packages / f"{name}.js"
            waiting.append(found[name].read_bytes())
    return found


def _package_of(name: str) -> str:
    return "/".join(name.split("/")[: 2 if name.startswith("@") else 1])


def _place_of(name: str) -> str:
    return f"editor/{name.removeprefix('@').replace('/', '-')}.js"


def _viewer_scripts() -> list[str]:
    """The page lets only these run in a viewer, since it comes from a worker that ran any code."""
    viewer = page(trace(load_problem("tree")))
    return re.findall(r"(?s)<script>(.*?)</script>", viewer)


def _hash(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
