"""Runs a file, and sees which nodes each of its loops and recursions takes and makes.

A frontier is a container that begins with one item and loses one at each turn of a while loop.
What it gains during a turn are the children of what it lost.
"""

import sys
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from pyswip_bridge.readers.python.demonstration import Record
from pyswip_bridge.readers.python.recorder import Call, Recorder, Stopped
from pyswip_bridge.readers.python.values import fields_of, is_number
from pyswip_bridge.student.python.frontier.memory import Memory, Notes, variables_at
from pyswip_bridge.student.python.frontier.nodes import Node

_FRONTIER_TYPES = (list, deque, set)
_MOST_TURNS = 3000  # the whole frontier is compared at each turn, so more would take seconds
_MOST_RECURSIONS = 10  # a deepening search begins one for each pass, and a helper thousands


@dataclass(eq=False)
class Tree:
    """One run of a loop or of a recursive function."""

    place: tuple[str, int]  # the file and line
    call: Call  # that holds the loop, or the outermost of the recursion
    begins: int  # the number of calls before it
    memory: Memory
    made: list[Node] = field(default_factory=list)
    taken: list[Node] = field(default_factory=list)
    notes: list[Notes | None] = field(default_factory=list)
    ends: int = 0  # the number of calls when it ended
    is_recursive: bool = False
    is_exhausted: bool = False
    left_at_a_node: bool = False  # it ended in mid-turn, as at a goal that was the last to wait
    is_in_order: bool = True  # its frontier is a plain queue or stack, and is never sorted
    prints_on_its_way_back: bool = False  # from the last call of a recursion
    error: BaseException | None = None

    @property
    def branches(self) -> bool:
        """Whether some node has several children."""
        return any(len(node.children) > 1 for node in self.taken)

    def calls_in(self, record: Record) -> list[Call]:
        """The calls that were made while it ran."""
        return record.recorder.calls[self.begins : self.ends]


class Frontier:
    """A container that may be a loop's frontier, and the tree that it has shown so far."""

    def __init__(self, name: tuple[Any, ...], items: list[Any], tree: Tree) -> None:
        self.name, self.tree, self._items = name, tree, items
        tree.made.append(Node(items[0], None, taken_at=tree.begins))
        self._waiting = {id(items[0]): [tree.made[0]]}  # one item may wait in several places
        self._turn_began = tree.begins
        self._first_new = 0  # the place of what it gained in the last turn

    def found_in(self, frame: FrameType) -> Any:
        """The container that has its name now, since the loop may have made a new one."""
        _scope, name, *attributes = self.name
        value = frame.f_locals.get(name, frame.f_globals.get(name))
        for attribute in attributes:
            value = fields_of(value).get(attribute)
        return value

    def follow(self, container: Any, calls: int) -> list[Any] | None:
        """The items that it has gained in this turn; or None unless it has lost just one."""
        if not isinstance(container, _FRONTIER_TYPES):
            return None
        old, items = self._items, [*container]
        before, now = Counter(map(id, old)), Counter(map(id, items))
        lost, gained = before - now, now - before
        if lost.total() != 1:
            return None
        (key,) = lost
        is_from_the_back = id(old[-1]) == key != id(old[0])
        node = self._waiting[key].pop(-1 if is_from_the_back else 0)
        node.taken_at, self._turn_began = self._turn_began, calls
        self.tree.taken.append(node)
        by_id = {id(each): each for each in items if id(each) in gained}
        new = [by_id[each] for each in gained.elements()]
        for item in new:
            self.tree.made.append(Node(item, node))
            self._waiting.setdefault(id(item), []).append(self.tree.made[-1])
        self._note_the_order(old[:-1] if is_from_the_back else old[1:], new, items)
        self._items = items
        return new

    def _note_the_order(self, kept: list[Any], new: list[Any], items: list[Any]) -> None:
        """A plain queue or stack has its new items at one end, and the others as they were."""
        is_at_the_front = bool(new) and items[0] is new[0]
        self._first_new = 0 if is_at_the_front else len(kept)
        unsorted = new + kept if is_at_the_front else kept + new
        if [*map(id, items)] != [*map(id, unsorted)]:
            self.tree.is_in_order = False

    def reorder(self, container: Any, new: list[Any]) -> None:
        """Puts the items that it has just gained in this order."""
        for place, item in enumerate(new, self._first_new):
            container[place] = self._items[place] = item


class Watch(Recorder):
    """`recursions` are those to be watched, as recursions_in gives them."""

    def __init__(self, file: str, recursions: dict[int, int]) -> None:
        super().__init__(file)
        self.trees: list[Tree] = []
        self._last_calls = recursions
        self._loops: dict[tuple[FrameType, int], list[Frontier]] = {}
        self._plain_loops: set[tuple[str, int]] = set()  # they have been seen to have no frontier
        self._recursions: dict[Call, tuple[Tree, Node]] = {}
        self._writes_at_last_call = 0

    def gained(self, frontier: Frontier, container: Any, new: list[Any]) -> None:
        """A further run changes their order here."""

    def turning(self, line: int) -> bool:
        frame = sys._getframe(1)
        super().turning(line)
        if self.is_on:
            with self.paused():
                if (frame, line) in self._loops:
                    self._follow(frame, line)
                else:
                    self._loops[frame, line] = self._frontiers_at(frame, line)
        return True

    def _frontiers_at(self, frame: FrameType, line: int) -> list[Frontier]:
        """One for each container that holds a single item as the loop begins."""
        place = frame.f_code.co_filename, line
        if place in self._plain_loops:
            return []
        variables = variables_at(frame)
        names = {  # a container with several names goes by the nearest
            id(value): name
            for name, value in reversed(variables.items())
            if isinstance(value, _FRONTIER_TYPES) and len(value) == 1
        }
        if not names:
            self._plain_loops.add(place)
            return []
        call, begins, memory = self._open[-1], len(self.calls), Memory(variables)
        return [
            Frontier(name, [*variables[name]], Tree(place, call, begins, memory))
            for name in names.values()
        ]

    def _follow(self, frame: FrameType, line: int) -> None:
        """Notes the turn that has just ended, and drops the containers that are no frontier."""
        frontiers = self._loops[frame, line]
        for frontier in [*frontiers]:
            container = frontier.found_in(frame)
            if (new := frontier.follow(container, len(self.calls))) is None:
                frontiers.remove(frontier)
            elif len(frontier.tree.taken) >= _MOST_TURNS:
                raise Stopped
            else:
                self.gained(frontier, container, new)

    def left(self, line: int) -> None:
        frame = sys._getframe(1)
        if self.is_on and (frontiers := self._loops.pop((frame, line), None)) is not None:
            with self.paused():
                self._finish(frontiers, frame, line)

    def _finish(self, frontiers: list[Frontier], frame: FrameType, line: int) -> None:
        """Keeps the loop's tree, if just one of its containers was a frontier to the end."""
        for each in frontiers:
            new = each.follow(each.found_in(frame), len(self.calls))
            each.tree.left_at_a_node = new is not None
        frontiers = [each for each in frontiers if each.tree.taken]
        # A set may only mirror a heap. Two lists are two searches, or nodes and their paths.
        frontiers = [f for f in frontiers if not isinstance(f.found_in(frame), set)] or frontiers
        if len(frontiers) != 1:
            self._plain_loops.add((frame.f_code.co_filename, line))
            return
        tree, container = frontiers[0].tree, frontiers[0].found_in(frame)
        tree.notes.append(tree.memory.notes(variables_at(frame), container, tree.taken))
        tree.ends, tree.is_exhausted, tree.error = len(self.calls), not container, sys.exception()
        self.trees.append(tree)

    def entering(self, call: Call, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        is_inner = call.caller in self._recursions and call.caller.origin == call.origin
        if is_inner or call.number in self._last_calls:
            with self.paused():
                self._descend(call, arguments)
        return call.function

    def _descend(self, call: Call, arguments: tuple[Any, ...]) -> None:
        """Makes a node of a recursion's call. The outermost call begins a tree."""
        if call.number in self._last_calls:
            given = {(0, str(place)): each for place, each in enumerate(arguments)}
            memory = Memory(variables_at(sys._getframe()) | given)
            place = call.origin.file, call.origin.line
            tree, parent = Tree(place, call, call.number, memory, is_recursive=True), None
        else:
            assert call.caller
            tree, parent = self._recursions[call.caller]
        tree.made.append(Node(arguments, parent, taken_at=call.number))
        tree.taken.append(tree.made[-1])
        self._recursions[call] = tree, tree.made[-1]

    def returning(self, call: Call, result: Any) -> Any:
        """A path in a list shows at the last call, and one that is unwound shows at the end."""
        tree, _node = self._recursions.get(call, (None, None))
        if tree and call.number in (tree.begins, self._last_calls[tree.begins]):
            variables = variables_at(sys._getframe())
            with self.paused():
                tree.notes.append(tree.memory.notes(variables, None, tree.taken))
            if call is tree.call:
                tree.prints_on_its_way_back = self.writes > self._writes_at_last_call
                tree.ends, tree.is_exhausted = call.end, not result
                self.trees.append(tree)
            self._writes_at_last_call = self.writes
        return result


def passes_in(trees: list[Tree]) -> list[list[Tree]]:
    """Each search's trees. One that is begun again when it has run dry may be deepening."""
    searches: list[list[Tree]] = []
    for tree in trees:
        last = next((each for each in searches[::-1] if each[0].place == tree.place), None)
        has_run_dry = last and last[-1].is_exhausted and not last[-1].left_at_a_node
        if last and has_run_dry and _is_the_same_start(last[0].made[0], tree.made[0]):
            last.append(tree)
        else:
            searches.append([tree])
    return searches


def _is_the_same_start(one: Node, other: Node) -> bool:
    """Whether they are equal, but for one number among several parts, such as a depth limit."""
    changed = [part for part, old in zip(one.parts, other.parts, strict=False) if part != old]
    if len(changed) == 1 and len(one.parts) > 1:
        return is_number(changed[0])
    return not changed


def recursions_in(calls: list[Call]) -> dict[int, int]:
    """For the longest recursions, the number of the last call by that of the first."""
    first: dict[Call, int] = {}  # by each inner call, the number of the outermost
    for call in calls[1:]:
        if call.caller and call.caller.origin is call.origin:
            first[call] = first.get(call.caller, call.caller.number)
    last = {number: call.number for call, number in first.items()}
    longest = Counter(first.values()).most_common(_MOST_RECURSIONS)
    return {number: last[number] for number, size in longest if size < _MOST_TURNS}
