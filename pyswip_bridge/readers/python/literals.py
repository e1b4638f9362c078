"""A state as the user writes it in --start or --goal."""

import ast
import dataclasses
from enum import Enum
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.search.problem import State


def read_state(given: Any, names: dict[str, Any], like: State) -> State:
    """Text is a literal, or uses the file's own names, as in Jugs(0, 0); or else it is a str."""
    if not isinstance(given, str) or (isinstance(like, str) and given[:1] not in "'\""):
        return given
    try:
        return _evaluate(ast.parse(given.strip(), mode="eval").body, names)
    except (SyntaxError, ValueError, KeyError, TypeError, AttributeError):
        if like is None:
            return given
        raise no_state(given, like) from None


def no_state(given: Any, example: State) -> InputError:
    return InputError(
        _(
            "{given} is no state here; write it as in Python: {example}",
            given=repr(given),
            example=repr(example),
        )
    )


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
