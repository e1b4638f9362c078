"""Runs a Python listing, with counting, limits and checks laid on from outside."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic
from traceback import walk_tb
from typing import Any

from pyswip_bridge.errors import ConversionError, InputError
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.problem import Answers, Cost, Heuristic, Problem, Space, State


def answers(
    problem: Problem, listing: Callable[..., Answers], max_depth: float | None, budget: Budget
) -> Answers:
    space = metered(problem, budget)
    yield from listing(space) if max_depth is None else listing(space, max_depth)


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
                        if not 0 <= cost + 0.0 < inf:
                            break
                        sound_cost = cost
                else:
                    return moves
            except (TypeError, ValueError):
                pass
        return _checked(problem, state, moves)

    budget.expanded = lambda: expanded
    return Space(problem.start, successors, problem.is_goal, _checked_heuristic(problem))


def _checked_heuristic(problem: Problem) -> Heuristic:
    heuristic = problem.heuristic
    if heuristic is None or heuristic is problem.admissible:
        return heuristic or _no_estimate

    def h(state: State) -> Cost:
        estimate = heuristic(state)
        if estimate != estimate:  # NaN would pass for a dead end
            raise InputError(
                f"{_place(heuristic)}the estimate for {state!r} is not a number: {estimate}"
            )
        return estimate

    return h


def _checked(problem: Problem, state: State, moves: Iterable[Any]) -> Iterator[tuple[State, Cost]]:
    """For moves that come lazily, or that hold a fault to name."""
    for move in moves:
        try:
            _, cost = move
            is_sound = 0 <= cost + 0.0 < inf  # a Decimal would not add to a float
        except (TypeError, ValueError):
            is_sound = False
        if not is_sound:
            raise _bad_move(problem, state, move)
        yield move


def _no_estimate(_: State) -> int:
    return 0


def _bad_move(problem: Problem, state: State, move: Any) -> InputError:
    return InputError(
        f"{_place(problem.successors)}successors({state!r}) gave {move!r}; each move must be a "
        "pair (next state, cost), and a cost a finite int, float or Fraction that is not negative"
    )


@contextmanager
def naming_faults(problem: Problem) -> Iterator[None]:
    """A slip in a user's rules may surface as a TypeError in our code; say what it means."""
    try:
        yield
    except TypeError as error:
        *_, (frame, _) = walk_tb(error.__traceback__)
        if isinstance(error, ConversionError) or not frame.f_globals["__name__"].startswith(
            "pyswip_bridge."
        ):
            raise
        if "hashable" in str(error):
            cause = f"{_place(problem.successors)}a state must be hashable, such as a tuple"
        elif "iterable" in str(error):
            cause = f"{_place(problem.successors)}successors must return or yield its moves"
        elif "argument" in str(error):
            cause = f"{problem.name}: each function must take one state"
        else:
            cause = f"{_place(problem.heuristic)}an estimate must be a number"
        raise InputError(f"{cause} ({error})") from None


def _place(function: Any) -> str:
    code = getattr(function, "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}: " if code else ""
