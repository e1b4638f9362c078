"""The puzzle as a Problem."""

from collections.abc import Callable
from functools import partial

from pyswip_bridge.errors import InputError
from pyswip_bridge.native.problems import puzzle
from pyswip_bridge.native.problems.puzzle import Board
from pyswip_bridge.readers.book.boards import board_text, from_places, read_board, to_places
from pyswip_bridge.readers.book.rules import book_rules
from pyswip_bridge.readers.options import Options
from pyswip_bridge.search.problem import Problem

_GOALS = {9: puzzle.GOAL, 16: tuple(range(16))}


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
    own_goal = None if goal == puzzle.GOAL else ("цель(Goal)", tuple(to_places(goal)))
    is_goal = goal.__eq__
    return Problem(
        start,
        puzzle.go,
        is_goal,
        heuristics[chosen],
        name=name,
        look="board",
        to_term=to_places,
        prolog=book_rules(name, from_places, None if chosen == "none" else chosen, own_goal),
        admissible=manhattan,
        why_unsolvable=partial(_why_unsolvable, goal, is_goal),
    )


def _why_unsolvable(goal: Board, is_goal: object, problem: Problem) -> str | None:
    has_our_rules = problem.successors is puzzle.go and problem.is_goal is is_goal
    if not has_our_rules or puzzle.can_reach(problem.start, goal):
        return None
    return (
        f"{board_text(problem.start)} and the goal {board_text(goal)} lie in different halves of "
        "the state space: their parity differs, and no move changes it"
    )
