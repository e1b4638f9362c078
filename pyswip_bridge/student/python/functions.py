"""What the text of a Python file says about its functions. Nothing is run here."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

_LOOPS = (ast.While, ast.For)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class Parameter(NamedTuple):
    name: str
    has_default: bool


def functions_in(tree: ast.Module) -> Iterator[tuple[str, Definition]]:
    """Each function at the top of the file, and each method, as Class.method."""
    for node in tree.body:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                yield node.name, node
            case ast.Assign([ast.Name(name)], ast.Lambda() as function):
                yield name, function
            case ast.ClassDef():
                methods = (each for each in node.body if isinstance(each, DEFINITIONS))
                yield from ((f"{node.name}.{each.name}", each) for each in methods)


def parameters_of(function: Definition) -> list[Parameter]:
    names = [each.arg for each in function.args.posonlyargs + function.args.args]
    required = len(names) - len(function.args.defaults)
    return [Parameter(name, has_default=place >= required) for place, name in enumerate(names)]


def words_in(code: ast.AST) -> set[str]:
    """The names and attributes that it mentions or imports, but for a function's own parameters."""
    nodes = [*ast.walk(code)]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    if isinstance(code, Definition):
        names = (names - {each.name for each in parameters_of(code)}) | words_in(code.args)
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return names | attributes | {node.name for node in nodes if isinstance(node, ast.alias)}


def globals_in(function: Definition) -> set[str]:
    """The names that it reads and does not bind itself."""
    read = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    return read - bound_in(function)


def bound_in(code: ast.AST) -> set[str]:
    nodes = list(ast.walk(code))
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    names |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    return names | {n.name for n in nodes if isinstance(n, (*DEFINITIONS, ast.ClassDef))}


def globals_bound_in(tree: ast.Module) -> set[str]:
    """Those that a run of the file may bind, its main block included."""
    statements = [each for each in tree.body if not isinstance(each, (*DEFINITIONS, ast.ClassDef))]
    declared = [node.names for node in ast.walk(tree) if isinstance(node, ast.Global)]
    return set().union(*map(bound_in, statements), *declared)


def has_a_loop(function: Definition) -> bool:
    return any(isinstance(node, _LOOPS) for node in ast.walk(function))


def has_a_loose_loop(tree: ast.Module) -> bool:
    """Whether a while loop stands outside any function, as in a script that is all one search."""
    statements = (each for each in tree.body if not isinstance(each, (*DEFINITIONS, ast.ClassDef)))
    return any(isinstance(node, ast.While) for each in statements for node in ast.walk(each))


def may_stop_early(function: Definition) -> bool:
    """Whether anything in it could end a loop at a goal, or pick out a goal afterwards."""
    for node in ast.walk(function):
        if isinstance(node, ast.While) and isinstance(node.test, (ast.BoolOp, ast.UnaryOp)):
            return True
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.Eq, ast.NotEq)):
            return True
        exits = (ast.Return, ast.Break, ast.Yield, ast.YieldFrom, ast.Raise)
        if isinstance(node, (*_LOOPS, ast.If)) and any(
            isinstance(n, exits) for n in ast.walk(node)
        ):
            return True
    return False


def only_defines(statement: ast.stmt, own: set[str]) -> bool:
    """Whether it is a definition, or an assignment that calls none of the functions in `own`."""
    if isinstance(statement, (*DEFINITIONS, ast.ClassDef)):
        return True
    called = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    return isinstance(statement, (ast.Assign, ast.AnnAssign)) and all(
        isinstance(each, ast.Name) and each.id not in own for each in called
    )
