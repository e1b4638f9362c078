"""The table of algorithms. A new one is two listings, a row here and, for traces, its probes."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import PACKAGE, PROLOG
from pyswip_bridge.language import _, later
from pyswip_bridge.search.limits import MAX_DEPTH
from pyswip_bridge.search.problem import State

# How the nodes that wait are kept. Of a user's own "program" we know only what it does.
Order = Literal["stack", "queue", "heap", "subtrees", "program"]


@dataclass(frozen=True)
class Algorithm:
    name: str  # also names its files: prolog/, native/ and tracing/probes/
    book_name: str
    title: str
    source: str
    # The query. It takes Start and perhaps MaxDepth, and gives Path or, goal first, Reversed.
    goal: str
    order: Order = "stack"
    max_depth: float | None = None  # the default, for those that take one
    informed: bool = False
    promise: str | None = None  # of its first answer; if informed, for an admissible h only

    @property
    def stem(self) -> str:
        return self.name.replace("-", "_")

    @property
    def method(self) -> str:
        """The order in which it expands nodes, which several listings may share."""
        if self.name.startswith("depth-"):
            return "depth-first"
        return "a-star" if self.name == "best-first" else self.name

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
    def takes_costs(self) -> bool:
        return self.informed or self.promise == _CHEAPEST

    @property
    def takes_path(self) -> bool:
        return "[Start]" in self.goal

    def start_first(self, path: list[State]) -> list[State]:
        """A path as either listing gives it, turned if need be."""
        return path[::-1] if "Reversed" in self.goal else path


_CHEAPEST, _FEWEST = "cheapest", "fewest moves"
# fmt: off
ALGORITHMS = {row.name: row for row in [
    Algorithm("depth-first", "вглубину", later("depth-first search"), later("figure 11.7"),
              "решить(Start, Reversed)"),
    Algorithm("depth-first-path", "вглубину1", later("depth-first search along one list"),
              later("exercise 11.1"), "вглубину1([Start], Reversed)"),
    Algorithm("depth-limited", "вглубину2", later("depth-limited search"), later("figure 11.8"),
              "вглубину2(Start, Path, MaxDepth)", max_depth=MAX_DEPTH),
    Algorithm("depth-limited-acyclic", "вглубину3", later("depth-limited search without cycles"),
              later("exercise 11.2"), "вглубину3(Start, Path, MaxDepth)", max_depth=MAX_DEPTH),
    Algorithm("best-first", "expo", later("best-first search"), later("the lab manual"),
              "эврпоиск(Start, Reversed)", "subtrees", informed=True, promise=_CHEAPEST),
    Algorithm("iterative-deepening", "с_углублением", later("iterative deepening"),
              later("after figure 11.8"), "с_углублением(Start, Reversed, MaxDepth)",
              max_depth=math.inf, promise=_FEWEST),
    Algorithm("breadth-first", "вширину", later("breadth-first search"), later("Moore, 1959"),
              "вширину(Start, Reversed)", "queue", promise=_FEWEST),
    Algorithm("ida-star", "ida_star", "IDA*", later("Korf, 1985"),
              "ida_star(Start, Reversed, Cost)", informed=True, promise=_CHEAPEST),
    Algorithm("rbfs", "rbfs", "RBFS", later("Korf, 1993"),
              "rbfs(Start, Reversed, Cost)", "subtrees", informed=True, promise=_CHEAPEST),
    Algorithm("a-star", "a_star", "A*", later("Hart, Nilsson and Raphael, 1968"),
              "a_star(Start, Reversed, Cost)", "heap", informed=True, promise=_CHEAPEST),
    Algorithm("greedy", "greedy", later("greedy search"), later("Doran and Michie, 1966"),
              "greedy(Start, Reversed)", "heap", informed=True),
    Algorithm("uniform-cost", "uniform_cost", later("uniform-cost search"), later("Dijkstra, 1959"),
              "uniform_cost(Start, Reversed, Cost)", "heap", promise=_CHEAPEST),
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
    raise InputError(
        _(
            "there is no algorithm {name}; choose from {names}",
            name=repr(name),
            names=", ".join(ALGORITHMS),
        )
    )
