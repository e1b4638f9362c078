"""Lays probes into the syntax tree of a Python listing."""

import ast
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import CodeType
from typing import Any

from pyswip_bridge.search import deep
from pyswip_bridge.tracing.probe import FIELDS, Placement, Probe, ProbesDoNotFit

Place = tuple[list[ast.stmt], ast.stmt]  # a block, and a statement in it


def instrument(path: Path, probes: list[Probe]) -> tuple[CodeType, list[int]]:
    """The listing's code with the probes laid in, for `load`, and the line of each probe."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    statements = _statements(tree)
    places = [_find(path, statements, probe.python) for probe in probes]
    for number, (block, statement) in enumerate(places):
        placement = probes[number].python
        call = _record_call(number, placement)
        if placement.mode != "unless":
            block.insert(block.index(statement) + (placement.mode == "after"), ast.Expr(call))
        elif isinstance(statement, ast.If):
            statement.orelse.insert(0, ast.Expr(call))
        elif isinstance(statement, ast.For):
            loop = f"_or_else({ast.unparse(statement.iter)}, lambda: {ast.unparse(call)})"
            statement.iter = ast.parse(loop, mode="eval").body
    lines = [statement.lineno for _, statement in places]
    return deep.compiled(tree, path), lines


def load(code: CodeType, record: Callable[..., None]) -> dict[str, Any]:
    """The globals of a copy of the listing whose probes call `record`."""
    return deep.load(code, _record=record, _or_else=_or_else)


def _statements(tree: ast.AST) -> list[tuple[str, Place]]:
    """Each statement's head and place, in the order of the lines."""
    places = [
        (block, statement)
        for node in ast.walk(tree)
        for block in (getattr(node, "body", None), getattr(node, "orelse", None))
        if isinstance(block, list)
        for statement in block
    ]
    places.sort(key=lambda place: place[1].lineno)
    return [(_head(place[1]), place) for place in places]


def _find(path: Path, statements: list[tuple[str, Place]], placement: Placement) -> Place:
    """The first statement that starts with the anchor, or the `nth`."""
    found = [place for head, place in statements if head.startswith(placement.anchor)]
    try:
        return found[int(placement.values.get("nth", 1)) - 1]
    except IndexError:
        raise ProbesDoNotFit(path, placement.anchor) from None


def _head(statement: ast.stmt) -> str:
    """A statement's first line, as ast spells it, with no comment and no choice of layout."""
    if isinstance(statement, ast.For):
        return f"for {ast.unparse(statement.target).strip('()')} in"
    if isinstance(statement, ast.If):
        return f"if {ast.unparse(statement.test)}"
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef, ast.While)):
        return ""
    return ast.unparse(statement).replace("(yield", "yield")


def _record_call(number: int, placement: Placement) -> ast.expr:
    state, *figures = (placement.values.get(field, "None") for field in FIELDS)
    condition = placement.values.get("when", "True")
    call = f"({condition}) and _record({number}, {state}, [{','.join(figures)}])"
    return ast.parse(call, mode="eval").body


def _or_else(items: Iterable[Any], otherwise: Callable[[], object]) -> Iterator[Any]:
    is_empty = True
    for item in items:
        is_empty = False
        yield item
    if is_empty:
        otherwise()
