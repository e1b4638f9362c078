"""A problem that is an object, as aima-python and simpleai have it, taken by its methods."""

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import Any, cast

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.readers.python.disk import DraftDisk
from pyswip_bridge.readers.python.user_code import running
from pyswip_bridge.search.problem import Cost, Heuristic, Move, Problem, State

_ROUNDING = 1e-9  # of a float that has had 1 added and taken away


@dataclass(frozen=True, eq=False)
class Node:
    """As aima-python gives one to h. The parent is the state from which it was first reached."""

    state: State
    parent: "Node | None" = field(default=None, repr=False)
    action: Any = None
    path_cost: Cost = 0
    depth: int = 0


def has_its_methods(thing: Any) -> bool:
    def has(name: str) -> bool:
        return callable(getattr(thing, name, None))

    return has("actions") and has("result") and (has("goal_test") or has("is_goal"))


def problem_of(thing: Any) -> Problem:
    nodes: dict[State, Node] = {}

    def moves(state: State) -> Iterator[tuple[Any, State, Cost]]:
        for action in thing.actions(state):
            child = thing.result(state, action)
            yield action, child, _cost(thing, state, action, child)

    def successors(state: State) -> list[Move]:
        found = list(moves(state))
        if heuristic is not None and not inspect.ismethod(heuristic):  # it takes a node
            parent = nodes.setdefault(state, Node(state))
            for action, child, cost in found:
                node = Node(child, parent, action, parent.path_cost + cost, parent.depth + 1)
                nodes.setdefault(child, node)
        return [(child, cost) for _action, child, cost in found]

    def move_label(state: State, child: State) -> str | None:
        action, *_rest = min(
            (move for move in moves(state) if move[1] == child), key=lambda m: m[2]
        )
        return None if action == child else str(action)

    names = [name for name in ("initial_state", "initial") if hasattr(thing, name)]
    if not names:
        raise InputError(
            _(
                "{name} has neither initial nor initial_state to start from",
                name=type(thing).__name__,
            )
        )
    start = getattr(thing, names[0])
    is_goal = getattr(thing, "goal_test", None) or thing.is_goal
    name = type(thing).__name__
    heuristic = _heuristic(thing, start, nodes)
    return Problem(
        start,
        successors,
        is_goal,
        heuristic,
        name=name,
        move_label=move_label,
        has_costs=_cost_method(thing) is not None,
    )


def _cost(thing: Any, state: State, action: Any, child: State) -> Any:
    if hasattr(thing, "path_cost"):
        cost = thing.path_cost(0, state, action, child)
        if abs(thing.path_cost(1, state, action, child) - 1 - cost) > _ROUNDING * (1 + abs(cost)):
            raise InputError(
                _("{name}.path_cost must add a move's cost to the total", name=type(thing).__name__)
            )
        return cost
    method = _cost_method(thing)
    return method(state, action, child) if method else 1


def _cost_method(thing: Any) -> Any:
    methods = (getattr(thing, name, None) for name in ("path_cost", "action_cost", "cost"))
    return next(filter(callable, methods), None)


def _heuristic(thing: Any, start: State, nodes: dict[State, Node]) -> Heuristic | None:
    """aima-python gives its h a node, and simpleai gives its heuristic a state."""
    method = getattr(thing, "h", None) or getattr(thing, "heuristic", None)
    if not callable(method) or getattr(method, "__module__", "") == "simpleai.search.models":
        return None
    is_like_aima = hasattr(thing, "goal_test") or hasattr(thing, "h")
    with suppress(Exception):  # it may take no node
        if is_like_aima and method(Node(start)) == inf:  # aima's GraphProblem, with no locations
            return None
    if is_like_aima and _reads_a_node(method, start):
        return lambda state: method(nodes.get(state) or Node(state))
    return cast(Heuristic, method)


def _reads_a_node(heuristic: Any, start: State) -> bool:
    """A class that only copies aima's style may take the state itself, so a call decides."""
    asked = []

    class Watched:
        def __getattr__(self, name: str) -> Any:
            found = getattr(Node(start), name)
            asked.append(name)
            return found

    with suppress(Exception):
        heuristic(Watched())
    return bool(asked)


def instance_in(names: dict[str, Any], text: str, path: Any, ends: list[State]) -> Any:
    """The file's one such object, if it has such a class. `ends` are the start and goal given."""
    found = {id(each): each for each in names.values() if not isinstance(each, type)}
    objects = [each for each in found.values() if has_its_methods(each)]
    if has_its_methods(names.get("problem")) and not isinstance(names["problem"], type):
        return names["problem"]
    if len(objects) > 1:
        listed = ", ".join(name for name, each in names.items() if any(each is o for o in objects))
        raise InputError(
            _(
                "{path} makes several problems ({names}); name the one to solve problem",
                path=path,
                names=listed,
            )
        )
    return objects[0] if objects else _made(names, text, path, ends)


def _made(names: dict[str, Any], text: str, path: Any, ends: list[State]) -> Any:
    """Makes it as the file does, in its main block or in passing, or else from the options."""
    classes = filter(_is_a_problem_class, names.values())
    own = [each for each in classes if each.__module__ == names["__name__"]]
    leaves = [each for each in own if not each.__subclasses__()]
    making = {  # a library's class counts only if the file has none of its own
        ast.unparse(call): (before, call)
        for before, call in _calls(ast.parse(text).body, None)
        if _is_a_problem_class(made := _named_by(call.func, names)) and (made in own or not own)
    }
    if not (leaves or making):
        return None
    line = "problem = " + (next(iter(making), None) or f"{leaves[0].__name__}(...)")
    if len(making) > 1 or (len(leaves) > 1 and not making):
        raise InputError(
            _("{path} makes several problems; add a line such as: {line}", path=path, line=line)
        )
    for before, call in making.values():
        file = names["__file__"]  # `path` is only what messages call it
        with running(file), DraftDisk().in_use():
            exec(compile(ast.Module(before, []), file, "exec"), names)
            return eval(compile(ast.Expression(call), file, "eval"), names)
    try:
        return leaves[0](*ends)
    except TypeError:
        raise InputError(
            _(
                "{path} makes no {name}; give --start, or add a line such as: {line}",
                path=path,
                name=leaves[0].__name__,
                line=line,
            )
        ) from None


def _is_a_problem_class(thing: Any) -> bool:
    return isinstance(thing, type) and has_its_methods(thing)


def _named_by(expression: ast.expr, names: dict[str, Any]) -> Any:
    """What a name such as Maze or search.EightPuzzle stands for, or None."""
    if isinstance(expression, ast.Attribute):
        module = _named_by(expression.value, names)
        return getattr(module, expression.attr, None) if inspect.ismodule(module) else None
    return names.get(expression.id) if isinstance(expression, ast.Name) else None


def _calls(
    block: list[ast.stmt], before: list[ast.stmt] | None
) -> Iterator[tuple[list[ast.stmt], ast.Call]]:
    """Each call in the file, its main block or a function with no parameters, and the statements
    that lead up to it and have not been run. Those at the top of the file have."""
    for place, statement in enumerate(block):
        earlier = [] if before is None else [*before, *block[:place]]
        is_main = isinstance(statement, ast.If) and "__main__" in ast.unparse(statement.test)
        if is_main or (isinstance(statement, ast.FunctionDef) and not statement.args.args):
            yield from _calls(statement.body, earlier)  # type: ignore[attr-defined]
        elif not isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            yield from (
                (earlier, node) for node in ast.walk(statement) if isinstance(node, ast.Call)
            )
