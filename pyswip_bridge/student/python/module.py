"""A Python submission as it is loaded: its functions, and fresh globals for each run."""

import ast
import builtins
import inspect
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from itertools import zip_longest
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from pyswip_bridge.readers.python.values import fields_of
from pyswip_bridge.student.python import functions
from pyswip_bridge.student.python.functions import Definition, Parameter
from pyswip_bridge.student.python.limits import DemonstrationClock
from pyswip_bridge.student.python.names import role_of, role_of_global, roles_for

_GLOBAL_ROLES = ("moves", "h", "is_goal", "start", "goal", "data")


class _File:
    def __init__(self, path: str, text: str, names: dict[str, Any]) -> None:
        self.path, self.text, self.names = path, text, names
        self.tree = ast.parse(text, path)
        self.functions = dict(functions.functions_in(self.tree))
        own = {name.partition(".")[0] for name in self.functions}
        self.definitions = [
            self.compiled(each) for each in self.tree.body if functions.only_defines(each, own)
        ]

    def compiled(self, statement: ast.stmt) -> CodeType:
        futures = [each for each in self.tree.body if getattr(each, "module", "") == "__future__"]
        return compile(ast.Module([*futures, statement], []), self.path, "exec")


class _Function(NamedTuple):
    file: _File
    tree: Definition
    words: set[str]
    globals: set[str]


class Module:
    """`others` are the paths of the files that the main one may import.

    A demonstration at the top of the file is broken off after `seconds`.
    """

    def __init__(self, path: str, text: str, others: list[str], seconds: float) -> None:
        self._paths, self._clock = [path, *others], DemonstrationClock(seconds)
        self._last_object: Any = None  # on which a method was called
        module = sys.modules["submission"] = ModuleType("submission")
        module.__file__ = path
        self.names = vars(module)
        main = _File(path, text, self.names)
        for statement in main.tree.body:
            self._run(statement, main)
        loaded = [getattr(each, "__dict__", {}) for each in sys.modules.values()]
        imported = {names.get("__file__"): names for names in loaded}
        self._files = [
            _File(other, Path(other).read_text("utf-8", "replace"), imported[other])
            for other in others
            if other in imported
        ] + [main]
        self._functions = {
            name: _Function(file, tree, functions.words_in(tree), functions.globals_in(tree))
            for file in self._files
            for name, tree in file.functions.items()
        }
        # Of an imported file, only what the main one uses is part of the submission.
        used = self._reached_from(functions.words_in(main.tree) | {*main.functions}, {})
        self._functions = {n: f for n, f in self._functions.items() if n in used or f.file is main}
        self.has_loose_loop = functions.has_a_loose_loop(main.tree)
        self._bound = set().union(*(functions.globals_bound_in(f.tree) for f in self._files))
        self._walks_back: set[str] = set()
        with self.fresh({}):
            self.roles = self._roles_of_globals()

    def _run(self, statement: ast.stmt, main: _File) -> None:
        """A demonstration that is long, or wants input or a data file, need not spoil the rest."""
        try:
            with (
                self._clock.running()
                if self._is_a_demonstration(statement, main)
                else nullcontext()
            ):
                exec(main.compiled(statement), self.names)
        except (ImportError, PermissionError, MemoryError, SyntaxError):
            raise
        except (Exception, SystemExit):
            if isinstance(statement, (*functions.DEFINITIONS, ast.ClassDef)):
                raise

    def _is_a_demonstration(self, statement: ast.stmt, main: _File) -> bool:
        """Whether it runs the submission's own code, and binds nothing that a function reads."""
        if isinstance(statement, (*functions.DEFINITIONS, ast.ClassDef)):
            return False
        homes = (inspect.getmodule(self.names.get(word)) for word in functions.words_in(statement))
        if not any(getattr(home, "__file__", None) in self._paths for home in homes):
            return False
        read = (functions.globals_in(function) for function in main.functions.values())
        return all(map(functions.bound_in(statement).isdisjoint, read))

    @contextmanager
    def fresh(self, replacements: Mapping[str, Any]) -> Iterator[None]:
        """Within it, global lists and default arguments are as a first run finds them, and each
        global or Class.method that `replacements` names is replaced. Afterwards all is as it was.
        """
        with ExitStack() as undo:
            for file in self._files:
                undo.callback(_restore, file.names, dict(file.names))
                for code in file.definitions:
                    with suppress(Exception):  # it failed at loading too
                        exec(code, file.names)
            for name, value in replacements.items():
                owner, _dot, method = name.rpartition(".")
                for file in self._files:
                    if not owner:
                        file.names[name] = value
                    elif isinstance(kind := file.names.get(owner), type) and method in vars(kind):
                        undo.callback(setattr, kind, method, vars(kind)[method])
                        setattr(kind, method, value)
            yield

    def variables(self) -> Iterator[Any]:
        """The values of its globals, of its default arguments, and of its last object's fields."""
        yield from fields_of(self._last_object).values()
        for file in self._files:
            for name, value in file.names.items():
                if isinstance(value, FunctionType):
                    yield from value.__defaults__ or ()
                elif not (callable(value) or isinstance(value, ModuleType) or name.endswith("__")):
                    yield value

    def is_undefined(self, name: str) -> bool:
        """Whether plain Python would not find this global either."""
        is_loaded = any(name in file.names for file in self._files)
        return not (is_loaded or name in self._bound or hasattr(builtins, name))

    def _roles_of_globals(self) -> dict[str, str]:
        found = {
            name: role_of_global(name, function.file.names.get(name))
            for function in self._functions.values()
            for name in function.globals
        }
        found |= {name: "h" for name in self._functions if role_of(name.partition(".")[2]) == "h"}
        own_moves = [n for n, role in found.items() if role == "moves" and not self.is_undefined(n)]
        if own_moves or any(role_of(name) == "moves" for name in self._functions):
            # Only a file with no moves of its own is given names that it lacks.
            found = {name: role for name, role in found.items() if not self.is_undefined(name)}
        if any(role == "moves" and name not in self._functions for name, role in found.items()):
            # A function that reads the sample graph is left to read ours.
            found = {n: r for n, r in found.items() if r != "moves" or n not in self._functions}
        return {name: role for name, role in found.items() if role in _GLOBAL_ROLES}

    def learn(self, roles: dict[str, str], walks_back: set[str]) -> None:
        """Takes what a run has shown: the roles of names, and the loops that are no searches."""
        self._walks_back = walks_back
        read = set().union(*(function.globals for function in self._functions.values()))
        self.roles |= {n: role for n, role in roles.items() if n in self._functions or n in read}

    def has_function(self, name: str) -> bool:
        return name in self._functions

    def routines(self) -> list[dict[str, Any]]:
        """What the parent needs to know of each function."""
        reached = {n: self._reached_from(f.words, {}) for n, f in self._functions.items()}
        looping = {
            name
            for name, function in self._functions.items()
            if name in reached[name] or functions.has_a_loop(function.tree)
        }
        return [
            {
                "name": name,
                "reaches": sorted(reached[name]),
                "loops": name in looping,
                "may_search": bool((looping - self._walks_back) & {name, *reached[name]}),
                "may_stop_early": functions.may_stop_early(function.tree),
                "parameters": [roles_for(*each) for each in self.parameters(name)],
                "source": self._source(function),
                **self.what_runs(name, self.roles),
            }
            for name, function in self._functions.items()
            if not name.endswith("__") and self._is_a_function(name)
        ]

    def what_runs(self, name: str, roles: dict[str, str]) -> dict[str, Any]:
        """The functions that a call still runs, and the roles of the globals that they use."""
        running = {name} | self._reached_from(self._functions[name].words, roles)
        read = set().union(*(self._functions[each].globals for each in running))
        return {"running": sorted(running), "globals": {n: roles[n] for n in read & {*roles}}}

    def _reached_from(self, words: set[str], replaced: Mapping[str, str]) -> set[str]:
        """The functions that may be called by code with these words, directly or not."""
        found: set[str] = set()
        while new := {
            name
            for name in self._functions.keys() - found - replaced.keys()
            if name.rpartition(".")[2] in words or name.removesuffix(".__init__") in words
        }:
            found |= new
            words = set().union(*(self._functions[name].words for name in new))
        return found

    def _source(self, function: _Function) -> list[Any]:
        file, tree = function.file, function.tree
        text = "\n".join(file.text.split("\n")[tree.lineno - 1 : tree.end_lineno])
        return [text, tree.lineno, None if file is self._files[-1] else file.path]

    def parameters(self, name: str) -> list[Parameter]:
        """Those of a method come after those of its class."""
        owner, _dot, method = name.rpartition(".")
        own = functions.parameters_of(self._functions[name].tree)
        if not owner:
            return own
        maker = f"{owner}.__init__"
        has_maker = maker in self._functions and method != "__init__"
        return [*(self.parameters(maker) if has_maker else []), *own[1:]]

    def global_named(self, name: str) -> Any:
        """A function, or the class of a method, as its own file has it."""
        return self._functions[name].file.names.get(name.partition(".")[0])

    def _is_a_function(self, name: str) -> bool:
        found, method = self.global_named(name), name.partition(".")[2]
        found = getattr(found, method, None) if method else found
        return isinstance(getattr(found, "__wrapped__", found), FunctionType)

    def call(self, name: str, values: list[Any], left_out: Any, moves: Any) -> Any:
        """A value that is `left_out` keeps its default.

        A method is called on a new object, and if that has a graph to be filled, it gets `moves`.
        """
        names = [each.name for each in self.parameters(name)]
        pairs = list(zip_longest(names, values, fillvalue=""))  # *args takes any number
        method = name.partition(".")[2]
        if not method:
            return _call(self.global_named(name), pairs, left_out)
        cut = len(names) - len(functions.parameters_of(self._functions[name].tree)[1:])
        thing = _call(self.global_named(name), pairs[:cut], left_out)
        self._last_object = thing
        for field, value in list(getattr(thing, "__dict__", {}).items()):
            if isinstance(value, dict) and role_of(field) == "moves":
                setattr(thing, field, moves)
        return _call(getattr(thing, method), pairs[cut:], left_out)


def _call(function: Any, pairs: list[tuple[str, Any]], left_out: Any) -> Any:
    if any(value is left_out for _name, value in pairs):
        return function(**{name: value for name, value in pairs if value is not left_out})
    return function(*(value for _name, value in pairs))


def _restore(names: dict[str, Any], saved: dict[str, Any]) -> None:
    for name in names.keys() - saved.keys():
        del names[name]
    names.update(saved)
