"""What each exercise asks."""

import textwrap
from dataclasses import dataclass
from typing import Literal

from pyswip_bridge.search.algorithms import find_algorithm

Asks = Literal["acyclic paths", "all paths", "cheapest", "fewest moves", "picture"]


@dataclass(frozen=True)
class Task:
    title: str
    asks: Asks
    calls: list[str]  # in Prolog; the first that the file defines is used
    function: str  # in Python
    parameters: str
    order: Literal["goal first", "start first", "either"] = "either"

    @property
    def takes_depth(self) -> bool:
        return "max_depth" in self.parameters

    @property
    def takes_path(self) -> bool:
        return self.parameters.startswith("path")

    def statement(self) -> str:
        wish = {
            "acyclic paths": "Give every path to a goal that has no cycle",
            "all paths": "Give every path to a goal, cycles included,",
            "cheapest": "Give first a cheapest path to a goal; the estimates never overestimate",
            "fewest moves": "Give first a path of fewest moves to a goal",
            "picture": "Print the stacks side by side, standing on one line, one row a level. "
            "A stack lists its top block first; spacing and decoration are up to you",
        }[self.asks]
        parts = [f"{self.title}. {wish}{' within the depth limit, in moves' * self.takes_depth}."]
        if self.takes_path:
            parts.append("Each answer continues the given path, which lists its latest node first.")
        if self.asks in ("cheapest", "fewest moves"):
            parts.append("If there is none, the search must end, even on a graph with cycles.")
        elif self.asks != "picture":
            parts.append("A path may pass through one goal on its way to another.")
        if self.order != "either":
            parts.append(f"Write each path {self.order}.")
        return " ".join(parts)

    def starter(self, language: str) -> str:
        """The task as a comment, and a definition to fill in."""
        is_informed = self.asks == "cheapest"
        if language == "prolog":
            given = "после(Node, Next, Cost), h(Node, H)" if is_informed else "после(Node, Next)"
            given = f"The check supplies {given}, цель(Node) and принадлежит(X, List)."
            mark, code = "% ", f"{self.calls[0]} :-\n    fail.  % your clauses go here"
        else:
            moves = "pairs (next node, cost)" if is_informed else "the next nodes"
            given = f"successors(node) gives {moves}. Yield each path as a list."
            given += " Only the standard library can be imported."
            mark, code = (
                "# ",
                f"def {self.function}({self.parameters}):\n    ...  # your code goes here",
            )
        comment = self.statement() + f" {given}" * (self.asks != "picture")
        return (
            textwrap.fill(comment, 78, initial_indent=mark, subsequent_indent=mark) + f"\n\n{code}"
        )


_PLAIN = "start, successors, is_goal"
_EXERCISES = {"11.1": "depth-first-path", "11.2": "depth-limited-acyclic"}


def find_task(exercise: str) -> Task:
    if exercise == "11.4":
        return Task("Exercise 11.4", "picture", ["отобр(Start)"], "show", "situation")
    algorithm = find_algorithm(_EXERCISES.get(exercise, exercise))
    title, function = f"{algorithm.name} ({algorithm.source})", algorithm.stem
    limited = f"{_PLAIN}, max_depth"
    match algorithm.name:
        case "depth-first":
            calls = ["решить(Start, Path)", "вглубину([], Start, Path)"]
            return Task(title, "acyclic paths", calls, function, _PLAIN, "goal first")
        case "depth-first-path":
            calls, parameters = ["вглубину1(Start, Path)"], "path, successors, is_goal"
            return Task(title, "acyclic paths", calls, function, parameters, "goal first")
        case "depth-limited":
            calls = ["вглубину2(Start, Path, MaxDepth)"]
            return Task(title, "all paths", calls, function, limited, "start first")
        case "depth-limited-acyclic":
            calls = [f"вглубину{n}(Start, Path, MaxDepth)" for n in (3, 2)]
            calls += [f"вглубину{n}([], Start, Path, MaxDepth)" for n in (3, 2, "")]
            return Task(title, "acyclic paths", calls, function, limited)
    name = algorithm.goal.partition("(")[0]
    own_form = algorithm.goal.replace("Reversed", "Path").replace("MaxDepth", "1000")
    calls = [f"{name}(Start, Path)", own_form]
    if algorithm.book_name == "expo":
        calls.append("expo([], l(Start, 0/0), 9999, _, 1, Path)")
    if algorithm.informed:
        return Task(title, "cheapest", calls, function, f"{_PLAIN}, heuristic")
    return Task(title, "fewest moves", calls, function, _PLAIN)
