"""A Python file, a Problem or an object like one, with the user's options applied."""

import ast
import dataclasses
from enum import Enum
from functools import reduce
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import read_text
from pyswip_bridge.language import _
from pyswip_bridge.readers.options import Options
from pyswip_bridge.readers.own_search import own_search_note, search_in_python
from pyswip_bridge.readers.python.classes import has_its_methods, instance_in, problem_of
from pyswip_bridge.readers.python.user_code import run_file
from pyswip_bridge.search.problem import Problem, State


def load(source: Any, options: Options) -> Problem:
    options.allow_only("heuristic successor", _("a Python problem"))
    if isinstance(source, Problem) or has_its_methods(source):
        source = source if isinstance(source, Problem) else problem_of(source)
        return _problem({"problem": source}, source, options)
    text = read_text(source, options.encoding)
    problem = problem_among(run_file(source, text), text, source, options)
    search = search_in_python(text)
    return dataclasses.replace(problem, own_search=search and own_search_note(source, search))


def problem_among(names: dict[str, Any], text: str, path: Any, options: Options) -> Problem:
    """`names` are the globals of a file that has been run."""
    if not (isinstance(names.get("problem"), Problem) or callable(names.get("successors"))):
        given = [each for each in (options.start, options.goal) if each is not None]
        ends = [_read_state(each, names, None) for each in given if not callable(each)]
        if (thing := instance_in(names, text, path, ends)) is not None:
            names = names | {"problem": problem_of(thing)}
    return _problem(names, path, options)


def _problem(names: dict[str, Any], source: Any, options: Options) -> Problem:
    whole = names.get("problem")
    parts = dict(vars(whole) if isinstance(whole, Problem) else names)
    if "heuristic" not in parts and callable(parts.get("h")):  # its name in Prolog
        parts["heuristic"] = parts["h"]
    if options.start is not None:
        parts["start"] = _read_state(options.start, names, parts.get("start"))
    if callable(options.goal):
        parts["is_goal"] = options.goal
    elif options.goal is not None:
        goal = _read_state(options.goal, names, parts.get("start"))
        parts["is_goal"] = goal if callable(goal) else lambda state: state == goal
    for part, name in [("successors", options.successor), ("heuristic", options.heuristic)]:
        if name is not None:
            parts[part] = None if name == "none" else _function(name, names, source)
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
        raise InputError(
            _(
                "{source} lacks {names}; it must define start, successors(state) and "
                "is_goal(state), or one Problem named problem, or a class with actions and result",
                source=source,
                names=reduce(_both, missing),
            )
        )
    if not (parts.get("heuristic") is None or callable(parts["heuristic"])):
        raise InputError(_("{source}: heuristic must be a function of a state", source=source))


def _both(one: str, other: str) -> str:
    return _("{one} and {other}", one=one, other=other)


def _function(name: str, names: dict[str, Any], source: Any) -> Any:
    if not callable(names.get(name)):
        raise InputError(_("{source} has no function {name}", source=source, name=name))
    return names[name]


def _read_state(given: Any, names: dict[str, Any], like: State) -> State:
    """Text is a literal, or uses the file's own names, as in Jugs(0, 0); or else it is a str."""
    if not isinstance(given, str) or (isinstance(like, str) and given[:1] not in "'\""):
        return given
    try:
        return _evaluate(ast.parse(given.strip(), mode="eval").body, names)
    except (SyntaxError, ValueError, KeyError, TypeError, AttributeError):
        if like is None:
            return given
        raise InputError(
            _(
                "{given} is no state here; write it as in Python: {example}",
                given=repr(given),
                example=repr(like),
            )
        ) from None


def _evaluate(node: ast.expr, names: dict[str, Any]) -> Any:
    """Builds data and runs no other code: only the file's classes and frozenset are called."""
    match node:
        case ast.Tuple(items) | ast.List(items):  # a state has to be hashable
            return tuple(_evaluate(item, names) for item in items)
        case ast.Set(items):
            return frozenset(_evaluate(item, names) for item in items)
        case ast.Name(name):
            return frozenset if name == "frozenset" else names[name]
        case ast.Attribute(ast.Name(name), member) if issubclass(names[name], Enum):
            return names[name][member]
        case ast.Call(ast.Name() as name, arguments, keywords):
            kind = _evaluate(name, names)
            if kind is frozenset or dataclasses.is_dataclass(kind) or issubclass(kind, tuple):
                named = {str(word.arg): _evaluate(word.value, names) for word in keywords}
                return kind(*(_evaluate(item, names) for item in arguments), **named)
    return ast.literal_eval(node)
