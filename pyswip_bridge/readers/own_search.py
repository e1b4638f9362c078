"""Says that a problem's file has a search of its own, and that ours is the one to be run."""

import ast
from typing import Any

from pyswip_bridge.errors import command_line
from pyswip_bridge.language import _
from pyswip_bridge.readers.names import SEARCH


def own_search_note(path: Any, search: Any, can_be_watched: bool = True) -> str:
    option = "--program" if can_be_watched else "query --consult"
    return _(
        "The book's listing was run, not the file's own search, {search}. To run that, use "
        "{option} {path}",
        search=search,
        option=option,
        path=command_line([str(path)]),
    )


def search_in_python(text: str) -> str | None:
    """A function that is named like a search, or that asks for successors again and again."""
    for function in ast.parse(text).body:
        if isinstance(function, ast.FunctionDef) and function.name != "successors":
            nodes = list(ast.walk(function))
            names = {node.id for node in nodes if isinstance(node, ast.Name)}
            repeats = function.name in names or any(
                isinstance(n, (ast.For, ast.While)) for n in nodes
            )
            if repeats and ({"successors", "is_goal"} <= names or SEARCH.fit(function.name)):
                return function.name
    return None
