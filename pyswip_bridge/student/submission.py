"""Someone's program in a process of its own, and what passes between it and us."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePath
from types import MappingProxyType
from typing import Any, NamedTuple

from pyswip_bridge.deadline import Deadline
from pyswip_bridge.language import _
from pyswip_bridge.student.disturbance import Disturbance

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
    UNDEFINED = "undefined"  # an error too: it used a name that nothing defines
    REFUSED = "refused"  # by the sandbox, or for want of a keyboard
    ENDLESS = "endless"  # it reached the inference limit, or ran out of stack
    EVENTS = "events"  # it made as many events as were to be recorded
    EXPANSIONS = "expansions"
    TIME = "time"

    @property
    def is_error(self) -> bool:
        return self in (Ending.ERROR, Ending.UNDEFINED)


class Role(StrEnum):
    """What an argument of a search is given, when we call it."""

    OUT = "out"  # nothing: Prolog gives a result in it
    DEFAULT = "default"  # nothing: Python has a default for it
    START = "start"
    GOAL = "goal"
    GOAL_TEST = "is_goal"
    MOVES = "moves"
    HEURISTIC = "h"
    PATH = "path"  # [start]
    QUEUE = "queue"  # [[start]]
    EMPTY_LIST = "empty"
    EMPTY_SET = "empty set"
    ZERO = "zero"
    DEPTH = "depth"


class EventKind(StrEnum):
    """What a search asked about a node of ours, or was told."""

    EXPAND = "expand"
    MOVE = "move"  # an expansion gave it the node
    DONE = "done"  # the node has no more moves
    GOAL = "goal"  # a goal test succeeded
    TEST = "test"  # a goal test failed
    ESTIMATE = "estimate"
    REACH = "reach"  # the node has an arc to the target


class Asked(StrEnum):
    """What a search wanted of our problem, besides its moves."""

    TARGET = "target"  # the one goal, rather than whether a node is a goal
    ESTIMATE = "estimate"
    ESTIMATE_OF_NO_NODE = "estimate_of_no_node"
    ARC_BACKWARDS = "arc_backwards"  # from its end to its beginning, as for its cost
    UNKNOWN_OF_THE_PROBLEM = "unknown_of_the_problem"  # by a predicate that nothing defines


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
    inference_limit: int = 0  # past it a run is called endless; 0 for no such limit
    events: int = 0  # how many are recorded
    stops_at_events: bool = False
    expansions: int = 2**60


class Excerpt(NamedTuple):
    """A clause or a function, as it is written."""

    text: str
    line: int
    file: str | None  # unless it is the main one


class Routine(NamedTuple):
    """A predicate or a function."""

    name: str  # a predicate's has its arity
    reaches: frozenset[str]  # the routines that it calls, directly or not
    loops: bool
    source: tuple[Excerpt, ...]
    may_stop_early: bool = True  # something in it can end a loop before all nodes are visited
    stores: bool = True  # it may leave a result behind, as in an asserted fact


@dataclass(frozen=True, kw_only=True)
class Signature:
    """A way to call a routine, with some of the submission's own replaced by ours."""

    handle: Any  # what its language needs, to make the call
    slots: tuple[tuple[Role, ...], ...]  # the roles that each argument may have; see calls.py
    running: frozenset[str]  # the routines that it reaches and that are not replaced
    has_start: bool = False  # it asks a rule of ours for the start
    has_goal: bool = False  # or for the goal
    has_costs: bool = False
    is_as_promised: bool = False  # it takes our rules by the names that a task gives them
    lacks_problem: bool = False  # what the submission does not define may be its problem's


class Call(NamedTuple):
    signature: Signature
    roles: tuple[Role, ...]


class Misfits(NamedTuple):
    """What of a submission's own is left in a run on our graph, and cannot read our nodes."""

    names: list[str]
    mended: Call | None = None  # with one of them replaced, as a heuristic is by our estimates


class Event(NamedTuple):
    kind: EventKind
    node: Node
    line: int | None
    origin: int  # for move and done, the number of the expansion
    figure: float  # the cost of a move, or the estimate
    file: str | None = None  # where the line is, if that is not the main file


class Record(NamedTuple):
    outputs: list[Any]
    end: Ending
    error: str
    printed: str
    expanded: int
    asked: frozenset[Asked]
    events: list[Event]
    undefined: str | None = None  # the name, if that is how it ended
    error_line: int | None = None
    error_file: str | None = None  # as in an Event


class Outcome(NamedTuple):
    """Of one plain call: the values of its outputs in each answer."""

    answers: list[Any]
    end: Ending
    error: str


class OwnRun(NamedTuple):
    """One search as it ran in place, on its author's problem. A state is known by its text."""

    routines: tuple[str, ...]  # from the outermost; or those through which its error passed
    end: Ending
    error: str
    expansions: list[str]
    moves: dict[str, list[tuple[str, float]]]  # of each expanded state
    estimates: Mapping[str, float]  # empty unless it calls a heuristic
    answer: list[str] | None  # a path from its start, if it gave one that could be read
    has_succeeded: bool  # it came to an end with a result, readable or not
    keeps_no_way: bool = False  # it is certain that it notes nowhere how it came to a state
    has_hidden_costs: bool = False  # its moves were not seen being made, so each is given as 1
    has_hidden_order: bool = False  # it sorts its frontier by figures that could not be read
    is_in_passes: bool = False  # it was seen to fail, and to be called again on the same start


def crash_in(routines: Sequence[str], error: str) -> OwnRun:
    return OwnRun(tuple(routines), Ending.ERROR, error, [], {}, {}, None, has_succeeded=False)


def located(message: str, line: int | None, file: str | None) -> str:
    """The message, led by where it arose. The main file goes unnamed."""
    if file:
        name = PurePath(file).name
        return _("{file}, line {line}: {message}", file=name, line=line, message=message)
    return _("line {line}: {message}", line=line, message=message) if line else message


class Ended(Exception):
    """The program will answer no more."""

    def __init__(self, verdict: Verdict, message: str) -> None:
        super().__init__(message)
        self.verdict = verdict


class Submission(ABC):
    language: str
    is_reusable = False  # whether it can load another submission when this one is done
    defined: list[str]  # its routines, and its predicates that have only facts
    has_loose_loop = False  # outside any routine, so that it may be a search that cannot be called
    obstacle: str | None = None  # why its own run got to no search, with what to change
    # By name, the error of each function that only we called, on the file's own start.
    crashes_of_unused: Mapping[str, str] = MappingProxyType({})
    # Whether the task supplies после, цель and h even to a file with moves of its own.
    are_book_names_promised = True

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self.cache: dict[Any, Any] = {}  # about the loaded files, for all parts of an exercise
        self.allow(10)

    def allow(self, seconds: float) -> None:
        """Set the clock for all that follows."""
        self.seconds, self.deadline = seconds, Deadline(seconds, self._clock)

    @abstractmethod
    def load(self, texts: list[Text], context: str = "") -> None:
        """The first is the main one. Raises Ended if it cannot be run.

        A Prolog submission may call the clauses of `context`, unless it defines them itself.
        """

    @abstractmethod
    def routines(self) -> list[Routine]: ...

    @abstractmethod
    def run_in_place(self) -> list[OwnRun]:
        """Its searches on its own problem. What they show of it goes into later signatures."""

    @abstractmethod
    def further_run(self, run: OwnRun, disturbance: Disturbance) -> OwnRun | None:
        """The search of a run in place, once more and disturbed; or None if that cannot be done."""

    @abstractmethod
    def signatures(self, routine: Routine) -> list[list[Signature]]:
        """The ways to call it, in groups, the likeliest first."""

    @abstractmethod
    def written_signatures(self, call: str) -> list[Signature]:
        """Those of a call that is written out, as a starter file or --entry gives it."""

    @abstractmethod
    def run(self, call: Call, space: Space, bounds: Bounds) -> Record: ...

    def run_each(self, call: Call, jobs: Sequence[tuple[Space, Bounds]]) -> Iterator[Record]:
        return (self.run(call, *job) for job in jobs)

    @abstractmethod
    def misfits(self, call: Call, space: Space, bounds: Bounds) -> Misfits: ...

    def left_behind(self, call: Call, space: Space, bounds: Bounds) -> list[Any]:
        """What a run of a Python search returns, and leaves in variables that outlast it."""
        return []

    def without_each_cut(self, call: Call) -> list[tuple[Excerpt, Call]]:
        """Each Prolog cut that the call may pass, with a call that leaves that cut out."""
        return []

    @abstractmethod
    def apply(self, name: str, rows: list[Any], bounds: Bounds) -> tuple[list[Outcome], str]:
        """Its outcome on each row of arguments, where a Var is an output; and what it printed."""

    @abstractmethod
    def close(self) -> None:
        """Any thread may call this, at any time."""

    def late(self) -> Ended:
        return Ended(Verdict.LIMIT, _("it ran for more than {seconds:g} s", seconds=self.seconds))

    @staticmethod
    def flooded() -> Ended:
        return Ended(Verdict.LIMIT, _("it printed more than {size} MB", size=MAX_OUTPUT >> 20))

    @staticmethod
    def crashed() -> Ended:
        return Ended(Verdict.ERROR, _("it crashed or exited without answering"))
