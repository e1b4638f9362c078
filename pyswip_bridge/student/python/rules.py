"""What a watched Python search is given for its graph, goal test and estimate."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from traceback import walk_stack
from types import FrameType
from typing import Any

from pyswip_bridge.student.submission import Ending

Node = Any
_MAY_BE_A_NODE = (str, int, float, tuple, list)
_OUR_FILES = (sys._getframe().f_code.co_filename, Mapping.get.__code__.co_filename)


class Stop(BaseException):
    """A limit, with its Ending. Not an Exception, so that the program cannot catch it."""


def frozen(value: Any) -> Any:
    """What JSON brought, as something hashable."""
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def _is_hashable(value: Any) -> bool:
    return all(map(_is_hashable, value)) if isinstance(value, tuple) else bool(value.__hash__)


class _Target(str):
    """The goal's name. A search that expects a set of goals may ask `node in goal` of it."""

    def __contains__(self, node: object) -> bool:
        return node == self  # as mere text, "n12" would hold "n1"


class _Start(str):
    """The start's name. A search that is written for one-letter names may ask for `set(start)`."""

    def __iter__(self) -> Iterator[str]:
        yield self


class Run:
    """One run's state space, and the record of what is asked about it."""

    def __init__(self, request: dict[str, Any], more: Callable[[list[Node]], Any] | None) -> None:
        self.start, self.target = frozen(request["start"]), frozen(request["target"])
        if type(self.start) is str and re.fullmatch(r"n\d+", self.start):  # a name of our own
            self.start = _Start(self.start)
        if isinstance(self.target, str):
            self.target = _Target(self.target)
        self.nodes: dict[Node, tuple[int, float]] = {}
        self.moves: dict[Node, list[tuple[Node, float]]] = {}
        self.events: list[list[Any]] = []
        self.asked: set[str] = set()
        self.expanded = 0
        self.latest: Node = None  # to be expanded
        self.looked_at: set[Node] = set()
        self.expanding_lines: set[tuple[str, int]] = set()  # each was the first to look at a node
        self._bounds, self._more, self._file = request["bounds"], more, request["file"]
        self._folder = request["folder"]
        self._add(request["table"])

    def _add(self, table: Any) -> None:
        nodes, moves = frozen(table)
        self.nodes |= {node: (is_goal, h) for node, is_goal, h in nodes}
        self.moves |= {node: list(onward) for node, onward in moves}

    def moves_of(self, node: Node) -> list[tuple[Node, float]]:
        if self._more and node in self.nodes and node not in self.moves:
            self._add(self._more([node]))
        return self.moves.get(node, [])

    def all_nodes(self) -> list[Node]:
        if self._more:
            self._add(self._more([]))
            self._more = None
        return list(self.nodes)

    def expand(self, node: Node) -> int:
        if self.expanded >= self._bounds["expansions"]:
            raise Stop(Ending.EXPANSIONS)
        self.note("expand", node, self.expanded)
        self.expanded, self.latest = self.expanded + 1, node
        return self.expanded - 1

    def node_among(self, arguments: Iterable[Any]) -> Node:
        """A function may take a map or the goal beside its node. Raises KeyError if it has none."""
        values = [frozen(each) for each in arguments if isinstance(each, _MAY_BE_A_NODE)]
        nodes = [each for each in values if _is_hashable(each) and each in self.nodes]
        if not nodes:
            raise KeyError(*values[:1])
        return next((node for node in nodes if node != self.target), nodes[0])

    def is_goal(self, *arguments: Any) -> bool:
        node = self.node_among(arguments)
        found = bool(self.nodes[node][0])
        self.note("goal" if found else "test", node)
        return found

    def estimate(self, *arguments: Any) -> float:
        node = self.node_among(arguments)
        self.asked.add("estimate")
        self.note("estimate", node, 0, self.nodes[node][1])
        return self.nodes[node][1]

    def note(self, kind: str, node: Node, origin: int = 0, figure: float = 0) -> None:
        if len(self.events) < self._bounds["events"]:
            line, file = innermost_line(walk_stack(sys._getframe()), self._file, self._folder)
            self.events.append([kind, node, line, origin, figure, file])
        elif self._bounds["stops_at_events"]:
            raise Stop(Ending.EVENTS)


def innermost_line(
    stack: Iterable[tuple[FrameType, int]], main: str, folder: str
) -> tuple[int | None, str | None]:
    """The first line in the stack that is the program's, and its file unless that is `main`."""
    for frame, line in stack:
        file = frame.f_code.co_filename
        if file == main or os.path.dirname(file) == folder:
            return line, None if file == main else file
    return None, None


class _Expansion:
    """One look at a node's successors. It counts as an expansion once it is announced.

    A line that only goes back to nodes which other lines have expanded is adding up a path's cost.
    """

    def __init__(self, run: Run, node: Node) -> None:
        self._run, self._node = run, node
        self.moves = run.moves_of(node)
        self._number: int | None = None
        asking = sys._getframe()
        while asking.f_back and asking.f_code.co_filename in _OUR_FILES:
            asking = asking.f_back
        line = asking.f_code.co_filename, asking.f_lineno
        self.is_first = node not in run.looked_at
        if self.is_first:
            run.looked_at.add(node)
            run.expanding_lines.add(line)
        self._is_for_a_cost = node != run.latest and line not in run.expanding_lines

    def announce(self) -> None:
        if self._number is None and not self._is_for_a_cost:
            self._number = self._run.expand(self._node)

    def noting(self, items: list[Any], is_backwards: bool = False) -> Iterator[Any]:
        """Yields the items, one for each move, and notes each move as it is taken."""
        self.announce()
        pairs = list(zip(self.moves, items, strict=True))
        for (child, cost), item in reversed(pairs) if is_backwards else pairs:
            self._note("move", child, cost)
            yield item
        self._note("done", self._node, 0)

    def _note(self, kind: str, node: Node, cost: float) -> None:
        if self._number is not None:
            self._run.note(kind, node, self._number, cost)


class _Listed(list[Any]):
    """Successors as a list, which also passes for a set."""

    def __init__(self, items: list[Any], expansion: _Expansion) -> None:
        super().__init__(items)
        self._items, self.expansion = items, expansion

    def __iter__(self) -> Iterator[Any]:
        return self.expansion.noting(self._items) if self == self._items else super().__iter__()

    def __reversed__(self) -> Iterator[Any]:
        is_as_given = self == self._items
        return (
            self.expansion.noting(self._items, is_backwards=True)
            if is_as_given
            else super().__reversed__()
        )

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            self.expansion.announce()
        return super().__getitem__(place)

    def difference(self, others: Any) -> Any:
        return dict.fromkeys(item for item in self if item not in others).keys()  # an ordered set

    __sub__ = difference


class _Costs(Mapping[Node, Any]):
    """Successors as a mapping from each to its cost."""

    def __init__(self, items: list[tuple[Node, Any]], expansion: _Expansion) -> None:
        self._items, self.expansion = items, expansion

    def __iter__(self) -> Iterator[Node]:
        return self.expansion.noting([child for child, _ in self._items])

    def __getitem__(self, child: Node) -> Any:
        return dict(reversed(self._items))[child]

    def __len__(self) -> int:
        return len(self._items)


class Moves(Mapping[Node, Any]):
    """successors(node), or graph[node].

    Its shape is a list of nodes; of pairs (node, cost), or those with the cost first; of actions
    (action, node) or triples (node, action, cost), where a node is its own action; or a dict of
    costs or of weights.
    """

    def __init__(self, run: Run, shape: str) -> None:
        self._run, self._shape = run, shape

    def __call__(self, *arguments: Any) -> Any:
        found = self._successors(self._run.node_among(arguments))
        found.expansion.announce()
        return found

    def __getitem__(self, node: Node) -> Any:
        """A search may look a node up for a cost, so a later look counts only if it is read."""
        if node not in self._run.nodes:
            raise KeyError(node)
        found = self._successors(node)
        if found.expansion.is_first:
            found.expansion.announce()
        return found

    def _successors(self, node: Node) -> _Listed | _Costs:
        expansion = _Expansion(self._run, node)
        moves = expansion.moves
        if self._shape == "nodes":
            return _Listed([child for child, _ in moves], expansion)
        if self._shape == "cost first":
            return _Listed([(cost, child) for child, cost in moves], expansion)
        if self._shape == "actions":
            return _Listed([(child, child) for child, _ in moves], expansion)
        if self._shape == "triples":
            return _Listed([(child, child, cost) for child, cost in moves], expansion)
        if self._shape == "weights":  # as in networkx
            return _Costs([(child, {"weight": cost}) for child, cost in moves], expansion)
        return (_Listed if self._shape == "pairs" else _Costs)(list(moves), expansion)

    def __contains__(self, node: object) -> bool:
        return node in self._run.nodes

    def __iter__(self) -> Iterator[Node]:
        return iter(self._run.all_nodes())

    def __len__(self) -> int:
        return len(self._run.all_nodes())


class Estimates(Mapping[Node, float]):
    """h(node), h(node, goal) or h[node]."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def __call__(self, *arguments: Any) -> float:
        return self._run.estimate(*arguments)

    def __getitem__(self, node: Node) -> float:
        return self._run.estimate(node)

    def __iter__(self) -> Iterator[Node]:
        return iter(self._run.all_nodes())

    def __len__(self) -> int:
        return len(self._run.all_nodes())
