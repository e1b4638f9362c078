"""Lays probes into the syntax tree of a Python listing."""

import ast
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from pyswip_bridge.tracing.probe import FIELDS, ListingChanged, Probe, Site


def instrument(
    path: Path, probes: list[Probe], record: Callable[..., None]
) -> tuple[Any, list[int]]:
    """A copy of the listing's `solve` that calls `record`, and the line of each probe."""
    text = path.read_text(encoding="utf-8")
    tree = ast.parse(text)
    places = [_find(path, text, tree, probe.python.anchor) for probe in probes]
    for number, (block, statement) in enumerate(places):
        site = probes[number].python
        call = _record_call(number, site)
        if site.mode != "unless":
            block.insert(block.index(statement) + (site.mode == "after"), ast.Expr(call))
        elif isinstance(statement, ast.If):
            statement.orelse.insert(0, ast.Expr(call))
        elif isinstance(statement, ast.For):
            loop = f"_or_else({ast.unparse(statement.iter)}, lambda: {ast.unparse(call)})"
            statement.iter = ast.parse(loop, mode="eval").body
    names = {"__name__": __name__, "_record": record, "_or_else": _or_else}
    exec(compile(ast.unparse(tree), f"<traced {path.name}>", "exec"), names)
    return names["solve"], [statement.lineno for _, statement in places]


def _find(path: Path, text: str, tree: ast.AST, anchor: str) -> tuple[list[ast.stmt], ast.stmt]:
    lines = text.splitlines()
    for node in ast.walk(tree):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            for statement in block if isinstance(block, list) else []:
                if lines[statement.lineno - 1].lstrip().startswith(anchor):
                    return block, statement  # type: ignore[return-value]
    raise ListingChanged(path, anchor)


def _record_call(number: int, site: Site) -> ast.expr:
    state, *figures = (site.values.get(field, "None") for field in FIELDS)
    call = (
        f"({site.values.get('when', True)}) and _record({number}, {state}, [{','.join(figures)}])"
    )
    return ast.parse(call, mode="eval").body


def _or_else(items: Iterable[Any], otherwise: Callable[[], object]) -> Iterator[Any]:
    is_empty = True
    for item in items:
        is_empty = False
        yield item
    if is_empty:
        otherwise()
