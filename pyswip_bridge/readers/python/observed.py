"""The problem that a file's own search was seen to solve, with the user's options applied."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.names import HEURISTIC
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.own_search import own_search_note
from pyswip_bridge.readers.python.literals import no_state, read_state
from pyswip_bridge.readers.python.named import function_named
from pyswip_bridge.readers.python.search import Search
from pyswip_bridge.readers.python.user_code import under_the_name
from pyswip_bridge.readers.python.values import is_number
from pyswip_bridge.search.problem import Heuristic, Problem, State


def observed_problem(search: Search, problem: Problem, options: Options) -> Problem:
    """`problem` is the search's own, as confirmed."""
    assert search.goal
    path = search.demonstration.path
    heuristic = _heuristic(search, options)
    taken = _(
        "what its own run showed: successor {successor}, goal {goal}, heuristic {heuristic}",
        successor=search.successor_name,
        goal=search.goal.test.name if options.goal is None else options.goal,
        heuristic=heuristic.__name__ if heuristic else _("none"),
    )
    own_search = own_search_note(path, search.name) if _can_be_given_a_problem(search) else None
    problem = replace(problem, heuristic=heuristic, notes=(taken,), own_search=own_search)
    if options.start is not None:
        problem = replace(problem, start=_state(options.start, search))
    if options.goal is not None:
        problem = replace(problem, is_goal=_goal_test(options.goal, search))
    if problem.start != search.start or options.goal is not None:
        note = _("the start or goal that was given, so the file's own search was not consulted")
        problem = replace(problem, playback=None, notes=(taken, note))
    return problem


def _can_be_given_a_problem(search: Search) -> bool:
    return bool(search.name and search.call.arguments) and search.takes_plain_states


def _state(given: Any, search: Search) -> State:
    try:
        return search.space.adopt(read_state(given, search.record.names, search.start))
    except ValueError:
        raise no_state(given, search.start) from None


def _goal_test(given: Any, search: Search) -> Callable[[State], bool]:
    test = search.record.names.get(given, given) if isinstance(given, str) else given
    if callable(test):
        return lambda state: bool(test(search.space.value(state)))
    goal = _state(given, search)
    return lambda state: bool(state == goal)


def _heuristic(search: Search, options: Options) -> Heuristic | None:
    """The file's own estimates the way to the file's own goal, and to no other."""
    if options.heuristic not in (None, "none"):
        function = function_named(options.heuristic, search.record.names, search.demonstration.path)
        found = _first_that_works(search, [(options.heuristic, function)])
        if found is None:
            raise InputError(
                _("{name} gives no number for the start state", name=options.heuristic)
            )
        return found
    if options.heuristic or options.goal is not None:
        return None
    own = search.heuristic and _named(search.heuristic.name, search.heuristic, search)
    if search.is_informed:
        return own
    candidates = search.record.names | dict(vars(type(search.space.start_value)))
    named = [each for each in candidates.items() if HEURISTIC.fit(each[0])]
    return _first_that_works(search, named) or own


def _first_that_works(search: Search, candidates: list[tuple[str, Any]]) -> Heuristic | None:
    for name, function in candidates:
        for estimate in _ways_to_call(function, search):
            with suppress(Exception):  # it is called in another way
                if is_number(estimate(search.space.start_value)):
                    return _named(name, estimate, search)
    return None


def _ways_to_call(function: Any, search: Search) -> Iterator[Callable[[Any], Any]]:
    assert search.goal
    goal = search.goal.value
    yield function
    yield lambda state: function(state, goal)
    yield lambda state: function(*state)
    yield lambda state: function[state]


def _named(name: str, estimate: Callable[[Any], Any], search: Search) -> Heuristic:
    return under_the_name(name, lambda state: estimate(search.space.value(state)))
