"""What a search is given, and what it finds."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Protocol, Self

from pyswip_bridge.bridge.terms import prolog_text
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.search.words import printable

if TYPE_CHECKING:
    from pyswip_bridge.bridge.program import Program

State = Any  # anything hashable
Cost = float  # or int, or Fraction
Move = tuple[State, Cost]
Heuristic = Callable[[State], Cost]
Look = Literal["term", "name", "board", "stacks", "queens"]


class Answer(NamedTuple):
    path: list[State]  # the start first
    cost: Cost


Answers = Iterator[Answer]


class PrologRules(NamedTuple):
    """A problem as a Prolog has it. The rules are goals that lack their last arguments."""

    program: "Program"
    move: Any  # call(Move, State, Next, Cost)
    goal: Any  # call(Goal, State)
    estimate: Any  # call(Estimate, State, H), or None


class Playback(Protocol):
    """The search that a problem was read out of. It has the last word on our answers."""

    def accepts(self, path: list[State]) -> bool:
        """Whether it succeeds when it is held to this path. Raises InputError if it breaks."""

    def gives_another_cost(self, answer: Answer) -> bool:
        """Whether it adds up costs, and comes to another sum for this accepted path."""

    def missed_move(self, start: State) -> tuple[State, State] | None:
        """A move that it makes from this start on, and that the problem lacks, if one is seen."""

    def refusal(self, cause: str, start: State) -> InputError:
        """An error that gives the cause, and says how to do without the search."""


@dataclass(frozen=True)
class Problem:
    """A state space. `successors(state)` yields pairs (next state, cost of the move)."""

    start: State
    successors: Callable[[State], Iterable[Move]]
    is_goal: Callable[[State], bool]
    heuristic: Heuristic | None = None
    _: KW_ONLY
    name: str = "problem"
    notes: tuple[str, ...] = ()  # what a reader chose on the user's behalf
    own_search: str | None = None  # a sentence, if its file has a search as well
    prolog: Callable[[], PrologRules] | None = None  # without it, Prolog calls the functions
    admissible: Heuristic | None = None  # a heuristic that is known never to overestimate
    move_label: Callable[[State, State], str | None] | None = None  # the name of a move
    playback: Playback | None = None  # if it was read out of its file's own search
    has_costs: bool = True  # False if its file gives none, so that each move is counted as 1

    look: ClassVar[Look] = "term"  # how a state is drawn

    @property
    def unsolvable(self) -> str | None:
        """Why there is no solution, where that is known without searching."""
        return None

    def for_engine(self, engine: str) -> "Problem":
        """The statement of the problem that an engine runs."""
        return self

    def prolog_context(self) -> str:
        """Clauses of the problem that a heuristic in a file of its own may call."""
        return ""

    def to_term(self, state: State) -> Any:
        return state

    def from_term(self, term: Any) -> State:
        return term

    def text(self, state: State) -> str:
        """A state as Prolog text."""
        return prolog_text(self.to_term(state))

    def label(self, state: State) -> str:
        """A state on one line, for people, spelled as in the problem's own language."""
        return printable(state if isinstance(state, str) else repr(state))

    def picklable(self) -> Self:
        """The problem or, if its rules cannot be pickled, enough of it to show a result."""
        try:
            pickle.dumps(self)
        except Exception:
            return replace(
                self,
                successors=_lost_rule,
                is_goal=_lost_rule,
                heuristic=self.heuristic and _lost_rule,
                prolog=None,
                admissible=None,
                move_label=None,
                playback=None,
            )
        return self


class TermProblem(Problem):
    """One whose states are known by their Prolog spelling."""

    def label(self, state: State) -> str:
        return printable(self.text(state))


def _lost_rule(_state: State) -> Any:
    raise InputError(_("this problem's rules could not be pickled; load it again to search it"))
