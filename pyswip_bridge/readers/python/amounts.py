"""The amount that a search adds, as a function of the variables from which it is worked out.

In `x, y = child; price = grid[x][y]; total + price`, it is a function of `child` and `grid`.
"""

import ast
from dataclasses import replace
from typing import Any

from pyswip_bridge.readers.python.recorder import Call
from pyswip_bridge.readers.python.totals import Additions


def amounts_as_calls(additions: Additions) -> list[Call]:
    """A call of that function for each of the additions whose variables were recorded."""
    recorded = [(call, call.variables) for call in additions.calls if call.variables is not None]
    origin = additions.calls[0].origin
    addition = ast.parse(origin.name, mode="eval").body
    assert isinstance(addition, ast.BinOp)
    amount = [addition.left, addition.right][additions.side]
    statements, names = _needed_for(amount, _earlier_in_its_loop(origin.source, origin.line))
    # Any other name is built in.
    names = [name for name in names if all(name in variables for _call, variables in recorded)]
    working = compile(ast.Module(statements, []), origin.file, "exec")
    result = compile(ast.Expression(amount), origin.file, "eval")

    def function(*values: Any) -> Any:
        variables = dict(zip(names, values, strict=True))
        exec(working, variables)
        return eval(result, variables)

    return [
        replace(call, function=function, arguments=tuple(map(variables.get, names)))
        for call, variables in recorded
    ]


def _earlier_in_its_loop(source: str | bytes, line: int) -> list[ast.stmt]:
    """The statements that lead up to the line, within the innermost loop or function."""
    found: list[ast.stmt] = []
    block = ast.parse(source).body
    while block:
        *earlier, around = [each for each in block if each.lineno <= line] or block[:1]
        block = getattr(around, "body", []) + getattr(around, "orelse", [])
        found = [] if block and not isinstance(around, ast.If) else [*found, *earlier]
    return found


def _needed_for(amount: ast.expr, earlier: list[ast.stmt]) -> tuple[list[ast.stmt], list[str]]:
    """The statements on which the amount depends, and the names that they take from outside."""
    needed, assigned = _names_in(amount, ast.Load), set()
    statements: list[ast.stmt] = []
    for statement in reversed(earlier):
        if _names_in(statement, ast.Store) & needed:
            statements.insert(0, statement)
            needed |= _names_in(statement, ast.Load)
            assigned |= _names_in(statement, ast.Store)
    return statements, sorted(needed - assigned)


def _names_in(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {each.id for each in names if isinstance(each.ctx, use)}
