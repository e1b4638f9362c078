"""The model that a submission states, in either language."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.marking.models.playback import Doubts
from pyswip_bridge.search.problem import State
from pyswip_bridge.search.walk import Walk
from pyswip_bridge.search.words import printable


class NoMovesError(InputError):
    """Nothing in the file looks like a successor."""


class NotWrittenError(NoMovesError):
    """The file defines nothing, or its model is as the starter left it."""

    def __init__(self) -> None:
        super().__init__(_("the model is missing: the file has no start and no moves"))


class Asked(NamedTuple):
    """What the teacher's model settles, where a Prolog file leaves it open."""

    start: Any = None
    has_costs: bool = False


@dataclass(eq=False)
class SubmittedModel:
    """Extending the walk raises Ended if the student's rules fail."""

    walk: Walk
    spell: Callable[[State], str]
    successor: str  # as the row shows it
    heuristic: str | None = None  # of a Python model
    helpers: frozenset[str] = frozenset()  # the predicates that its moves and goal test use
    borrows_start: bool = False  # the file has no start, and was given the teacher's
    lacks_costs: bool = False  # the teacher's has them, and its Python search adds up none
    is_one_of_several: bool = False  # the file's run solves other problems too
    doubts: Doubts | None = None  # of a Prolog model, whose text may have been misread
    comparisons: dict[Any, Any] = field(default_factory=dict)  # with each teacher's graph

    def label(self, number: int) -> str:
        return printable(self.spell(self.walk.states[number]))
