"""The puzzle as a Problem."""

from dataclasses import dataclass
from typing import Any

from pyswip_bridge.bridge.terms import Term
from pyswip_bridge.errors import InputError
from pyswip_bridge.files import PROLOG, read_text
from pyswip_bridge.language import _
from pyswip_bridge.native.problems import puzzle
from pyswip_bridge.native.problems.puzzle import Board
from pyswip_bridge.readers.book.boards import board_text, from_places, read_board, to_places
from pyswip_bridge.readers.book.rules import book_rules
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.problem import Heuristic, Problem

_GOALS = {9: puzzle.GOAL, 16: tuple(range(16))}
_ADMISSIBLE = {
    "manhattan": puzzle.manhattan_to,
    "misplaced": puzzle.misplaced_to,
    "linear_conflict": puzzle.linear_conflict_to,
}


@dataclass(frozen=True, kw_only=True)
class Puzzle(Problem):
    goal: Board
    look = "board"

    @property
    def unsolvable(self) -> str | None:
        has_our_rules = self.successors is puzzle.go and self.is_goal == self.goal.__eq__
        if not has_our_rules or puzzle.can_reach(self.start, self.goal):
            return None
        return _(
            "{start} and the goal {goal} lie in different halves of the state space: their parity "
            "differs, and no move changes it",
            start=board_text(self.start),
            goal=board_text(self.goal),
        )

    def prolog_context(self) -> str:
        goals = (f"{name}({self.text(self.goal)}).\n" for name in ("цель", "goal"))
        return read_text(PROLOG / "problems" / "puzzle_moves.pl") + "".join(goals)

    def to_term(self, state: Board) -> list[Term]:
        return to_places(state)

    def from_term(self, term: list[Term]) -> Board:
        return from_places(term)

    def label(self, state: Board) -> str:
        return board_text(state)


def load(name: str, options: Options) -> Problem:
    options.allow_only("heuristic", name)
    start = puzzle.STARTS[-1] if options.start is None else read_board(options.start)
    goal = _GOALS[len(start)] if options.goal is None else read_board(options.goal)
    if len(goal) != len(start):
        cells = {"start": len(start), "goal": len(goal)}
        raise InputError(_("the start has {start} cells but the goal has {goal}", **cells))
    name_of_h = (options.heuristic or "manhattan").replace("-", "_")
    admissible = _ADMISSIBLE.get(name_of_h, puzzle.manhattan_to)(goal)
    heuristics: dict[str, Heuristic | None] = {"none": None}
    if name_of_h in _ADMISSIBLE:
        heuristics[name_of_h] = admissible
    if goal == puzzle.GOAL:
        heuristics["sequence"] = puzzle.sequence
    if name_of_h not in heuristics:
        raise InputError(
            _(
                "no heuristic {name} here; the puzzle has manhattan, misplaced, linear-conflict, "
                "none and, for the goal 123/804/765 alone, sequence. Or name a .pl or .py file",
                name=repr(options.heuristic),
            )
        )
    goal_rule: Any = "цель"
    estimate: Any = None if name_of_h == "none" else name_of_h
    if goal != puzzle.GOAL:
        goal_rule = Term("=", to_places(goal))
        estimate = estimate and Term(name_of_h, to_places(goal))
    return Puzzle(
        start,
        puzzle.go,
        goal.__eq__,
        heuristics[name_of_h],
        name=name,
        prolog=book_rules(name, goal_rule, estimate),
        admissible=admissible,
        goal=goal,
    )
