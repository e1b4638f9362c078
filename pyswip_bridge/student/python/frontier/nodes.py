"""The nodes of a search as it was watched, and which of their parts are the state."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from pyswip_bridge.readers.python.values import fields_of, frozen, is_number, links_to_its_like
from pyswip_bridge.student.python.words import words_of

_LINK = object()  # stands for a part that is another node
_SAMPLE = 200  # the first nodes, from which the use of each part is learnt


@dataclass(eq=False)
class Node:
    """An item of a frontier, or the arguments of a recursive call."""

    item: Any
    parent: "Node | None"
    children: "list[Node]" = field(default_factory=list)
    taken_at: int = 0  # the number of calls in the record when it was taken

    def __post_init__(self) -> None:
        """Its parts are copied at once, since the search may go on to change them."""
        self._values = _values_in(self.item)
        inherited = {}  # a value that its parent has too was copied then
        if self.parent:
            inherited = dict(zip(map(id, self.parent._values), self.parent.parts, strict=True))
            self.parent.children.append(self)
        self.parts: tuple[Any, ...] = tuple(
            inherited[id(each)] if id(each) in inherited else frozen(each) for each in self._values
        )

    def branch(self) -> "list[Node]":
        """From the start to this node."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]


def _values_in(item: Any) -> list[Any]:
    """The items of a tuple, with the attributes of any object among them in its place."""
    values = []
    for each in item if isinstance(item, (tuple, list)) else [item]:
        fields = fields_of(each).values()
        values += [_LINK if links_to_its_like(each, f) else f for f in fields] or [each]
    return values


View = Callable[[Node], Any]  # one way to describe a node: its state, a part, the move to it


class Layout:
    """What each part of a search's nodes is for.

    A part belongs to the state unless it is shown not to. A state with too much in it only makes
    the evidence weaker, whereas one with too little would make up moves.
    """

    def __init__(self, nodes: list[Node]) -> None:
        """`nodes` are all that it made, a start first."""
        self._start, self._nodes = nodes[0], nodes[:_SAMPLE]
        self._arcs = [(node.parent, node) for node in self._nodes if node.parent]
        parts = _parts_that_vary(nodes)
        path_ends = {part: end for part in parts if (end := self._growing_end(part))}
        links = [part for part in parts if self._names_the_parent(part, parts)]
        others = [part for part in parts if part not in path_ends and part not in links]
        own = [part for part in others if not self._is_depth(part)]
        # A path that holds the start holds each node's state too.
        last_states = [end for path, end in path_ends.items() if path(self._start)]
        self._of_state = self._distinct(own + last_states)
        self.holds_the_way = bool(path_ends or links) or any(map(self._changes_size, own))
        numbers = [part for part in own if is_number(part(self._start))]
        coordinates = [_both(*pair) for pair in pairwise(numbers)]
        self.views: list[View] = [self.state, *own, *path_ends.values(), *coordinates, _whole]

    def state(self, node: Node) -> Any:
        """The node's state. Raises IndexError if no part of a node can be one."""
        parts = tuple(part(node) for part in self._of_state)
        return parts if len(parts) > 1 else parts[0]

    def leave_out_figures(self, estimated: View) -> None:
        """Takes g, h and f out of the state: all numbers but what its heuristic is given."""
        if estimated == self.state:
            return
        others = [part for part in self._of_state if not is_number(part(self._nodes[-1]))]
        self._of_state = self._distinct([estimated, *others])

    def _distinct(self, views: list[View]) -> list[View]:
        """One of each group of views that agree on every node."""
        by_values = {tuple(map(view, self._nodes)): view for view in views}
        return list(by_values.values())

    def tells_moves_apart(self, view: View) -> bool:
        """Whether children differ in it if their states do, so that a list of it fixes a path."""
        return all(
            len({*map(view, node.children)}) >= len({*map(self.state, node.children)})
            for node in self._nodes
        )

    def _growing_end(self, part: View) -> View | None:
        """What each move adds to the part, if that is a list or text that grows along a path."""

        def added(node: Node) -> Any:
            now = part(node)
            return _added_to(part(node.parent) if node.parent else now[:0], now)

        is_sequence = {type(part(node)) for node in self._nodes} in ({tuple}, {str})
        grows = is_sequence and all(added(child) is not None for _parent, child in self._arcs)
        return added if grows else None

    def _names_the_parent(self, part: View, parts: list[View]) -> bool:
        """Whether it is the parent node, or has one of the parent's parts or a pair of them."""
        return any(part(node) is _LINK for node in self._nodes) or any(
            all(_is_or_has(part(child), other(parent)) for parent, child in self._arcs)
            for other in [*parts, *map(_both, parts, parts[1:])]
        )

    def _is_depth(self, part: View) -> bool:
        """Whether each move adds 1 to it, or takes 1 away as from the depth that is left."""
        return all(is_number(part(node)) for node in self._nodes) and (
            {part(child) - part(parent) for parent, child in self._arcs} in ({1}, {-1})
        )

    def _changes_size(self, part: View) -> bool:
        """Whether it is longer in some nodes than in others, as a path in any form is."""
        return len({len(words_of(part(node))) for node in self._nodes}) > 1


def _parts_that_vary(nodes: list[Node]) -> list[View]:
    """A view of each part that is not the same in all of them."""
    if len({len(node.parts) for node in nodes}) == 1:
        parts = [*map(_part_at, range(len(nodes[0].parts)))]
    else:  # each node is a path
        parts = [_whole]
    return [part for part in parts if any(part(node) != part(nodes[0]) for node in nodes)]


def _added_to(old: Any, new: Any) -> Any:
    """The item or items that a sequence has gained at either end; or None."""
    count = len(new) - len(old)
    if count > 0 and new[:-count] == old:
        added = new[-count:]
    elif count > 0 and new[count:] == old:
        added = new[:count]
    else:
        return None
    return added[0] if count == 1 else added


def _is_or_has(part: Any, state: Any) -> bool:
    """A node may carry its parent, or the set of all the states that lie behind it."""
    return part == state or (isinstance(part, frozenset) and state in part)


def _whole(node: Node) -> Any:
    return node.parts


def _part_at(place: int) -> View:
    return lambda node: node.parts[place]


def _both(first: View, second: View) -> View:
    return lambda node: (first(node), second(node))
