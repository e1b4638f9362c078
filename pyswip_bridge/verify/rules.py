"""Checks a Prolog statement of a problem against a Python one, state by state."""

from collections import deque

from pyswip_bridge.readers.matching import same_cost, same_state
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.metered import Metered
from pyswip_bridge.search.problem import Move, Problem, State
from pyswip_bridge.search.words import number


def compare_rules(prolog: Problem, python: Problem, budget: Budget, order_too: bool) -> list[str]:
    """The difference nearest to the start. The order of moves matters only if `order_too`."""
    if not same_state(prolog.start, python.start):
        return [
            f"the starts differ: Prolog has {prolog.text(prolog.start)}, Python {python.start!r}"
        ]

    def at(term: State) -> str:
        return f"at {prolog.label(term)}"

    space = Metered(python, budget)
    queue, seen = deque([(prolog.start, python.start)]), {python.start}
    reordered: list[str] = []
    with budget.spending():
        while queue:
            term, state = queue.popleft()
            if (is_goal := prolog.is_goal(term)) != bool(python.is_goal(state)):
                return [f"{at(term)}, only {'Prolog' if is_goal else 'Python'} sees a goal"]
            ours, theirs = list(prolog.successors(term)), list(space.successors(state))
            pairs, only_ours, only_theirs = _matched(ours, theirs)
            if only_ours or only_theirs:
                return [
                    f"{at(term)}, the moves differ:",
                    f"  only in Prolog: {_listed(prolog, only_ours)}",
                    f"  only in Python: {_listed(python, only_theirs)}",
                ]
            if order_too and not reordered and [move for _, move in pairs] != theirs:
                reordered = [
                    f"{at(term)}, the same moves come in another order:",
                    f"  Prolog: {_listed(prolog, ours)}",
                    f"  Python: {_listed(python, theirs)}",
                ]
            for (next_term, _), (next_state, _) in pairs:
                if next_state not in seen:
                    if prolog.heuristic and python.heuristic:
                        hs = prolog.heuristic(next_term), space.heuristic(next_state)
                        if not same_cost(*hs):
                            return [f"{at(next_term)}, h is {hs[0]} in Prolog, {hs[1]} in Python"]
                    seen.add(next_state)
                    queue.append((next_term, next_state))
    return reordered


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
    return ", ".join(f"{problem.label(to)} (cost {number(cost)})" for to, cost in moves) or "none"
