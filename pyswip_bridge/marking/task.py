"""What a search exercise asks."""

import re
from dataclasses import dataclass
from typing import Literal

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _, translated
from pyswip_bridge.search.algorithms import find_algorithm

Asks = Literal["acyclic paths", "all paths", "cheapest", "fewest moves", "a path"]


@dataclass(kw_only=True)
class Task:
    algorithm: str
    asks: Asks
    prolog: list[str]  # the starter's call, and others that mean the same
    python: str
    order: Literal["goal first", "start first", "either"] = "either"
    strict: bool = False  # every submission is held to the statement, whatever its names

    def __post_init__(self) -> None:
        for call in [*self.prolog, self.python]:
            if not re.fullmatch(r"\w+\(.+\)", call):
                raise InputError(_("{call} is no call, such as find(Start, Path)", call=call))

    @property
    def method(self) -> str:
        return find_algorithm(self.algorithm).method

    @property
    def takes_depth(self) -> bool:
        return "max_depth" in self.python

    @property
    def takes_path(self) -> bool:
        return "(path" in self.python

    @property
    def takes_heuristic(self) -> bool:
        return "heuristic" in self.python

    @property
    def has_costs(self) -> bool:
        return find_algorithm(self.algorithm).takes_costs

    @property
    def problem_has_costs(self) -> bool:
        """Whether the search is for a problem of the exercise's own, whose moves have costs."""
        return False

    def statement(self) -> str:
        algorithm = find_algorithm(self.algorithm)
        title = f"{translated(algorithm.title)} ({translated(algorithm.source)})."
        parts = [title[0].upper() + title[1:], _wish(self.asks)]
        if self.takes_heuristic and self.asks == "cheapest":
            parts.append(_("The estimates never overestimate."))
        if self.takes_depth:
            parts.append(_("The depth limit counts moves."))
        if self.takes_path:
            parts.append(
                _("The first argument is a path, latest node first; each answer continues it.")
            )
        if self.asks.endswith("paths"):
            parts.append(_("A path may pass through one goal on its way to another."))
        else:
            parts.append(_("If there is none, the search must end, even on a graph with cycles."))
        if self.order == "goal first":
            parts.append(_("Write each path goal first."))
        elif self.order == "start first":
            parts.append(_("Write each path start first."))
        return " ".join(parts)


def _wish(asks: Asks) -> str:
    return {
        "acyclic paths": _("Give every path to a goal that has no cycle."),
        "all paths": _("Give every path to a goal, cycles included."),
        "cheapest": _("Give first a cheapest path to a goal."),
        "fewest moves": _("Give first a path of fewest moves to a goal."),
        "a path": _("Give a path to a goal."),
    }[asks]
