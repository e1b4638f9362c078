"""The puzzle as a Problem."""

from collections.abc import Callable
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
from pyswip_bridge.search.problem import Problem

_GOALS = {9: puzzle.GOAL, 16: tuple(range(16))}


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
        raise InputError(f"the start has {len(start)} cells but the goal has {len(goal)}")
    manhattan = puzzle.manhattan_to(goal)
    heuristics: dict[str, Callable[[Board], int] | None] = {"manhattan": manhattan, "none": None}
    if goal == puzzle.GOAL:
        heuristics["sequence"] = puzzle.sequence
    chosen = options.heuristic or "manhattan"
    if chosen not in heuristics:
        raise InputError(
            f"no heuristic {chosen!r} here; the puzzle has manhattan, none and, "
            "for the goal 123/804/765 alone, sequence"
        )
    goal_rule: Any = "цель"
    estimate: Any = None if chosen == "none" else chosen
    if goal != puzzle.GOAL:
        goal_rule = Term("=", to_places(goal))
        estimate = estimate and Term(chosen, to_places(goal))
    return Puzzle(
        start,
        puzzle.go,
        goal.__eq__,
        heuristics[chosen],
        name=name,
        prolog=book_rules(name, goal_rule, estimate),
        admissible=manhattan,
        goal=goal,
    )
