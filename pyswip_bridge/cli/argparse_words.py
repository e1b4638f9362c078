"""What argparse itself says, in our language."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager

from pyswip_bridge.language import later, translated

_WORDS = [
    later("usage: "),
    later("positional arguments"),
    later("options"),
    later("show this help message and exit"),
    later("%(prog)s: error: %(message)s\n"),
    later("argument %(argument_name)s: %(message)s"),
    later("the following arguments are required: %s"),
    later("expected one argument"),
    later("ignored explicit argument %r"),
    later("invalid choice: %(value)r (choose from %(choices)s)"),
    later("invalid %(type)s value: %(value)r"),
    later("ambiguous option: %(option)s could match %(matches)s"),
]


@contextmanager
def argparse_translated() -> Iterator[None]:
    """Makes argparse follow --lang. Its own gettext would follow the environment alone."""
    names = vars(argparse)
    usual, names["_"] = names["_"], translated
    try:
        yield
    finally:
        names["_"] = usual
