from argparse import Namespace

from pyswip_bridge.cli.output import GOOD
from pyswip_bridge.errors import InputError
from pyswip_bridge.files import BOOK_PROBLEMS, PACKAGE, PROLOG
from pyswip_bridge.language import _, translated
from pyswip_bridge.search.algorithms import find_algorithm
from pyswip_bridge.tracing.listings import print_listings

_MOVES = ["problems/puzzle_moves"], "problems/puzzle"
_PICTURE = ["show_blocks"], "show_blocks"
# The Prolog files and the Python file of whatever is not an algorithm.
_FILES = {
    **{name: ([f"problems/{name}"], f"problems/{name}") for name in BOOK_PROBLEMS},
    "puzzle": (["problems/puzzle_moves", "problems/puzzle"], "problems/puzzle"),
    **dict.fromkeys(["go", "change", "dist", "dist1"], _MOVES),
    **dict.fromkeys(["отобр", "11.4"], _PICTURE),
}


def run(arguments: Namespace) -> int:
    name = arguments.name.strip().lower()
    if name in _FILES:
        title, (in_prolog, in_python) = name, _FILES[name]
    else:
        try:
            algorithm = find_algorithm(arguments.name)
        except InputError as error:
            raise InputError(
                _("{error}; or one of {names}", error=error, names=", ".join(_FILES))
            ) from None
        title = f"{algorithm.name}: {algorithm.book_name}, {translated(algorithm.source)}"
        in_prolog, in_python = [algorithm.stem], algorithm.stem
    prolog_files = [PROLOG / f"{stem}.pl" for stem in in_prolog]
    print_listings(title, prolog_files, [PACKAGE / "native" / f"{in_python}.py"])
    return GOOD
