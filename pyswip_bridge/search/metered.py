"""A problem's Python rules, with counting and limits laid on, and each value checked."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from math import inf
from numbers import Integral, Rational, Real
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.problem import Cost, Heuristic, Move, Problem, State

_NO_COST_YET = object()


def require_problem(problem: object) -> None:
    if not isinstance(problem, Problem):
        raise InputError(
            _("{given} is no Problem; make one with load_problem({given})", given=repr(problem))
        )
    _require_hashable(problem.start, "")
    for rule in (problem.successors, problem.is_goal, problem.heuristic):
        if inspect.isfunction(rule):
            try:
                inspect.signature(rule, follow_wrapped=False).bind(problem.start)
            except TypeError:
                raise InputError(
                    place_of(rule) + _("{name} must take one state", name=rule.__name__)
                ) from None


class CheckedMoves(dict[State, list[Move]]):
    """A graph whose costs are all known to be sound. Its `__getitem__` serves as `successors`."""


def checked_once(moves: dict[State, list[Move]]) -> Callable[[State], list[Move]]:
    """A graph's `successors`. If its costs are plain numbers, no search checks them again."""
    costs = (cost for arcs in moves.values() for _child, cost in arcs)
    return (CheckedMoves(moves) if all(map(_is_plain_cost, costs)) else moves).__getitem__


def _is_plain_cost(cost: Any) -> bool:
    return type(cost) in (int, float) and 0 <= cost < inf


class Metered:
    """What a listing calls: `successors`, `is_goal` and `heuristic`.

    A caller that itself hashes each state at once may save us doing so, by passing `hashes_states`.
    It then calls `refuse_unhashable` if it gets a TypeError.
    """

    def __init__(self, problem: Problem, budget: Budget, *, hashes_states: bool = False) -> None:
        self._problem = problem
        self._first_cost: Any = _NO_COST_YET
        self._costs_may_vary = False
        self._latest_moves: list[Move] = []
        if isinstance(getattr(problem.successors, "__self__", None), CheckedMoves):
            self._costs_may_vary = True
            self.successors = self._counted(budget)
        else:
            self.successors = self._counted_and_checked(budget, must_hash=not hashes_states)
        self.is_goal = problem.is_goal
        self.heuristic = _checked_heuristic(problem, budget)

    def moves(self, state: State) -> Iterator[Move]:
        """A state's moves, checked one by one as they come, and not counted."""
        return self._checked(state, self._problem.successors(state))

    def only_cost(self) -> Cost | None:
        """The cost of every move so far, if they are known to have had the same one."""
        is_known = not self._costs_may_vary and self._first_cost is not _NO_COST_YET
        return self._first_cost if is_known else None

    def refuse_unhashable(self) -> None:
        """Raises InputError if the latest expansion gave a state that cannot be hashed."""
        for child, _cost in self._latest_moves:
            _require_hashable(child, place_of(self._problem.successors))

    def _counted(self, budget: Budget) -> Callable[[State], Iterable[Move]]:
        moves_from = self._problem.successors

        def successors(state: State) -> Iterable[Move]:
            if budget.expanded >= budget.next_check:
                budget.check_limits()
            budget.expanded += 1
            return moves_from(state)

        return successors

    def _counted_and_checked(
        self, budget: Budget, *, must_hash: bool
    ) -> Callable[[State], Iterable[Move]]:
        """The successor function, with each call counted and its moves checked.

        A search spends much of its time here, so a list of plain moves passes as it is.
        """
        moves_from = self._problem.successors

        def successors(state: State) -> Iterable[Move]:
            if budget.expanded >= budget.next_check:
                budget.check_limits()
            budget.expanded += 1
            moves = moves_from(state)
            if type(moves) is list:
                try:
                    if self._costs_may_vary:
                        for _child, cost in moves:
                            if type(cost) is int and cost >= 0:
                                continue
                            if not (type(cost) is float and 0.0 <= cost < inf):
                                return self._checked(state, moves)
                    else:  # most problems repeat one cost, which need be checked only once
                        for child, cost in moves:
                            if cost is not self._first_cost and not self._note(state, child, cost):
                                return self._checked(state, moves)
                    if must_hash:
                        for child, _cost in moves:
                            hash(child)
                    self._latest_moves = moves
                    return moves
                except (TypeError, ValueError):
                    pass  # _checked says what is wrong
            self._costs_may_vary = True
            return self._checked(state, moves)

        return successors

    def _note(self, state: State, child: State, cost: Any) -> bool:
        """Takes note of a move's cost, and says whether it is a plain, sound number."""
        if not _is_plain_cost(cost):
            self._costs_may_vary = True
            return False
        self._refuse_bare_state(state, child, cost)
        if self._first_cost is _NO_COST_YET:
            self._first_cost = cost
        self._costs_may_vary |= cost != self._first_cost
        return True

    def _checked(self, state: State, moves: Any) -> Iterator[Move]:
        place = place_of(self._problem.successors)
        if not isinstance(moves, Iterable):
            raise InputError(
                place
                + _("successors must return or yield its moves, not {given}", given=repr(moves))
            )
        for move in moves:
            try:
                child, given = move
            except (TypeError, ValueError):
                child = given = None
            cost = as_number(given)
            if cost is None or not 0 <= cost < inf:
                raise InputError(
                    place
                    + _(
                        "successors({state}) gave {move}; each move must be a pair (next state, "
                        "cost), and a cost a finite int, float or Fraction that is not negative. "
                        "If the moves have no costs, give each the cost 1",
                        state=repr(state),
                        move=repr(move),
                    )
                )
            _require_hashable(child, place)
            self._refuse_bare_state(state, child, cost)
            yield child, cost

    def _refuse_bare_state(self, state: State, child: State, cost: Cost) -> None:
        """A state such as (0, 0) could pass for the move to the state 0, at no cost."""
        if state is self._problem.start and _shape((child, cost)) == _shape(state) != _shape(child):
            raise InputError(
                place_of(self._problem.successors)
                + _(
                    "successors({state}) gave {given}, a state with no cost; each move must be a "
                    "pair (next state, cost), such as {move}",
                    state=repr(state),
                    given=repr((child, cost)),
                    move=repr(((child, cost), 1)),
                )
            )


def _shape(value: Any) -> Any:
    return tuple(map(_shape, value)) if isinstance(value, tuple) else isinstance(value, Real)


def _checked_heuristic(problem: Problem, budget: Budget) -> Heuristic:
    heuristic = problem.heuristic
    if heuristic is None or heuristic is problem.admissible:
        return heuristic or _no_estimate

    def checked(state: State) -> Cost:
        given = heuristic(state)
        if type(given) is int:
            return given
        estimate = as_number(given)
        if estimate is None or not estimate > -inf:  # NaN would pass for a dead end
            raise InputError(
                place_of(heuristic)
                + _(
                    "the estimate for {state} is not a number: {given}",
                    state=repr(state),
                    given=repr(given),
                )
            )
        if estimate == inf and not budget.ruled_out:
            budget.ruled_out = [state]
        return estimate

    return checked


def _no_estimate(_state: State) -> int:
    return 0


def as_number(value: Any) -> Cost | None:
    """Python's own int, float or Fraction. The small integers of numpy would wrap round."""
    if type(value) is int or type(value) is float:
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        return value  # type: ignore[return-value]
    return float(value) if isinstance(value, Real) else None


def _require_hashable(state: State, place: str) -> None:
    try:
        hash(state)
    except TypeError:
        raise InputError(
            place
            + _(
                "a state must be hashable, such as a tuple, but {state} is not",
                state=f"{state!r:.80}",
            )
        ) from None


def place_of(function: Any) -> str:
    code = getattr(function, "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}: " if code else ""
