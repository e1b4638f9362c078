"""The table of algorithms. A new one is two listings, a row here and, for traces, its probes."""

import math
from dataclasses import dataclass
from pathlib import Path

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import PACKAGE, PROLOG
from pyswip_bridge.search.limits import MAX_DEPTH
from pyswip_bridge.search.problem import State


@dataclass(frozen=True)
class Algorithm:
    name: str  # also names its files: prolog/, native/ and tracing/probes/
    book_name: str
    source: str
    # The query. It takes Start and perhaps MaxDepth, and gives Path or, goal first, Reversed.
    goal: str
    max_depth: float | None = None  # the default, for those that take one
    informed: bool = False
    promise: str | None = None  # of its first answer; if informed, for an admissible h only

    @property
    def stem(self) -> str:
        return self.name.replace("-", "_")

    @property
    def prolog_file(self) -> Path:
        return PROLOG / f"{self.stem}.pl"

    @property
    def python_file(self) -> Path:
        return PACKAGE / "native" / f"{self.stem}.py"

    @property
    def function(self) -> str:
        """The Python listing's entry. Only `deepen` lets iterative deepening be limited."""
        return "deepen" if self.max_depth == math.inf else self.stem

    @property
    def takes_path(self) -> bool:
        return "[Start]" in self.goal

    def start_first(self, path: list[State]) -> list[State]:
        """A path as either listing gives it, turned if need be."""
        return path[::-1] if "Reversed" in self.goal else path


_CHEAPEST, _FEWEST = "cheapest", "fewest moves"
# fmt: off
ALGORITHMS = {row.name: row for row in [
    Algorithm("depth-first", "вглубину", "figure 11.7", "решить(Start, Reversed)"),
    Algorithm("depth-first-path", "вглубину1", "exercise 11.1", "вглубину1([Start], Reversed)"),
    Algorithm("depth-limited", "вглубину2", "figure 11.8", "вглубину2(Start, Path, MaxDepth)",
              max_depth=MAX_DEPTH),
    Algorithm("depth-limited-acyclic", "вглубину3", "exercise 11.2",
              "вглубину3(Start, Path, MaxDepth)", max_depth=MAX_DEPTH),
    Algorithm("best-first", "expo", "the lab manual", "эврпоиск(Start, Reversed)",
              informed=True, promise=_CHEAPEST),
    Algorithm("iterative-deepening", "с_углублением", "after figure 11.8",
              "с_углублением(Start, Reversed, MaxDepth)", max_depth=math.inf, promise=_FEWEST),
    Algorithm("breadth-first", "вширину", "Moore, 1959", "вширину(Start, Reversed)",
              promise=_FEWEST),
    Algorithm("ida-star", "ida_star", "Korf, 1985", "ida_star(Start, Reversed, Cost)",
              informed=True, promise=_CHEAPEST),
    Algorithm("rbfs", "rbfs", "Korf, 1993", "rbfs(Start, Reversed, Cost)",
              informed=True, promise=_CHEAPEST),
    Algorithm("a-star", "a_star", "Hart, Nilsson and Raphael, 1968",
              "a_star(Start, Reversed, Cost)", informed=True, promise=_CHEAPEST),
]}
# fmt: on
_ALIASES = {row.book_name: row.name for row in ALGORITHMS.values()} | {
    "решить": "depth-first",
    "эврпоиск": "best-first",
    "prolong": "best-first",
    "a*": "a-star",
    "ida*": "ida-star",
}


def find_algorithm(name: "str | Algorithm") -> Algorithm:
    if isinstance(name, Algorithm):
        return name
    key = name.strip().lower()
    if found := ALGORITHMS.get(_ALIASES.get(key, key).replace("_", "-")):
        return found
    raise InputError(f"there is no algorithm {name!r}; choose from {', '.join(ALGORITHMS)}")
