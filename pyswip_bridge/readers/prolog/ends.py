"""Chooses a Prolog file's start and goal, and refuses ones that its rules know nothing of."""

import re
from typing import Any

from pyswip_bridge.bridge.terms import Term, Var, flatten, prolog_text, variables_of
from pyswip_bridge.errors import InputError, Undecided, closest
from pyswip_bridge.language import _
from pyswip_bridge.readers.graph import not_in
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.prolog import roles
from pyswip_bridge.readers.prolog.candidates import kind
from pyswip_bridge.readers.prolog.reader import (
    STATE,
    Goal,
    Reader,
    Search,
    aimed_at,
    goal_option,
    pattern_of,
    text_of,
)
from pyswip_bridge.readers.prolog.roles import GOAL, START, Role
from pyswip_bridge.readers.prolog.step import searches_from
from pyswip_bridge.search.problem import State
from pyswip_bridge.search.states import as_state


def read_start(reader: Reader, options: Options, default: Any = None) -> State:
    if options.start is None:
        starts = _answers(reader, roles.fitting(reader, START))
        for search in searches_from(reader, []) or _unread(reader):
            starts += search.starts
    else:
        start = _read(reader, START, options.start)
        is_name = type(start) is str and not reader.holds("mentions", start)
        starts = (is_name and _answers(reader, roles.named(reader, START, start))) or [start]
    if not starts and default is not None:
        starts = [default]
    starts = list(dict.fromkeys(map(as_state, starts)))
    if not starts:
        raise _no_start(reader, options)
    if starts[1:]:
        choices = [["--start", prolog_text(start)] for start in starts]
        raise Undecided(_("{path} has several starts", path=reader.path), choices)
    if any(variables_of(starts[0])):
        raise InputError(
            _(
                "the start {state} has an unbound variable; quote a capitalised name",
                state=prolog_text(starts[0]),
            )
        )
    return starts[0]


def names_a_start(reader: Reader) -> bool:
    """Whether one of the file's clauses gives a start."""
    is_stated = _answers(reader, roles.fitting(reader, START))
    return bool(is_stated) or any(search.starts for search in reader.searches)


def _no_start(reader: Reader, options: Options) -> InputError:
    """The error for a file whose start is not found.

    A goal section may name a start, and perhaps a goal, in a call that we cannot read.
    """
    for call in reader.ask("goal_section_calls"):
        if given := [prolog_text(each) for each in call.args if not any(variables_of(each))]:
            cause = _(
                "{path}: its goal section calls {call}, which is no search that we can read",
                path=reader.path,
                call=text_of(call),
            )
            goal = ["--goal", given[1]] if given[1:] and options.goal is None else []
            return Undecided(cause, [["--start", given[0], *goal]])
    return InputError(_("{path}: no start was found; give --start STATE", path=reader.path))


def _answers(reader: Reader, calls: list[Term]) -> list[Any]:
    """A predicate named start may as well be the one that runs the whole program."""
    data = [call for call in calls if reader.holds("is_data", call)]
    return [state for call in data for state in reader.answers(STATE, call) or []]


def _unread(reader: Reader) -> list[Search]:
    """Searches with no step that we can read may still show their start and goal."""
    return [search for search in reader.searches if search.step is None and search.has_goal]


def read_goal(reader: Reader, options: Options, start: State) -> Goal:
    searches = searches_from(reader, [start])
    if options.goal is not None:
        term = _read(reader, GOAL, options.goal)
        if named := roles.named(reader, GOAL, term):
            return named[0]
        # The search may have its own idea of reaching a state, such as equality of sets.
        tests = [search.target_test for search in searches if search.target_test is not None]
        own = [test for test in tests if pattern_of(test) is None]
        if own and not any(variables_of(term)):
            return _aimed(reader, options, own[0], term, start)
        return Term("=", STATE, term)
    by_name = roles.fitting(reader, GOAL)
    if not (searches or by_name):
        searches = _unread(reader)
    own = [goal for search in searches for goal in search.fixed_goals] + [
        _aimed(reader, options, search.target_test, target, start)
        for search in searches
        for target in search.targets
    ]
    # One that holds at the start is more likely misread.
    goals = [goal for goal in own if not reader.answers(0, goal, start)] or by_name
    texts = {goal_option(goal): goal for goal in goals}
    if len(texts) > 1:
        raise Undecided(
            _("{path} has several goals", path=reader.path), [["--goal", text] for text in texts]
        )
    if not goals and own and pattern_of(own[0]) != start:
        cause = _("its goal, {goal}, holds at the start already", goal=text_of(own[0]))
        raise roles.missing(reader, GOAL, cause)
    if not goals:
        cause = _("its search ends where it starts, and a round trip is no path to a goal")
        raise roles.missing(reader, GOAL, cause if own else None)
    return goals[0]


def _aimed(reader: Reader, options: Options, test: Goal, target: Any, start: State) -> Goal:
    """The goal test for a target. One that fails of the target itself is really a last move."""
    goal = aimed_at(test, target)
    if kind(target) != kind(start) or reader.answers(0, goal, target) != []:
        return goal
    if options.successor is not None:
        return Term("=", STATE, target)
    raise InputError(
        _(
            "{path}: its search ends on {goal}, which looks like a last move of another kind. "
            "Give --successor a goal that makes every move",
            path=reader.path,
            goal=text_of(goal),
        )
    )


def _read(reader: Reader, role: Role, option: Any) -> Any:
    """The term that the user typed. Тверь and New York are names, though they lack quotes."""
    if type(option) is not str:
        return option
    if re.fullmatch(r"[^\W\d_][\w .-]*", option) and reader.holds("mentions", option):
        return option
    term = roles.parse(reader, role, option)
    if isinstance(term, Var):
        return term if term.name.startswith("_") else term.name
    if isinstance(term, (Term, list)) and STATE not in variables_of(term):
        spread = (reader.ask("spread_state", each.driver, term) for each in reader.searches)
        return next((each for each in spread if each is not None), term)
    return term


def refuse_strangers(reader: Reader, step: Goal, start: State, goal: Goal) -> None:
    """A start or a goal that the rules cannot meet is a slip, and not "no solution"."""
    is_stuck = reader.moves(step, start) == [] and not reader.answers(0, goal, start)
    if is_stuck and not reader.holds("mentions", start):
        at_start = Term("=", STATE, start)
        can_match = reader.holds(",", at_start, Term("can_match", step, STATE))
        if not can_match or _has_unknown_name(reader, start):
            raise _stranger(reader, START, start)
    if is_stuck and not reader.holds("has_shape_of", step, STATE, start):
        raise InputError(
            _(
                "{path}: nothing moves from the start {start}, since the states of {step} have "
                "another shape",
                path=reader.path,
                start=prolog_text(start),
                step=text_of(step),
            )
        )
    pattern = pattern_of(goal)
    if pattern is None or isinstance(pattern, Var) or reader.holds("=", pattern, start):
        return
    is_new = not set(_names(pattern)) <= set(_names(start)) and _has_unknown_name(reader, pattern)
    is_unlike = (
        kind(pattern) != kind(start)
        and not reader.holds("mentions", pattern)
        and kind(pattern) not in map(kind, reader.walk(step, start).arcs)
    )
    if (is_new or is_unlike) and not reader.ask("effects", step, "makes_atoms"):
        raise _stranger(reader, GOAL, pattern)


def _names(term: Any) -> list[Any]:
    return [part for part in flatten(term) if isinstance(part, str)]


def _has_unknown_name(reader: Reader, term: Any) -> bool:
    return not all(reader.holds("mentions", name) for name in _names(term))


def _stranger(reader: Reader, role: Role, term: Any) -> InputError:
    spellings = {_unquoted(datum): prolog_text(datum) for datum in reader.ask("ground_data")}
    close = closest(_unquoted(term), spellings)
    advice = "" if close is None else _("; did you mean {name}?", name=spellings[str(close)])
    return not_in(reader.path, role.title, prolog_text(term), advice)


def _unquoted(term: Any) -> str:
    return re.sub("['\"]", "", prolog_text(term))
