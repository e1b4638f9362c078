"""Chooses a Prolog file's start and goal, and refuses ones that its rules know nothing of."""

import re
from typing import Any

from pyswip_bridge.bridge.terms import Term, Var, flatten, prolog_text, variables_of
from pyswip_bridge.errors import InputError, Undecided, closest
from pyswip_bridge.language import _
from pyswip_bridge.readers.graph import not_in
from pyswip_bridge.readers.prolog import roles
from pyswip_bridge.readers.prolog.candidates import kind
from pyswip_bridge.readers.prolog.reader import STATE, Goal, Reader, Search, aimed_at, text_of
from pyswip_bridge.readers.prolog.roles import GOAL, START, Role
from pyswip_bridge.readers.prolog.states import as_state
from pyswip_bridge.readers.prolog.step import searches_from
from pyswip_bridge.search.problem import State


def read_start(reader: Reader, option: Any, default: Any = None) -> State:
    if option is None:
        starts = _answers(reader, roles.fitting(reader, START))
        for search in searches_from(reader, []) or _unread(reader):
            starts += search.starts
    else:
        start = _read(reader, START, option)
        is_name = type(start) is str and not reader.holds("mentions", start)
        starts = (is_name and _answers(reader, roles.named(reader, START, start))) or [start]
    if not starts and default is not None:
        starts = [default]
    starts = list(dict.fromkeys(map(as_state, starts)))
    if not starts:
        raise InputError(
            _("{path} does not say where to start; give --start STATE", path=reader.path)
        )
    if starts[1:]:
        choices = [["--start", prolog_text(start)] for start in starts[:10]]
        raise Undecided(_("{path} has several starts", path=reader.path), choices)
    if any(variables_of(starts[0])):
        raise InputError(
            _(
                "the start {state} has an unbound variable; quote a capitalised name",
                state=prolog_text(starts[0]),
            )
        )
    return starts[0]


def _answers(reader: Reader, calls: list[Term]) -> list[Any]:
    """A predicate named start may as well be the one that runs the whole program."""
    data = [call for call in calls if reader.holds("is_data", call)]
    return [state for call in data for state in reader.answers(STATE, call) or []]


def _unread(reader: Reader) -> list[Search]:
    """Searches with no step that we can read may still show their start and goal."""
    return [search for search in reader.searches if search.step is None and search.goals]


def read_goal(reader: Reader, option: Any, start: State) -> Goal:
    searches = searches_from(reader, [start])
    if option is not None:
        term = _read(reader, GOAL, option)
        if named := roles.named(reader, GOAL, term):
            return named[0]
        # The search may have its own idea of reaching a state, such as equality of sets.
        tests = [search.target_test for search in searches if search.target_test is not None]
        own = [aimed_at(test, term) for test in tests if pattern_of(test) is None]
        return own[0] if own and not any(variables_of(term)) else Term("=", STATE, term)
    goals = [goal for search in searches for goal in search.goals or []]
    goals = [goal for goal in goals if not reader.answers(0, goal, start)]  # more likely misread
    if not goals:
        goals = roles.fitting(reader, GOAL)
        if goals and (odd := [search for search in searches if search.goals is None]):
            cause = _(
                "{path}: {search} ends on more than a test of the state",
                path=reader.path,
                search=odd[0].driver,
            )
            raise Undecided(cause, [["--goal", goal.name] for goal in goals])
    texts = {_option(goal): goal for goal in goals}
    if len(texts) > 1:
        raise Undecided(
            _("{path} has several goals", path=reader.path), [["--goal", text] for text in texts]
        )
    if not goals:
        raise roles.missing(reader, GOAL)
    return goals[0]


def pattern_of(goal: Goal) -> Any:
    """The pattern, if the goal test is only State = Pattern."""
    is_pattern = isinstance(goal, Term) and goal.name == "=" and goal.args[0] == STATE
    return goal.args[1] if is_pattern else None


def _option(goal: Goal) -> str:
    return text_of(goal if pattern_of(goal) is None else pattern_of(goal))


def _read(reader: Reader, role: Role, option: Any) -> Any:
    """Тверь and New York are meant as names, though Prolog would want them quoted."""
    if type(option) is not str:
        return option
    if re.fullmatch(r"[^\W\d_][\w .-]*", option) and reader.holds("mentions", option):
        return option
    term = roles.parse(reader, role, option)
    return term.name if isinstance(term, Var) and not term.name.startswith("_") else term


def refuse_strangers(reader: Reader, step: Goal, start: State, goal: Goal) -> None:
    """A start or a goal that the rules cannot meet is a slip, and not "no solution"."""
    is_stuck = reader.moves(step, start) == [] and not reader.answers(0, goal, start)
    if is_stuck and not reader.holds("mentions", start):
        at_start = Term("=", STATE, start)
        can_match = reader.holds(",", at_start, Term("can_match", step, STATE))
        if not can_match or _has_unknown_name(reader, start):
            raise _stranger(reader, START, start)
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
    forms = {_unquoted(datum): prolog_text(datum) for datum in reader.ask("ground_data")}
    close = closest(_unquoted(term), forms)
    advice = "" if close is None else _("; did you mean {name}?", name=forms[str(close)])
    return not_in(reader.path, role.title, prolog_text(term), advice)


def _unquoted(term: Any) -> str:
    return re.sub("['\"]", "", prolog_text(term))
