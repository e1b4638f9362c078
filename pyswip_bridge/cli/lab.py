"""lab: serves the browser lab on this machine, or writes it as a static site."""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from pyswip_bridge.cli.output import GOOD, say, write_whole
from pyswip_bridge.errors import InputError
from pyswip_bridge.lab.server import Server
from pyswip_bridge.lab.site import SIGNATURE, site
from pyswip_bridge.language import _
from pyswip_bridge.marking.exercise import find_exercise


def run(arguments: Namespace) -> int:
    if arguments.out is not None:
        _require_free(Path(arguments.out))
    exercise = None
    if arguments.exercise:
        exercise = find_exercise(arguments.exercise)
        exercise.prepare()
    say(_("Building the lab. The first time, npm fetches its parts."))
    files = site(exercise)
    if arguments.out is not None:
        for name, data in files.items():
            path = Path(arguments.out, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, data)
        print(_("Wrote the lab to {folder}. Put it on any web host.", folder=arguments.out))
        return GOOD
    with Server(files, arguments.port) as server, suppress(KeyboardInterrupt):
        print(_("The lab is at {address} (Ctrl-C stops it)", address=server.address), flush=True)
        server.serve_forever()
    return GOOD


def _require_free(folder: Path) -> None:
    """The site must not take the place of someone's files, nor publish those that lie there."""
    index = folder / "index.html"
    is_a_lab = index.is_file() and SIGNATURE in index.read_bytes()
    if folder.exists() and not is_a_lab and (not folder.is_dir() or any(folder.iterdir())):
        message = _(
            "--out needs a new or empty folder, or one that holds an earlier lab, not {name}",
            name=folder,
        )
        raise InputError(message)
