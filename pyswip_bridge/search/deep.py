"""Runs a Python listing to depths at which Python's own recursion would give up.

The listing is compiled so that a generator never runs another itself, but asks `unwind` to, which
keeps the waiting generators on lists. What the listing does is not changed.

    yield from f(...)       becomes    yield f(...)
    for x in f(...): ...    becomes    loop = Loop([f(...)])
                                       while item := (yield loop): x = item[0]; ...

The second is done only where f calls itself.
"""

import ast
from collections.abc import Generator
from pathlib import Path
from types import CodeType, GeneratorType
from typing import Any

from pyswip_bridge.errors import LimitReached
from pyswip_bridge.language import plural
from pyswip_bridge.search.limits import MAX_PATH

Search = Generator[Any, Any, Any]
_OUTER_CALLS = 2  # the listing's entry, and the call for the start, which are no moves


class Loop(list[Search]):
    """The generator that a `for` reads, and those that it is yielding from, the innermost last."""


def compiled(tree: ast.Module, path: Path) -> CodeType:
    """The listing's code, for `load`."""
    generators = {
        node.name
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
        and any(isinstance(part, (ast.Yield, ast.YieldFrom)) for part in ast.walk(node))
    }
    flat = ast.fix_missing_locations(_Flatten(generators).visit(tree))
    return compile(flat, str(path), "exec")


def load(code: CodeType, **names: Any) -> dict[str, Any]:
    """The listing's globals. Call its generators through `unwind`."""
    names |= {"__name__": __name__, "_unwind": unwind, "_Loop": Loop}
    exec(code, names)
    return names


class _Flatten(ast.NodeTransformer):
    def __init__(self, generators: set[str]) -> None:
        self._generators = generators
        self._enclosing: list[str] = []  # the names of the functions that we are inside

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self._enclosing.append(node.name)
        self.generic_visit(node)
        self._enclosing.pop()
        return node

    def visit_YieldFrom(self, node: ast.YieldFrom) -> ast.expr:
        return ast.Yield(node.value) if self._generator_called(node.value) else node

    def visit_For(self, node: ast.For) -> ast.AST | list[ast.stmt]:
        if self._generator_called(node.iter) not in self._enclosing[-1:]:
            return self.generic_visit(node)
        name = f"_loop_{node.lineno}"
        start, loop = ast.parse(
            f"{name} = _Loop([{ast.unparse(node.iter)}])\n"
            f"while _item := (yield {name}): {ast.unparse(node.target)} = _item[0]"
        ).body
        assert isinstance(loop, ast.While)
        for part in (*ast.walk(start), *ast.walk(loop)):
            ast.copy_location(part, node)
        self.generic_visit(node)
        loop.body += node.body
        loop.orelse = node.orelse
        return [start, loop]

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if self._generator_called(node):
            return ast.Call(ast.Name("_unwind", ast.Load()), [node], [])
        return node

    def _generator_called(self, node: ast.expr) -> str | None:
        """Its name, if the node is a call of one of the listing's own generators."""
        match node:
            case ast.Call(func=ast.Name(id=name)) if name in self._generators:
                return name
        return None


def unwind(search: Search) -> Generator[Any, None, None]:
    """What the search would yield if it had been compiled as it is written."""
    running = Loop([search])
    readers: list[Loop] = []  # each waits in a `for` for an item from the next
    reply = None
    while True:
        try:
            yielded = running[-1].send(reply)
        except StopIteration as stop:
            running.pop()
            if running:
                reply = stop.value
            elif readers:
                running, reply = readers.pop(), None
            else:
                return
            continue
        reply = None
        if type(yielded) is GeneratorType:
            running.append(yielded)
        elif type(yielded) is Loop:
            readers.append(running)
            running = yielded
        elif readers:
            running, reply = readers.pop(), (yielded,)
        else:
            yield yielded
        if len(running) > MAX_PATH + _OUTER_CALLS or len(readers) > MAX_PATH:
            raise LimitReached(
                plural(
                    "the limit of {count:,} move on one path was reached",
                    "the limit of {count:,} moves on one path was reached",
                    MAX_PATH,
                )
            )
