"""The numbers that go with a Prolog search's step: estimates, and the cost."""

from collections import Counter
from collections.abc import Iterator
from numbers import Real

from pyswip_bridge.bridge.terms import Term, Var, variables_of, with_leaves
from pyswip_bridge.language import _
from pyswip_bridge.marking.models.model import Asked
from pyswip_bridge.marking.models.playback import STARTERS_STEPS
from pyswip_bridge.readers.prolog.reader import COST, NEXT, STATE, Goal, Reader
from pyswip_bridge.readers.prolog.step import has_cost, same_moves
from pyswip_bridge.search.problem import State
from pyswip_bridge.student.entries import own_runs
from pyswip_bridge.student.prolog.submission import PrologSubmission


def without_estimates(reader: Reader, step: Goal, start: State) -> Goal:
    """The step, less each call such as far(Next, _), if the moves are the same without it."""
    numbers = set(_unused_numbers(reader, step, start))

    def is_an_estimate(goal: Goal) -> bool:
        variables = set(variables_of(goal))
        return bool(variables & numbers) and variables - numbers in ({STATE}, {NEXT})

    kept = [goal for goal in _goals_of(step) if not is_an_estimate(goal)]
    if not (numbers and kept):
        return step
    plainer = kept.pop()
    while kept:
        plainer = Term(",", kept.pop(), plainer)
    return plainer if same_moves(reader, step, plainer, start) else step


def with_unused_number_as_cost(reader: Reader, step: Goal, start: State) -> Goal:
    """The step, with a number that the search passes over as its cost, as in step(S, Next, _).

    If the moves from the start give just one such number, it is the cost. Otherwise the step stays.
    """
    numbers = [*_unused_numbers(reader, step, start)]
    if len(numbers) != 1:
        return step
    return with_leaves(step, lambda leaf: COST if leaf == numbers[0] else leaf)


def with_cost_seen(submission: PrologSubmission, reader: Reader, step: Goal, start: State) -> Goal:
    """The step, followed by a call whose figures the file is seen to add up when it runs.

    That call must give each move just one cost. Otherwise the step stays.
    """
    own_runs(submission)
    rules = submission.ask("findall([C, F, T, N], seen_as(cost(C, F, T, N)), Found)")["Found"]
    for call, *variables in rules:
        roles = dict(zip(variables, (STATE, NEXT, COST), strict=True))
        costed = Term(",", step, Term(call.name, *map(roles.get, call.args)))
        if _children(reader, costed, start) == _children(reader, step, start):
            return costed
    return step


def _children(reader: Reader, step: Goal, start: State) -> dict[State, list[State]]:
    arcs = reader.walk(step, start).arcs
    return {state: [child for child, _cost in dict.fromkeys(arcs[state])] for state in arcs}


def doubt_about_costs(reader: Reader, step: Goal, start: State, asked: Asked) -> str | None:
    """Why its costs may have been misread, or None.

    Only the starter's call says for certain which number is the cost, or that there is none.
    """
    if step in STARTERS_STEPS:
        return None
    if asked.has_costs:
        relations = {Term("/", name, arity) for name, arity in reader.defined if arity > 1}
        may_lie_elsewhere = not has_cost(step) and relations - reader.used_by(step)
        return _("no cost could be read from its moves") if may_lie_elsewhere else None
    if any(cost != 1 for _child, cost in reader.moves(step, start) or []):
        return _("its moves give a number, which may be no cost; the reference has no costs")
    return None


def _unused_numbers(reader: Reader, step: Goal, start: State) -> Iterator[Var]:
    """The variables that occur only once in the step, and are numbers in the start's moves."""
    for variable, count in Counter(variables_of(step)).items():
        if count == 1 and variable not in (STATE, NEXT, COST):
            values = reader.answers(variable, step, start)
            if values and all(isinstance(value, Real) for value in values):
                yield variable


def _goals_of(step: Goal) -> list[Goal]:
    """The goals that its commas join."""
    if isinstance(step, Term) and step.name == ",":
        return [goal for part in step.args for goal in _goals_of(part)]
    return [step]
