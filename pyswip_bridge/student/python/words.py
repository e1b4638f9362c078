"""States as a program prints them: known by their numbers and names, whatever stands between."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from pyswip_bridge.readers.python.values import frozen

Words = tuple[str, ...]
_WORD = re.compile(r"-?\d+|[^\W\d]+")
_LABEL = re.compile(r"[^\W\d]{2}")  # a line with a word, as "Step 3", is no row of a board


def words_of(value: Any) -> Words:
    """Its numbers and names. They are the same for a list, a tuple and their text."""
    return tuple(_WORD.findall(value if isinstance(value, str) else repr(frozen(value))))


def mentions(lines: list[str], known: Collection[Words]) -> list[Words]:
    """Those of the known things that the lines name, in their order."""
    vocabulary = {word for words in known for word in words}
    sizes = sorted({len(words) for words in known} - {0}, reverse=True)
    found: list[Words] = []
    for line in lines:
        words = [word for word in _WORD.findall(line) if word in vocabulary]
        in_line = []
        while size := next((n for n in sizes if n <= len(words) and tuple(words[-n:]) in known), 0):
            in_line.append(tuple(words[-size:]))  # from the right, past a step's number
            del words[-size:]
        found += reversed(in_line)
    return found


def boards_in(text: str) -> str:
    """The rows of the boards that it shows, joined into one line."""
    return " ".join(line for line in text.splitlines() if not _LABEL.search(line))


def is_within(part: Iterable[Any], whole: Iterable[Any]) -> bool:
    """Whether all its items are among the other's, and in the same order."""
    rest = iter(whole)
    return all(each in rest for each in part)
