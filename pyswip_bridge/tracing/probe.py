"""Where to watch a listing: the files in probes/, one for each algorithm.

A probe has a `kind` of step, the `rule` that it belongs to (a predicate and a clause number),
and a table for each language. The table names a piece of the listing's code under one of

    before   just before it runs
    after    when it has succeeded
    unless   when it fails, or a loop runs no turn

and gives expressions, in that language, for FIELDS. The top of the file holds their defaults.
A Prolog depth may be a list, which stands for its length; `let` is a goal that binds more
variables; `when` is a condition; `nth` picks among Python statements that start alike.
Graph searches give no depth: a state says where it is.
"""

import tomllib
from pathlib import Path
from typing import NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.search.algorithms import Algorithm

FIELDS = ["state", "depth", "g", "h", "f", "bound"]


class Placement(NamedTuple):
    """Where a probe goes in one language's listing, and what it reads there."""

    mode: str
    anchor: str
    values: dict[str, str]


class Probe(NamedTuple):
    kind: str
    rule: str
    prolog: Placement
    python: Placement


def probes_of(algorithm: Algorithm) -> list[Probe]:
    path = Path(__file__).parent / "probes" / f"{algorithm.stem}.toml"
    if not path.is_file():
        raise ProbesDoNotFit(algorithm.prolog_file)
    table = tomllib.loads(path.read_text(encoding="utf-8"))

    def placement(values: dict[str, str]) -> Placement:
        (mode,) = values.keys() & {"before", "after", "unless"}
        return Placement(mode, values[mode], values)

    return [
        Probe(
            probe["kind"],
            probe["rule"],
            placement(table["prolog"] | probe["prolog"]),
            placement(table["python"] | probe["python"]),
        )
        for probe in table["probes"]
    ]


class ProbesDoNotFit(InputError):
    def __init__(self, listing: Path, anchor: str | None = None) -> None:
        cause = _("it has no probes")
        if anchor:
            cause = _("it no longer contains {text}", text=repr(anchor))
        super().__init__(_("{file} cannot be traced: {cause}", file=listing.name, cause=cause))
