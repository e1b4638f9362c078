"""Which files a work is made of."""

import re
from collections.abc import Callable

from pyswip_bridge.student.work import Text, Work

_LOADING = r"(?m)^\s*[:?]-\s*(?:(?:consult|ensure_loaded|include|use_module|reconsult)\s*\(|\[)(.*)"
_IMPORTING = r"(?m)^\s*(?:from|import)\s+([\w, ]+)"


def is_prolog(name: str) -> bool:
    return not name.lower().removesuffix(".txt").endswith(".py")


def with_what_it_loads(main: Text, neighbour: Callable[[str], Text | None]) -> list[Text]:
    """`neighbour` gives the file of the same work that has a given stem."""
    texts = [main]
    for each in texts:
        mentions = re.findall(_LOADING if is_prolog(main.name) else _IMPORTING, each.text)
        for stem in re.findall(r"[\w-]+", " ".join(mentions)):
            if (other := neighbour(stem)) and other not in texts:
                texts.append(other)
    return texts


def new_work(name: str, is_own: bool = False) -> Work:
    if is_prolog(name):
        from pyswip_bridge.student.prolog.work import PrologWork  # slow to import

        return PrologWork(is_own)
    from pyswip_bridge.student.python.work import PythonWork

    return PythonWork(is_own)
