"""Every step that a file's predicates could make, for when its own search does not say."""

from collections.abc import Iterator
from itertools import combinations
from numbers import Real
from typing import Any

from pyswip_bridge.bridge.terms import Term, Var
from pyswip_bridge.readers import names
from pyswip_bridge.readers.prolog.reader import COST, NEXT, STATE, Goal, Reader, Relation
from pyswip_bridge.search.problem import State

_OTHER_ROLES = names.GOAL_TEST.predicates + names.HEURISTIC.predicates + names.START.predicates
_MOST_RELATIONS = 60  # each pair of them is tried, so that the time grows as their square


def leads_on(reader: Reader, step: Goal, start: State) -> bool:
    """Whether the step gives, from the start, something of the start's own kind, at some cost."""
    moves = reader.moves(step, start) or []
    are_costs = all(isinstance(cost, Real) for _, cost in moves)
    return are_costs and any(kind(child) == kind(start) and child != start for child, _ in moves)


def kind(state: Any) -> Any:
    """A value that is equal for states that are built alike."""
    if isinstance(state, Term):
        return state.name, len(state.args)
    return next((each for each in (str, Real, list) if isinstance(state, each)), None)


def candidates(reader: Reader, start: State) -> list[Goal]:
    """One relation, or one that picks an action and one that applies it."""
    relations = _relations(reader)
    steps = [step for relation in relations for step in _arrangements(relation)]
    action = Var("Action")
    for picking in (each for each in relations if each.arity <= 2):
        pick = Term(picking.name, *[STATE, action][-picking.arity :])
        for applying in (each for each in relations if each.arity == 3):
            if applying.has_rules or not picking.has_rules:
                steps.append(Term(",", pick, Term(applying.name, STATE, action, NEXT)))
                steps.append(Term(",", pick, Term(applying.name, action, STATE, NEXT)))
    return [step for step in steps if leads_on(reader, step, start)]


def guarded(reader: Reader, step: Goal, start: State, unused_only: bool) -> Iterator[Goal]:
    """The step, with each test that looks like a guard and would turn some state away."""
    used = reader.used_by(step)
    tests = [
        Term(each.name, STATE)
        for each in _relations(reader)
        if each.arity == 1 and Term("/", each.name, 1) not in used
        if (each.has_rules or names.GUARD.fit(each.name)) and not (unused_only and each.is_called)
    ]
    states = list(reader.walk(step, start).arcs) if tests else []
    for test in tests:
        verdicts = [reader.answers(0, test, state) for state in states]
        if None not in verdicts and len(set(map(bool, verdicts))) > 1:
            guard = Term(test.name, NEXT)
            yield Term(",", step, guard if verdicts[0] else Term("\\+", guard))


def _relations(reader: Reader) -> list[Relation]:
    return [each for each in reader.relations if each.name not in _OTHER_ROLES][:_MOST_RELATIONS]


def _arrangements(relation: Relation) -> Iterator[Goal]:
    for places in combinations(range(relation.arity), 2):
        arguments = [Var() for _ in range(relation.arity)]
        arguments[places[0]], arguments[places[1]] = STATE, NEXT
        for spare in set(range(relation.arity)) - set(places):
            yield Term(relation.name, *arguments[:spare], COST, *arguments[spare + 1 :])
        yield Term(relation.name, *arguments)
