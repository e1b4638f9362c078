from argparse import Namespace

from pyswip_bridge.cli.output import GOOD
from pyswip_bridge.errors import InputError
from pyswip_bridge.files import read_text
from pyswip_bridge.language import _
from pyswip_bridge.turbo.translate import is_turbo, translate


def run(arguments: Namespace) -> int:
    text = read_text(arguments.file, arguments.encoding)
    if not is_turbo(text):
        raise InputError(
            _("{file} has no clauses section, so it is not Turbo Prolog", file=arguments.file)
        )
    print(translate(text, arguments.file, keep_lines=False), end="")
    return GOOD
