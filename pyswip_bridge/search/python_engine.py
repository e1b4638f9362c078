"""Runs a Python listing, with counting, limits and checks laid on from outside."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from time import monotonic
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.limits import Budget
from pyswip_bridge.problem import Answers, Cost, Problem, Space, State


def answers(
    problem: Problem, listing: Callable[..., Answers], max_depth: float | None, budget: Budget
) -> Answers:
    space = metered(problem, budget)
    try:
        yield from listing(space) if max_depth is None else listing(space, max_depth)
    except TypeError as error:
        if not _raised_in_listing(error):
            raise
        raise InputError(
            "a state must be hashable, successors must give pairs, "
            f"and an estimate must be a number: {error}"
        ) from None


def metered(problem: Problem, budget: Budget) -> Space:
    moves_from, most, expanded = problem.successors, budget.max_expansions, 0
    sound_cost: Any = 1  # most problems repeat one cost, which need not be checked again

    def successors(state: State) -> Iterable[tuple[State, Cost]]:
        nonlocal expanded, sound_cost
        if expanded >= most:
            raise budget.out_of_expansions()
        if monotonic() > budget.deadline:
            raise budget.out_of_time()
        expanded += 1
        moves = moves_from(state)
        if type(moves) is list:
            try:
                for _, cost in moves:
                    if cost is not sound_cost:
                        if not 0 <= cost < inf:
                            break
                        sound_cost = cost
                else:
                    return moves
            except (TypeError, ValueError):
                pass
        return _checked(problem, state, moves)

    budget.expanded = lambda: expanded
    return Space(problem.start, successors, problem.is_goal, problem.heuristic or _no_estimate)


def _checked(problem: Problem, state: State, moves: Iterable[Any]) -> Iterator[tuple[State, Cost]]:
    """For moves that come lazily, or that hold a fault to name."""
    for move in moves:
        try:
            _, cost = move
            is_sound = 0 <= cost < inf
        except (TypeError, ValueError):
            is_sound = False
        if not is_sound:
            raise _bad_move(problem, state, move)
        yield move


def _no_estimate(_: State) -> int:
    return 0


def _raised_in_listing(error: BaseException) -> bool:
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return bool(trace and trace.tb_frame.f_globals["__name__"].startswith("pyswip_bridge."))


def _bad_move(problem: Problem, state: State, move: Any) -> InputError:
    code = getattr(problem.successors, "__code__", None)
    place = f"{code.co_filename}:{code.co_firstlineno}: " if code else ""
    return InputError(
        f"{place}successors({state!r}) gave {move!r}; each move must be a pair (next state, cost),"
        " and a cost a finite number that is not negative"
    )
