"""Someone's program in a process of its own, and what passes between it and us."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from pathlib import PurePath
from typing import Any, NamedTuple

from pyswip_bridge.language import _

Node = Any  # a state, spelled as the program sees it
MAX_OUTPUT = 2**20
MAX_MEMORY = 2**31


class Verdict(StrEnum):
    """What a submission earns for one part of an exercise, from the best to the worst."""

    PASS = "pass"
    REVIEW = "review"  # it could not be marked with certainty
    FAIL = "fail"
    LIMIT = "limit"
    ERROR = "error"


class Ending(StrEnum):
    """How one run of a submission ended."""

    DONE = "done"
    ERROR = "error"
    UNDEFINED = "undefined"  # it called a predicate that is not defined
    REFUSED = "refused"  # by the sandbox
    ENDLESS = "endless"  # it reached the inference limit, or ran out of stack
    EVENTS = "events"  # it made as many events as were to be recorded
    EXPANSIONS = "expansions"
    TIME = "time"


class Text(NamedTuple):
    """One file of a submission."""

    name: str
    text: str

    @property
    def file_name(self) -> str:
        """As its author named it, before Moodle put their name in front or a site added .txt."""
        return (
            PurePath(self.name).name.rpartition("_assignsubmission_file_")[2].removesuffix(".txt")
        )


class Table(NamedTuple):
    """A state space, or a part of one."""

    nodes: list[tuple[Node, int, float]]  # whether it is a goal, and its h
    moves: list[tuple[Node, list[tuple[Node, float]]]]


class Space(NamedTuple):
    """What one run is given."""

    table: Table
    start: Node
    target: Node  # for a search that is told its goal
    before: Sequence[Node] = ()  # the path behind the start, latest first
    max_depth: int = 1000
    more: Callable[[list[Node]], Table] | None = None  # about these nodes; or, given none, all


class Bounds(NamedTuple):
    answers: int = 1
    inference_limit: int = (
        0  # inferences or lines, before a run is called endless; 0 for no such limit
    )
    events: int = 0  # how many are recorded
    stops_at_events: bool = False
    expansions: int = 2**60


class Signature(NamedTuple):
    """A way to call a routine. Each slot lists what may fill it; see calls.py."""

    handle: Any  # what its language needs, to make the call
    slots: tuple[tuple[str, ...], ...]
    has_start: bool = False  # it asks a rule of ours for the start
    has_goal: bool = False  # or for the goal
    has_costs: bool = False
    is_sure: bool = False  # it takes our rules by the names that a task gives them
    has_leftovers: bool = False  # it also reads data of its own, which knows nothing of our nodes


class Routine(NamedTuple):
    """A predicate or a function."""

    name: str  # a predicate's has its arity
    reaches: frozenset[str]  # the routines that it calls, directly or not
    loops: bool


class Call(NamedTuple):
    signature: Signature
    roles: tuple[str, ...]


class Event(NamedTuple):
    kind: str  # expand, move, done, goal, test, estimate, or reach: it has an arc to the target
    node: Node
    line: int | None
    origin: int  # for move and done, the number of the expansion
    figure: float  # the cost of a move, or the estimate
    file: str | None = None  # where the line is, if that is not the main file


class Record(NamedTuple):
    outputs: list[Any]
    end: str  # done, error, refused by the sandbox, or a limit: endless, events, expansions or time
    error: str
    printed: str
    expanded: int
    asked: frozenset[str]  # of target and estimate
    events: list[Event]
    calls_undefined: bool = False  # its error is a call of a predicate that is not defined
    error_line: int | None = None
    error_file: str | None = None  # as in an Event


class Outcome(NamedTuple):
    """Of one plain call: the values of its outputs in each answer."""

    answers: list[Any]
    end: str  # as in a Record
    error: str


def located(message: str, line: int | None, file: str | None) -> str:
    """The message, led by where it arose. The main file goes unnamed."""
    if file:
        name = PurePath(file).name
        return _("{file}, line {line}: {message}", file=name, line=line, message=message)
    return _("line {line}: {message}", line=line, message=message) if line else message


class Ended(Exception):
    """The program will answer no more."""

    def __init__(self, verdict: str, message: str) -> None:
        super().__init__(message)
        self.verdict = verdict


class Submission(ABC):
    language: str
    is_reusable = False  # whether it can load another work when this one is done
    defined: list[str]  # its routines, and its predicates that have only facts

    def __init__(self) -> None:
        self.allow(10)

    def allow(self, seconds: float) -> None:
        """Set the clock for all that follows."""
        self.seconds, self.deadline = seconds, time.monotonic() + seconds

    @abstractmethod
    def load(self, texts: list[Text], context: str = "") -> None:
        """The first is the main one. Raises Ended if it cannot be run.

        A Prolog work may call the clauses of `context`, unless it defines them itself.
        """

    @abstractmethod
    def routines(self) -> list[Routine]: ...

    @abstractmethod
    def signatures(self, routine: Routine) -> Iterator[list[Signature]]:
        """In groups, the likeliest first."""

    @abstractmethod
    def written_signatures(self, call: str) -> list[Signature]:
        """Of a call that is written out, as a starter file or --entry gives it."""

    @abstractmethod
    def run(self, call: Call, space: Space, bounds: Bounds) -> Record: ...

    def run_each(self, call: Call, jobs: Sequence[tuple[Space, Bounds]]) -> Iterator[Record]:
        return (self.run(call, *job) for job in jobs)

    @abstractmethod
    def apply(self, name: str, rows: list[Any], bounds: Bounds) -> tuple[list[Outcome], str]:
        """Calls it on each row of arguments, where a Var is an output; and what it printed."""

    @abstractmethod
    def close(self) -> None:
        """Any thread may call this, at any time."""

    def late(self) -> Ended:
        return Ended("limit", _("it ran for more than {seconds:g} s", seconds=self.seconds))

    @staticmethod
    def flooded() -> Ended:
        return Ended("limit", _("it printed more than {size} MB", size=MAX_OUTPUT >> 20))

    @staticmethod
    def crashed() -> Ended:
        return Ended("error", _("it crashed or exited without answering"))
