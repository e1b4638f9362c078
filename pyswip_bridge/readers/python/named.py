"""A problem under the documented names: start, successors, is_goal, heuristic, or problem."""

import ast
import dataclasses
from functools import wraps
from itertools import islice
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.names import SEARCH
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.own_search import own_search_note
from pyswip_bridge.readers.python.classes import instance_in, problem_of
from pyswip_bridge.readers.python.literals import read_state
from pyswip_bridge.readers.python.values import is_number, shape_of
from pyswip_bridge.search.problem import Problem, State


class NamesMissing(InputError):
    """The file does not state its problem under these names."""


def problem_among(names: dict[str, Any], text: str, path: Any, options: Options) -> Problem:
    """`names` are the globals of a file that has been run."""
    if not (isinstance(names.get("problem"), Problem) or callable(names.get("successors"))):
        given = [each for each in (options.start, options.goal) if each is not None]
        ends = [read_state(each, names, None) for each in given if not callable(each)]
        if (thing := instance_in(names, text, path, ends)) is not None:
            names = names | {"problem": problem_of(thing)}
    return problem_named(names, path, options)


def problem_named(names: dict[str, Any], source: Any, options: Options) -> Problem:
    whole = names.get("problem")
    parts = dict(vars(whole) if isinstance(whole, Problem) else names)
    if "heuristic" not in parts and callable(parts.get("h")):  # its name in Prolog
        parts["heuristic"] = parts["h"]
    if options.start is not None:
        parts["start"] = read_state(options.start, names, parts.get("start"))
    if callable(options.goal):
        parts["is_goal"] = options.goal
    elif options.goal is not None:
        goal = read_state(options.goal, names, parts.get("start"))
        parts["is_goal"] = goal if callable(goal) else lambda state: state == goal
    for part, name in [("successors", options.successor), ("heuristic", options.heuristic)]:
        if name is not None:
            parts[part] = None if name == "none" else function_named(name, names, source)
    _check_parts(parts, source)
    core = {name: parts.get(name) for name in ("start", "successors", "is_goal", "heuristic")}
    if not isinstance(whole, Problem):
        return Problem(**core, name=str(source))  # type: ignore[arg-type]
    keeps_rules = all(core[name] is vars(whole)[name] for name in core if name != "start")
    return dataclasses.replace(
        whole,
        **core,  # type: ignore[arg-type]
        name=whole.name if source is whole else str(source),
        prolog=whole.prolog if keeps_rules else None,
        move_label=whole.move_label if core["successors"] is whole.successors else None,
        admissible=whole.admissible if core["is_goal"] is whole.is_goal else None,
    )


def _check_parts(parts: dict[str, Any], source: Any) -> None:
    missing = [name for name in ("successors", "is_goal") if not callable(parts.get(name))]
    if missing := ["start"] * ("start" not in parts) + missing:
        raise NamesMissing(
            _(
                "{source} lacks {names}; it must define start, successors(state) and "
                "is_goal(state), or one Problem named problem, or a class with actions and result",
                source=source,
                names=", ".join(missing),
            )
        )
    if not (parts.get("heuristic") is None or callable(parts["heuristic"])):
        raise InputError(_("{source}: heuristic must be a function of a state", source=source))


def function_named(name: str, names: dict[str, Any], source: Any) -> Any:
    if not callable(names.get(name)):
        raise InputError(_("{source} has no function {name}", source=source, name=name))
    return names[name]


def lacks_costs(problem: Problem, names: dict[str, Any]) -> bool:
    """Whether successors is a function of the file, and its first move is no (state, cost)."""
    if not any(problem.successors is each for each in names.values()):
        return False
    try:
        hash(problem.start)
        moves: list[Any] = list(islice(problem.successors(problem.start), 1))
    except TypeError:  # it takes something else, or its states are lists
        return True
    except Exception:  # the search will meet this too, and report it
        return False
    return not all(
        isinstance(move, (tuple, list))
        and len(move) == 2
        and is_number(move[1])
        and (
            shape_of(move) != shape_of(problem.start)
            or shape_of(move[0]) == shape_of(problem.start)
        )
        for move in moves
    )


def with_unit_costs(problem: Problem) -> Problem:
    """Each move costs 1, if the moves are bare states. Otherwise a search will name the fault."""
    try:
        first: Any = next(iter(problem.successors(problem.start)))
    except TypeError:
        return problem
    if type(first) is not type(problem.start) or _has_a_state_in_it(first, problem.start):
        return problem

    @wraps(problem.successors)
    def successors(state: State) -> Any:
        return [(child, 1) for child in problem.successors(state)]

    return dataclasses.replace(problem, successors=successors, has_costs=False)


def _has_a_state_in_it(move: Any, start: State) -> bool:
    """As a move with a label has."""
    parts = move if isinstance(move, tuple) and shape_of(move) != shape_of(start) else ()
    return any(shape_of(part) == shape_of(start) for part in parts)


def own_search_in(text: str, path: Any) -> str | None:
    """A note on a function that is named like a search, or that asks for successors in a loop."""
    for function in ast.parse(text).body:
        if isinstance(function, ast.FunctionDef) and function.name != "successors":
            nodes = list(ast.walk(function))
            names = {node.id for node in nodes if isinstance(node, ast.Name)}
            repeats = function.name in names or any(
                isinstance(n, (ast.For, ast.While)) for n in nodes
            )
            if repeats and ({"successors", "is_goal"} <= names or SEARCH.fit(function.name)):
                return own_search_note(path, function.name)
    return None
