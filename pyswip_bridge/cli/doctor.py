import platform
from argparse import Namespace
from importlib.metadata import version

from pyswip_bridge.bridge.locate import locate
from pyswip_bridge.cli.output import BAD_INPUT, GOOD
from pyswip_bridge.errors import PrologError
from pyswip_bridge.files import PROLOG
from pyswip_bridge.readers.program import Program


def run(_: Namespace) -> int:
    print(f"pyswip-bridge  {version('pyswip-bridge')}")
    print(f"Python         {platform.python_version()}, with pyswip {version('pyswip')}")
    print(f"Listings       {PROLOG}")
    try:
        (found,) = Program.textbook().all(
            "current_prolog_flag(version_data, swi(A, B, C, _)), current_prolog_flag(home, Home),"
            "once(решить(a, Path))"
        )
    except PrologError as error:
        print(f"\n{error}\nThe Python engine works without it.")
        return BAD_INPUT
    print("SWI-Prolog     {A}.{B}.{C}, at {Home}".format(**found))
    print(f"Its library    {locate()[0]}")
    print(f"A test query   решить(a, R) gives R = [{','.join(found['Path'])}]")
    return GOOD
