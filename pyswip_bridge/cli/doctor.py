import platform
from argparse import Namespace
from importlib.metadata import version

from pyswip_bridge.bridge.hosts.locate import locate
from pyswip_bridge.bridge.program import Program
from pyswip_bridge.cli.output import BAD_INPUT, GOOD
from pyswip_bridge.errors import PrologError
from pyswip_bridge.files import PROLOG
from pyswip_bridge.language import _
from pyswip_bridge.student.python.confine import guards_in_words


def run(_arguments: Namespace) -> int:
    _row("pyswip-bridge", version("pyswip-bridge"))
    python, pyswip = platform.python_version(), version("pyswip")
    _row("Python", _("{python}, with pyswip {pyswip}", python=python, pyswip=pyswip))
    _row(_("Listings"), str(PROLOG))
    _row(_("Confinement"), guards_in_words())
    try:
        (found,) = Program.textbook().all(
            "current_prolog_flag(version_data, swi(A, B, C, _)), once(решить(a, Path))"
        )
    except PrologError as error:
        print("", error, _("The Python engine works without it."), sep="\n")
        return BAD_INPUT
    library, home = locate()
    _row("SWI-Prolog", _("{version}, at {home}", version="{A}.{B}.{C}".format(**found), home=home))
    _row(_("Its library"), library)
    _row(_("A test query"), _("решить(a, R) gives R = [{path}]", path=",".join(found["Path"])))
    return GOOD


def _row(title: str, text: str) -> None:
    print(f"{title:14} {text}")
