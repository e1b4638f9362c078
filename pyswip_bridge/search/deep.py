"""Runs a Python listing to depths at which Python's own recursion would give up.

The listing is compiled with each `yield from f(...)` turned into `yield f(...)`, and `unwind`
keeps the waiting generators on a list. What the listing does is not changed.
"""

import ast
from collections.abc import Generator
from pathlib import Path
from types import GeneratorType
from typing import Any

from pyswip_bridge.errors import LimitReached
from pyswip_bridge.language import plural
from pyswip_bridge.search.limits import MAX_PATH


def load(tree: ast.Module, path: Path, **names: Any) -> dict[str, Any]:
    """The listing's globals. Call its generators through `unwind`."""
    generators = {
        node.name
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
        and any(isinstance(part, ast.YieldFrom) for part in ast.walk(node))
    }
    flat = ast.fix_missing_locations(_Flatten(generators).visit(tree))
    names |= {"__name__": __name__, "_unwind": unwind}
    exec(compile(flat, str(path), "exec"), names)
    return names


class _Flatten(ast.NodeTransformer):
    def __init__(self, generators: set[str]) -> None:
        self._generators = generators

    def visit_YieldFrom(self, node: ast.YieldFrom) -> ast.expr:
        return ast.Yield(node.value) if self._is_ours(node.value) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        is_ours = self._is_ours(node)
        return ast.Call(ast.Name("_unwind", ast.Load()), [node], []) if is_ours else node

    def _is_ours(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Call) and getattr(node.func, "id", None) in self._generators


def unwind(search: Generator[Any, Any, Any]) -> Generator[Any, None, None]:
    callers: list[Generator[Any, Any, Any]] = []
    returned = None
    while True:
        try:
            yielded = search.send(returned)
        except StopIteration as stop:
            if not callers:
                return
            search, returned = callers.pop(), stop.value
            continue
        returned = None
        if type(yielded) is not GeneratorType:
            yield yielded
        elif len(callers) > MAX_PATH:
            raise LimitReached(
                plural(
                    "the limit of {count:,} move on one path was reached",
                    "the limit of {count:,} moves on one path was reached",
                    MAX_PATH,
                )
            )
        else:
            callers.append(search)
            search = yielded
