"""A Python work as it is loaded: its routines, and a fresh copy of its globals for each run."""

import ast
import sys
from collections.abc import Iterator
from itertools import zip_longest
from types import CodeType, FunctionType, ModuleType
from typing import Any

from pyswip_bridge.student.python.names import role_of, role_of_global, roles_for

_GLOBAL_ROLES = ("moves", "h", "is_goal", "start", "goal", "places", "data")
_LOOPS = (ast.While, ast.For)
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Module:
    def __init__(self, file: str, text: str) -> None:
        self.file = file
        tree = ast.parse(text, file)
        self._functions = dict(_functions(tree))
        own = {name.partition(".")[0] for name in self._functions}
        futures = [each for each in tree.body if getattr(each, "module", "") == "__future__"]
        statements = [
            (each, compile(ast.Module([*futures, each], []), file, "exec")) for each in tree.body
        ]
        module = sys.modules["submission"] = ModuleType("submission")
        module.__file__ = file
        self.names = vars(module)
        self._definitions: list[CodeType] = []
        for statement, code in statements:
            if self._ran(statement, code) and _only_defines(statement, own):
                self._definitions.append(code)
        self.refresh()
        self.roles = self._global_roles()

    def _ran(self, statement: ast.stmt, code: CodeType) -> bool:
        """A demonstration that wants input or a data file need not spoil the search."""
        try:
            exec(code, self.names)
        except (ImportError, PermissionError, MemoryError):
            raise
        except (Exception, SystemExit):
            if isinstance(statement, (*_FUNCTIONS, ast.ClassDef)):
                raise
            return False
        return True

    def refresh(self) -> None:
        """Each run finds its global lists and default arguments as a first run would."""
        for code in self._definitions:
            exec(code, self.names)

    def _global_roles(self) -> dict[str, str]:
        used = {name for function in self._functions.values() for name in _globals_in(function)}
        found = {name: role_of_global(name, self.names.get(name)) for name in used}
        found |= {name: "h" for name in self._functions if role_of(name.partition(".")[2]) == "h"}
        if any(found[name] == "moves" and not callable(self.names.get(name)) for name in found):
            # A function that reads the sample graph is left to read ours.
            found = {n: r for n, r in found.items() if r != "moves" or n not in self._functions}
        return {name: role for name, role in found.items() if role in _GLOBAL_ROLES}

    def routines(self) -> list[dict[str, Any]]:
        reached = {name: self._reached(name) for name in self._functions}
        looping = {
            name
            for name, function in self._functions.items()
            if name in reached[name] or any(isinstance(n, _LOOPS) for n in ast.walk(function))
        }
        return [
            {
                "name": name,
                "reaches": sorted(reached[name]),
                "loops": name in looping,
                "may_search": bool(looping & {name, *reached[name]}),
                "parameters": [[each, roles_for(each, has)] for each, has in self.parameters(name)],
            }
            for name in self._functions
            if not name.endswith("__") and isinstance(self._function(name), FunctionType)
        ]

    def _reached(self, name: str) -> set[str]:
        found: list[str] = []
        waiting = [name]
        for caller in waiting:
            nodes = ast.walk(self._functions[caller])
            words = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
            new = [n for n in self._functions if n.rpartition(".")[2] in words and n not in found]
            found += new
            waiting += new
        return set(found)

    def parameters(self, name: str) -> list[tuple[str, bool]]:
        """Each with whether it has a default. A method's come after those of its class."""
        owner, _, method = name.rpartition(".")
        if not owner:
            return _parameters(self._functions[name])
        maker = self._functions.get(f"{owner}.__init__")
        own = _parameters(self._functions[name])[1:]
        return [*(_parameters(maker)[1:] if maker and method != "__init__" else []), *own]

    def _function(self, name: str) -> Any:
        owner, _, method = name.rpartition(".")
        found = getattr(self.names.get(owner), method, None) if owner else self.names.get(name)
        return getattr(found, "__wrapped__", found)

    def replace(self, name: str, value: Any) -> None:
        owner, _, method = name.rpartition(".")
        if owner:
            setattr(self.names[owner], method, value)
        else:
            self.names[name] = value

    def call(self, name: str, values: list[Any], left_out: Any) -> Any:
        names = [each for each, _ in self.parameters(name)]
        pairs = list(zip_longest(names, values, fillvalue=""))  # *args takes any number
        owner, _, method = name.rpartition(".")
        if not owner:
            return _call(self.names[name], pairs, left_out)
        cut = len(names) - len(_parameters(self._functions[name])[1:])
        thing = _call(self.names[owner], pairs[:cut], left_out)
        return _call(getattr(thing, method), pairs[cut:], left_out)


def _call(function: Any, pairs: list[tuple[str, Any]], left_out: Any) -> Any:
    if any(value is left_out for _, value in pairs):
        return function(**{name: value for name, value in pairs if value is not left_out})
    return function(*(value for _, value in pairs))


def _functions(tree: ast.Module) -> Iterator[tuple[str, Any]]:
    for node in tree.body:
        if isinstance(node, _FUNCTIONS):
            yield node.name, node
        elif isinstance(node, ast.ClassDef):
            methods = (each for each in node.body if isinstance(each, _FUNCTIONS))
            yield from ((f"{node.name}.{each.name}", each) for each in methods)


def _parameters(function: Any) -> list[tuple[str, bool]]:
    names = [each.arg for each in function.args.posonlyargs + function.args.args]
    required = len(names) - len(function.args.defaults)
    return [(name, place >= required) for place, name in enumerate(names)]


def _globals_in(function: Any) -> set[str]:
    nodes = list(ast.walk(function))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    local |= {node.name for node in nodes if isinstance(node, _FUNCTIONS)}
    return {each.id for each in names} - local


def _only_defines(statement: ast.stmt, own: set[str]) -> bool:
    if isinstance(statement, (*_FUNCTIONS, ast.ClassDef)):
        return True
    called = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    return isinstance(statement, (ast.Assign, ast.AnnAssign)) and all(
        isinstance(each, ast.Name) and each.id not in own for each in called
    )
