"""One part of an exercise, and the mark that it gives a submission."""

import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, NamedTuple

from pyswip_bridge.language import _
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.limits import SUBMISSION_TIMEOUT
from pyswip_bridge.search.results import Trace
from pyswip_bridge.student.submission import Submission, Text, Verdict

_COMMENT_WIDTH = 78  # a starter fits an editor of 80 columns


class Mark(NamedTuple):
    verdict: Verdict
    message: str | None = None
    hint: str | None = None
    case: str | None = None  # the smallest input on which it fails
    expected: str | None = None
    got: str | None = None
    entry: str | None = None  # the predicate or function that was marked
    expansions: int | None = None  # under a heuristic, for the ranking
    replay: Trace | None = None  # of the submission on that input
    wrong_step: int | None = None  # the index in the replay of the expansion at fault, if one is


class Wishes(NamedTuple):
    """What the teacher says about the students' files."""

    entry: str | None = None
    options: Options = Options()  # for reading a model
    wants_replays: bool = False


@dataclass(kw_only=True)
class Part(ABC):
    """Its fields are the keys of a [[part]] in an exercise file."""

    name: str = ""
    points: float | None = None

    seconds: ClassVar[float] = SUBMISSION_TIMEOUT
    asks_for_model: ClassVar[bool] = False  # the students write the start, moves and goal
    asks_for_heuristic: ClassVar[bool] = False

    def join(self, parts: Sequence["Part"]) -> None:
        """Tells the part about all the parts of its exercise, itself among them."""
        self._parts = parts

    @property
    def all_parts(self) -> Sequence["Part"]:
        return getattr(self, "_parts", [self])

    def needs_costs(self) -> bool:
        """Whether this part cannot be done unless each move gives its cost."""
        return False

    @property
    def moves_have_costs(self) -> bool:
        """Whether the starter's successor gives costs. All parts use the same successor."""
        return any(part.needs_costs() for part in self.all_parts)

    def handout(self) -> dict[str, Any]:
        """The keys of a [[part]] that marks as this prepared one does, with no teacher's file."""
        keys = {each.name: getattr(self, each.name) for each in fields(self)}
        return {key: value for key, value in keys.items() if value is not None}

    def prepare(self, wishes: Wishes) -> None:  # noqa: B027 (most have nothing to do)
        """Work out, once for the class, whatever marking needs. Raises InputError."""

    def context(self) -> str:
        """Clauses that a Prolog submission may call."""
        return ""

    @abstractmethod
    def statement(self) -> str: ...

    @abstractmethod
    def starter(self, language: str) -> str:
        """The statement as a comment, and a definition to fill in."""

    @abstractmethod
    def mark(self, submission: Submission, texts: list[Text], wishes: Wishes) -> Mark:
        """The mark of a submission that has been loaded from the texts."""


def commented(words: str, language: str) -> str:
    mark = "% " if language == "prolog" else "# "
    paragraphs = (" ".join(each.split()) for each in words.strip().split("\n\n"))
    filled = (
        textwrap.fill(each, _COMMENT_WIDTH, initial_indent=mark, subsequent_indent=mark)
        for each in paragraphs
    )
    return f"\n{mark.strip()}\n".join(filled)


def starter_of(words: str, language: str, *heads: str) -> str:
    if language == "prolog":
        bodies = [_prolog_stub(head) for head in heads]
    else:
        bodies = [f"def {head}:\n    ...  # {_('your code goes here')}" for head in heads]
    return "\n\n".join([commented(words, language), *bodies])


def _prolog_stub(head: str) -> str:
    """A clause that fails. A comment names its arguments, which in it would be singletons."""
    anonymous = re.sub(r"\w+", lambda word: "_" if word[0][0].isupper() else word[0], head)
    return f"% {head}\n{anonymous} :-\n    fail.  % {_('your clauses go here')}"
