"""A further run of a watched search: with other estimates, another order or a dead end."""

from collections.abc import Callable
from typing import Any

from pyswip_bridge.readers.python.recorder import Call, Stopped
from pyswip_bridge.student.disturbance import Disturbance
from pyswip_bridge.student.python.frontier.estimates import Heuristic
from pyswip_bridge.student.python.frontier.watch import Frontier, Tree, Watch, passes_in
from pyswip_bridge.student.python.words import words_of

_MOST_TAKEN = 400  # nodes; methods part ways within the first few


class Disturbed(Watch):
    """It goes as the first run did until the search begins, with its `first` pass."""

    def __init__(
        self, file: str, first: Tree, heuristic: Heuristic | None, change: Disturbance
    ) -> None:
        super().__init__(file, {first.begins: first.begins} if first.is_recursive else {})
        self._first, self._heuristic, self._change = first, heuristic, change
        # A recursion's calls cannot be put in another order, so one node loses its children.
        self._dead_end = None
        if first.is_recursive:
            inner_nodes = first.taken[-1].branch()[1:-1]
            self._dead_end = change.shuffled(inner_nodes, "")[0].taken_at

    def passes(self) -> list[Tree]:
        """The search's trees in this run. Raises StopIteration if it did not come to an end."""
        beginning = self._first.place, self._first.begins
        searches = passes_in(self.trees)
        return next(each for each in searches if (each[0].place, each[0].begins) == beginning)

    def gained(self, frontier: Frontier, container: Any, new: list[Any]) -> None:
        tree = frontier.tree
        if tree.begins < self._first.begins or not tree.branches:
            return
        if tree.place != self._first.place or len(tree.taken) > _MOST_TAKEN:
            raise Stopped  # it may be that the next search has begun
        if not self._heuristic:
            seed = repr(words_of(tree.taken[-1].parts))
            frontier.reorder(container, self._change.shuffled(new, seed))

    def entering(self, call: Call, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        caller = call.caller
        if caller and caller.number == self._dead_end and caller.origin == call.origin:
            return lambda *_arguments, **_named: None
        return super().entering(call, arguments)

    def returning(self, call: Call, result: Any) -> Any:
        heuristic = self._heuristic
        if heuristic and call.origin == heuristic.origin and call.number >= self._first.begins:
            return self._change.estimate(repr(heuristic.subject_of(call)), result)
        return super().returning(call, result)
