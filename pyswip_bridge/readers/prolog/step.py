"""Chooses a Prolog file's step: the one that its own search takes, or else by its name."""

from numbers import Real
from typing import Any

from pyswip_bridge.bridge.terms import Term, variables_of
from pyswip_bridge.errors import InputError, Undecided
from pyswip_bridge.language import _
from pyswip_bridge.readers.prolog import roles
from pyswip_bridge.readers.prolog.candidates import candidates, guarded, leads_on
from pyswip_bridge.readers.prolog.reader import COST, NEXT, STATE, Goal, Reader, Search, text_of
from pyswip_bridge.readers.prolog.roles import SUCCESSOR
from pyswip_bridge.search.problem import State

_MOST_CANDIDATES = 12  # more would not be read


def searches_from(reader: Reader, starts: list[State]) -> list[Search]:
    """Those searches that get anywhere, from one of these starts or else from one of their own."""
    return [
        search
        for search in reader.searches
        if search.step is not None
        if any(leads_on(reader, search.step, start) for start in starts or search.starts)
    ]


def given_step(reader: Reader, option: str, start: State) -> Goal:
    calls = roles.given(reader, SUCCESSOR, option)
    if _is_search(reader, calls[0]) and reader.used_by(calls[0]) & _drivers(reader, start):
        cause = _("{name} is the file's whole search, and not one move", name=calls[0].name)
        raise _undecided(reader, cause, start)
    return _one_arity(reader, calls, start)


def read_step(reader: Reader, start: State) -> Goal:
    calls = [call for call in roles.fitting(reader, SUCCESSOR) if not _is_search(reader, call)]
    if steps := [search.step for search in searches_from(reader, [start])]:
        return _agreed(reader, steps, start)
    # The start may be a dead end, or mistyped. That is no reason to doubt the file's search.
    named = {_indicator(call) for call in calls}
    steps = [
        search.step
        for search in reader.searches
        if search.step is not None and not reader.moves(search.step, start)
        if reader.answers(NEXT, search.step) != []  # one with no move from anywhere is misread
        if named & reader.used_by(search.step) or not (calls or candidates(reader, start))
    ]
    return steps[0] if steps else _by_name(reader, calls, start)


def _agreed(reader: Reader, steps: list[Goal], start: State) -> Goal:
    """The file's searches must take the same moves. One that counts costs says what they are."""
    steps = list({text_of(step): step for step in steps}.values())
    if not any(map(has_cost, steps)):
        steps += _weighted_twin(reader, steps[0], start)
    best = max(steps, key=has_cost)
    if all(step is best or same_moves(reader, best, step, start) for step in steps):
        return best
    raise Undecided(
        _("{path}: its searches take different steps", path=reader.path), _choices(steps)
    )


def _weighted_twin(reader: Reader, step: Goal, start: State) -> list[Term]:
    """name/3, if the step is name/2 and both give the same moves."""
    if not (isinstance(step, Term) and step.args == (STATE, NEXT)):
        return []
    calls = roles.fitting(reader, SUCCESSOR, [step.name])[:1]
    return [call for call in calls if has_cost(call) and same_moves(reader, call, step, start)]


def _by_name(reader: Reader, calls: list[Term], start: State) -> Goal:
    if not calls:
        doubts = [search for search in reader.searches if search.doubt is not None]
        cause = (
            _why_unread(doubts[0]) if doubts else _("no search was found that says what a move is")
        )
        raise _undecided(reader, cause, start)
    for call in calls:
        if loop := reader.ask("loop_round", _indicator(call)):
            own = (each for each in reader.searches if each.driver == loop)
            search = next(own, Search(loop))
            raise _undecided(reader, _why_unread(search), start)
    if len({call.name for call in calls}) > 1:
        cause = _("several predicates could be the successor: {names}", names=roles.listed(calls))
        raise _undecided(reader, cause, start)
    step = _one_arity(reader, calls, start)
    if rivals := _rivals(reader, step, start):
        cause = _("{path}: no search in it says which of these is a move", path=reader.path)
        if leads_on(reader, step, start):
            rivals.append(step)
        raise Undecided(cause, _choices(rivals))
    return step


def _one_arity(reader: Reader, calls: list[Term], start: State) -> Goal:
    """Of name/3 and name/2, the first if it is the second with costs, and else the second."""
    if len(calls) == 1:
        return calls[0]
    weighted, plain = calls
    if same_moves(reader, weighted, plain, start):
        return weighted if leads_on(reader, weighted, start) else plain
    costs = [cost for _, cost in reader.answers([NEXT, COST], weighted) or []]
    if _indicator(weighted) in reader.used_by(plain) and not all(map(_is_number, costs)):
        return plain
    both = Term(";", weighted, Term(",", plain, Term("=", COST, 1)))
    cause = _("{path}: {names} give different moves", path=reader.path, names=roles.listed(calls))
    raise Undecided(cause, _choices([plain, weighted, both]))


def _rivals(reader: Reader, step: Term, start: State) -> list[Goal]:
    """Other readings that build on the same relation."""
    moves = reader.moves(step, start)
    if moves and not all(_is_number(cost) for _, cost in moves):
        return []  # the search will say that the third argument is no cost
    is_plausible = leads_on(reader, step, start)
    rivals = [
        other
        for other in candidates(reader, start)
        if _indicator(step) in reader.used_by(other)
        if not (is_plausible and other.name == step.name)
        if not same_moves(reader, step, other, start, with_costs=False)
    ]
    return [*rivals, *guarded(reader, step, start, unused_only=True)]


def same_moves(
    reader: Reader, one: Goal, other: Goal, start: State, with_costs: bool = True
) -> bool:
    """Whether two steps give the same moves, as far as a short walk can tell."""
    width = 2 if with_costs and has_cost(one) and has_cost(other) else 1
    walks = [reader.walk(step, start) for step in (one, other)]
    ours, theirs = (
        {
            state: {move[:width] for move in moves if move[0] != state}
            for state, moves in arcs.items()
        }
        for arcs, _ in walks
    )
    if not all(ours[state] == theirs[state] for state in ours.keys() & theirs.keys()):
        return False
    used, also_used = reader.used_by(one), reader.used_by(other)
    return all(walk.is_whole for walk in walks) or used <= also_used or also_used <= used


def _undecided(reader: Reader, cause: str, start: State) -> InputError:
    steps = [search.step for search in searches_from(reader, [start])]
    if spelled_out := _base_steps(reader):
        steps += [step for step in spelled_out if leads_on(reader, step, start)] or spelled_out
    else:
        for step in candidates(reader, start)[:_MOST_CANDIDATES]:
            steps += [*guarded(reader, step, start, unused_only=False), step]
    if steps:
        return Undecided(f"{reader.path}: {cause}", _choices(steps))
    return roles.missing(
        reader, SUCCESSOR, _("{cause}, and nothing leads on from the start", cause=cause)
    )


def _base_steps(reader: Reader) -> list[Goal]:
    """The moves of each predicate that is their transitive closure."""
    closures = (Term("/", name, arity) for name, arity in reader.defined if arity == 2)
    return [step for each in closures for step in reader.base_steps(each)]


def _why_unread(search: Search) -> str:
    match search.doubt:
        case Term("goal", (goal,)):
            why = _(
                "it is unclear whether {goal} belongs to a move", goal=text_of(goal, blanks=False)
            )
        case Term("parameter", (goal,)):
            why = _(
                "{goal} needs a value that the file does not settle",
                goal=text_of(goal, blanks=False),
            )
        case Term("test", (test,)):
            why = _("it calls {test} apart from its moves, perhaps as a guard", test=test)
        case "cut":
            why = _("a cut chooses among its moves")
        case "last_move":
            why = _("its last move is not checked as the others are")
        case "costs":
            why = _("it adds up several figures")
        case "direction":
            why = _("it may run from the goal to the start")
        case _:
            why = _("it is of a kind that we do not know")
    return _(
        "the step of its search {search} cannot be read with certainty: {why}",
        search=search.driver,
        why=why,
    )


def _choices(steps: list[Goal]) -> list[list[str]]:
    return [["--successor", text] for text in dict.fromkeys(map(text_of, steps))]


def _drivers(reader: Reader, start: State) -> set[Term]:
    return {search.driver for search in searches_from(reader, [start])}


def _is_search(reader: Reader, call: Term) -> bool:
    return reader.starts_a_search(call.name, len(call.args))


def _indicator(call: Term) -> Term:
    return Term("/", call.name, len(call.args))


def has_cost(step: Goal) -> bool:
    return COST in variables_of(step)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real)
