"""Compiles a file so that it does what it always did, and tells a recorder as it goes.

Python's profiler sees calls alone. A search also keeps its graph in a dict, tests for the goal in
an `if`, and adds up costs, so these are marked in the syntax tree instead.
"""

import ast
import re
from enum import Enum, auto
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

RECORDER = "__recorder__"  # the global name by which the compiled code finds its recorder
_FILES_KEPT = 16  # compiled, since one program may be run a hundred times


class Kind(Enum):
    FUNCTION = auto()
    LOOKUP = auto()  # table[key] or table.get(key), in a dict
    CONDITION = auto()  # of an if or a while
    ADDITION = auto()


class Origin(NamedTuple):
    """A piece of source text whose every use is recorded as a call."""

    kind: Kind
    name: str  # a function's name, or else the text itself
    file: str
    line: int
    number: int  # tells apart two that are written alike
    variables: tuple[str, ...] = ()  # a condition is a function of these
    source: str | bytes = ""  # the whole text of its file

    def is_or_calls(self, function: str) -> bool:
        """Whether it is that function, or a condition in which that function is called."""
        call = rf"\b{re.escape(function.rpartition('.')[2])}\("
        return self.name == function or (
            self.kind is Kind.CONDITION and re.search(call, self.name) is not None
        )


def instrumented(text: str | bytes, file: str, origins: list[Origin], is_main: bool) -> CodeType:
    """The file's code. The origins that it refers to by number are added to `origins`."""
    code, added = _compiled(text, file, len(origins), is_main)
    origins += added
    return code


@lru_cache(maxsize=_FILES_KEPT)
def _compiled(
    text: str | bytes, file: str, first_number: int, is_main: bool
) -> tuple[CodeType, list[Origin]]:
    marker = _Marker(file, text, first_number)
    tree = marker.visit(ast.parse(text, file))
    if is_main:
        tree.body = _each_apart(tree.body)
    return compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True), marker.origins


def _each_apart(block: list[ast.stmt]) -> list[ast.stmt]:
    """The statements of the file and of its main block, each in `with recorder.statement()`."""
    apart: list[ast.stmt] = []
    for each in block:
        if isinstance(each, ast.If):
            each.body = _each_apart(each.body)
        guarded = ast.With([ast.withitem(_ask("statement", each))], [each])
        is_preamble = isinstance(each, (ast.Import, ast.ImportFrom)) or _is_text(each)
        apart.append(each if is_preamble else ast.copy_location(guarded, each))
    return apart


def _is_text(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


class _Marker(ast.NodeTransformer):
    def __init__(self, file: str, text: str | bytes, first_number: int) -> None:
        self._file, self._text, self._first_number = file, text, first_number
        self.origins: list[Origin] = []
        self._class = ""

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        outer, self._class = self._class, node.name + "."
        self.generic_visit(node)
        self._class = outer
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        name = self._class + node.name
        outer, self._class = self._class, ""
        node.body = [self.visit(statement) for statement in node.body]
        self._class = outer
        if not node.name.endswith("__"):  # Python calls those, not the search
            number = self._number(Kind.FUNCTION, name, node)
            node.decorator_list.append(_ask("function", node, number))
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        number = self._number(Kind.FUNCTION, ast.unparse(node), node)
        decorated = ast.Call(_ask("function", node, number), [self.generic_visit(node)], [])  # type: ignore[list-item]
        return ast.copy_location(decorated, node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.value = node.value and self.visit(node.value)  # dataclasses read the annotation
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if isinstance(node.ctx, ast.Load):
            return self._look_up(node)
        node.value = _ask("changing", node, self.visit(node.value))
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if node.attr == "get" and isinstance(node.ctx, ast.Load):
            return self._look_up(node)
        return self.generic_visit(node)

    def _look_up(self, node: ast.Subscript | ast.Attribute) -> ast.AST:
        number = self._number(Kind.LOOKUP, ast.unparse(node.value), node)
        self.generic_visit(node)
        node.value = _ask("table", node, number, node.value)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if not isinstance(node.op, ast.Add):
            return self.generic_visit(node)
        number = self._number(Kind.ADDITION, ast.unparse(node), node)
        return _ask("add", node, number, self.visit(node.left), self.visit(node.right))

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        node.body = [self.visit(statement) for statement in node.body]  # a pattern has no calls
        return node

    def visit_If(self, node: ast.If | ast.While) -> ast.AST:
        test, node.test = node.test, ast.Constant(True)
        self.generic_visit(node)
        node.test = self._condition(test)
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        self.visit_If(node)
        line = ast.Constant(node.lineno)
        node.test = ast.BoolOp(ast.And(), [_ask("turning", node, line), node.test])
        return ast.copy_location(
            ast.Try([node], [], [], [ast.Expr(_ask("left", node, line))]), node
        )

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        node.iter = self.visit(node.iter)
        node.ifs = [self._condition(test) for test in node.ifs]
        return node

    def _condition(self, test: ast.expr) -> ast.expr:
        """The whole is recorded, and so is each side of an `and` or an `or`."""
        variables = dict.fromkeys(each.id for each in ast.walk(test) if isinstance(each, ast.Name))
        number = self._number(Kind.CONDITION, ast.unparse(test), test, *variables)
        if isinstance(test, ast.BoolOp):
            test.values = [self._condition(each) for each in test.values]
            return _ask("condition", test, number, test)
        return _ask("condition", test, number, self.visit(test))

    def _number(self, kind: Kind, name: str, node: Any, *variables: str) -> ast.expr:
        number = self._first_number + len(self.origins)
        origin = Origin(kind, name, self._file, node.lineno, number, variables, self._text)
        self.origins.append(origin)
        return ast.Constant(number)


def _ask(method: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
    """A call of the recorder's method."""
    function = ast.Attribute(ast.Name(RECORDER, ast.Load()), method, ast.Load())
    return ast.copy_location(ast.Call(function, list(arguments), []), at)
