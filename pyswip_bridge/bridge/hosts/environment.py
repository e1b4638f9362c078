"""The environment variables with which SWI-Prolog is loaded and started."""

import locale
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache


@cache
def utf8_locale() -> dict[str, str]:
    """The variables that replace the C locale, in which Prolog can read no Cyrillic file name.

    There are none if the user has another locale.
    """
    return {"LC_ALL": "C.UTF-8"} if locale.setlocale(locale.LC_CTYPE) == "C" else {}


@contextmanager
def in_the_environment(values: dict[str, str]) -> Iterator[None]:
    """Set these variables for the length of a `with` block."""
    before = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values:
            del os.environ[name]
        os.environ.update(before)
