"""Which files a work is made of."""

import re
from collections.abc import Callable

from pyswip_bridge.student.submission import Submission, Text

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


def new_submission(name: str, is_own: bool = False) -> Submission:
    if is_prolog(name):
        from pyswip_bridge.student.prolog.submission import PrologSubmission  # slow to import

        return PrologSubmission(is_own)
    from pyswip_bridge.student.python.submission import PythonSubmission

    return PythonSubmission(is_own)
