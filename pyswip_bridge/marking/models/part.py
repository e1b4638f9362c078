"""What the parts that mark a model and a heuristic share: the teacher's model."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import BOOK_PROBLEMS
from pyswip_bridge.language import _
from pyswip_bridge.marking.models.reference import Reference, restored, walked
from pyswip_bridge.marking.part import Part, Wishes
from pyswip_bridge.readers.load import load_problem
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.problem import Problem


class Source(NamedTuple):
    """A file or a built-in problem, and the options that it is read with."""

    name: str
    start: str | None
    goal: str | None
    successor: str | None = None


@dataclass(kw_only=True)
class PartWithReference(Part):
    start: str | None = None
    goal: str | None = None
    stored: str | None = None  # in a handout, the graph of the teacher's model

    source_key: ClassVar[str]  # the key that names the teacher's model

    @property
    @abstractmethod
    def source(self) -> Source: ...

    def __post_init__(self) -> None:
        if not (self.source.name or self.stored):
            raise InputError(_("the key {key} is missing", key=self.source_key))
        self._given = Options()

    def prepare(self, wishes: Wishes) -> None:
        self._given = wishes.options
        # The first of the parts that name one model reads it for them all.
        first = next(
            part
            for part in self.all_parts
            if isinstance(part, PartWithReference)
            if (part.source, part.stored) == (self.source, self.stored)
        )
        self.teachers = first._reference

    def handout(self) -> dict[str, Any]:
        keys = super().handout()
        if self.source.name in BOOK_PROBLEMS:
            return keys
        for key in (self.source_key, "start", "goal", "successor"):
            keys.pop(key, None)
        return keys | {"stored": self.teachers.stored()}

    @cached_property
    def _reference(self) -> Reference:
        return restored(self.stored) if self.stored else walked(self.teachers_problem)

    @cached_property
    def teachers_problem(self) -> Problem:
        """The command's options are for the students' files, unless the teacher's needs them."""
        if self.stored:
            return self._reference.problem
        name, start, goal, successor = self.source
        try:
            return load_problem(name, start=start, goal=goal, successor=successor, heuristic="none")
        except InputError:
            return load_problem(
                name,
                start=start or self._given.start,
                goal=goal or self._given.goal,
                successor=successor or self._given.successor,
                heuristic="none",
            )
