"""Checks a Prolog statement of a problem against a Python one, state by state."""

from collections import deque

from pyswip_bridge.language import _
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.matching import same_cost, same_state
from pyswip_bridge.search.metered import Metered
from pyswip_bridge.search.problem import Move, Problem, State
from pyswip_bridge.search.words import number


def compare_rules(prolog: Problem, python: Problem, budget: Budget, order_too: bool) -> list[str]:
    """The difference nearest to the start. The order of moves matters only if `order_too`."""
    if not same_state(prolog.start, python.start):
        return [
            _(
                "the starts differ: Prolog has {term}, Python {state}",
                term=prolog.text(prolog.start),
                state=repr(python.start),
            )
        ]
    space = Metered(python, budget)
    # Several terms, such as [a,b] and [b,a], may match one state, and each has its own moves.
    queue = deque([(prolog.start, python.start)])
    seen = set(queue)
    reordered: list[str] = []
    with budget.spending():
        while queue:
            term, state = queue.popleft()
            if (is_goal := prolog.is_goal(term)) != bool(python.is_goal(state)):
                engine = "Prolog" if is_goal else "Python"
                return [
                    _(
                        "at {state}, only {engine} sees a goal",
                        state=prolog.label(term),
                        engine=engine,
                    )
                ]
            ours, theirs = list(prolog.successors(term)), list(space.successors(state))
            pairs, only_ours, only_theirs = _matched(ours, theirs)
            if only_ours or only_theirs:
                return [
                    _("at {state}, the moves differ:", state=prolog.label(term)),
                    "  " + _("only in Prolog: {moves}", moves=_listed(prolog, only_ours)),
                    "  " + _("only in Python: {moves}", moves=_listed(python, only_theirs)),
                ]
            if order_too and not reordered and [pair[1] for pair in pairs] != theirs:
                reordered = [
                    _(
                        "at {state}, the same moves come in another order:",
                        state=prolog.label(term),
                    ),
                    f"  Prolog: {_listed(prolog, ours)}",
                    f"  Python: {_listed(python, theirs)}",
                ]
            for our_move, their_move in pairs:
                if (twins := (our_move[0], their_move[0])) not in seen:
                    if python.heuristic and (fault := _other_estimate(prolog, space, *twins)):
                        return [fault]
                    seen.add(twins)
                    queue.append(twins)
    return reordered


def _other_estimate(prolog: Problem, python: Metered, term: State, state: State) -> str | None:
    if prolog.heuristic is None:
        return None
    ours, theirs = prolog.heuristic(term), python.heuristic(state)
    if same_cost(ours, theirs):
        return None
    return _(
        "at {state}, h is {prolog} in Prolog, {python} in Python",
        state=prolog.label(term),
        prolog=ours,
        python=theirs,
    )


def _matched(
    ours: list[Move], theirs: list[Move]
) -> tuple[list[tuple[Move, Move]], list[Move], list[Move]]:
    pairs, only_ours, only_theirs = [], [], list(theirs)
    for move in ours:
        for other in only_theirs:
            if same_state(move[0], other[0]) and same_cost(move[1], other[1]):
                only_theirs.remove(other)
                pairs.append((move, other))
                break
        else:
            only_ours.append(move)
    return pairs, only_ours, only_theirs


def _listed(problem: Problem, moves: list[Move]) -> str:
    texts = (
        _("{state} (cost {cost})", state=problem.label(to), cost=number(cost)) for to, cost in moves
    )
    return ", ".join(texts) or _("none")
