"""Program: a set of Prolog clauses, and the ways to query it."""

import itertools
import os
import weakref
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from functools import cache, lru_cache
from typing import Any, Self, TypeVar

from pyswip_bridge.bridge import callbacks, failures, wire
from pyswip_bridge.bridge.pool import Pool
from pyswip_bridge.bridge.query import Bindings, Query
from pyswip_bridge.bridge.terms import Term, prolog_text, quoted
from pyswip_bridge.errors import InputError, PrologLoadError
from pyswip_bridge.files import PROLOG, read_text

Function = TypeVar("Function", bound=Callable[..., Any])

DEFAULT_STACK_LIMIT = 256 * 2**20
_numbers = itertools.count(1)
# What collected programs left. The next Program clears it: a finalizer may run at any moment.
_abandoned: list[Pool] = []


class Program:
    """Prolog clauses in a namespace of their own.

    In every query, a capitalised keyword argument gives a variable its value, as data.
    `timeout` is in seconds and `stack_limit` in bytes.
    """

    def __init__(self, *, stack_limit: int = DEFAULT_STACK_LIMIT) -> None:
        self.module = f"bridge_program_{next(_numbers)}"
        self._pool = Pool(self.module, stack_limit)
        self._registered: dict[tuple[str, int], callbacks.Predicate] = {}
        self.once("pyswip_bridge:new_program(M)", M=self.module)
        weakref.finalize(self, _abandoned.append, self._pool)
        self._clear_abandoned()

    @classmethod
    def textbook(cls, problem: str | None = "tree", **options: Any) -> Self:
        """Every listing, the puzzle's go/3, change/4 and dist/3, and one example problem.

        A после, цель or h that is consulted later replaces the example's.
        """
        program = cls(**options)
        files = [*sorted(PROLOG.glob("*.pl")), PROLOG / "problems" / "puzzle_moves.pl"]
        if problem:
            files.append(PROLOG / "problems" / f"{problem}.pl")
        program.consult_text("".join(f":- ensure_loaded({quoted(str(file))}).\n" for file in files))
        return program

    def consult(
        self,
        path: str | os.PathLike[str],
        *,
        encoding: str | None = None,
        timeout: float | None = None,
    ) -> None:
        """Load a file. A second consult replaces its clauses; a failed one changes nothing."""
        try:
            text = read_text(path, encoding)
        except InputError as error:
            raise PrologLoadError(str(error)) from None
        self.consult_text(text, name=os.path.abspath(path), timeout=timeout)

    def consult_text(
        self,
        text: str,
        *,
        name: str | None = None,
        timeout: float | None = None,
        lenient: bool = False,
    ) -> None:
        """Load clauses from text. Text under the same `name` replaces the earlier text.

        If `lenient`, any error but a syntax error is a warning, and a module hides nothing.
        """
        try:
            (answer,) = self.all(
                "pyswip_bridge:consult_text(M, File, Text, Options, Reports)",
                M=self.module,
                File=name or f"<text {next(_numbers)}>",
                Text=wire.source(text),
                Options=["lenient"] if lenient else [],
                timeout=timeout,
            )
        finally:
            self._pool.consults += 1
        failures.report_load(answer["Reports"], text)

    def once(self, goal: str, /, *, timeout: float | None = None, **given: Any) -> Bindings | None:
        """The first answer, or None. Test with `is None`: an answer with no variables is {}."""
        reply = self._pool.first(self._request("each", goal, given), timeout)
        return dict(zip(*reply, strict=True)) if reply else None

    def all(self, goal: str, /, *, timeout: float | None = None, **given: Any) -> list[Bindings]:
        """Every answer, in order."""
        names, *rows = self._pool.first(self._request("all", goal, given), timeout)
        return [dict(zip(names, row)) for row in rows]  # noqa: B905 (a hot loop; the lengths agree)

    def query(self, goal: str, /, *, timeout: float | None = None, **given: Any) -> Query:
        """Answers on demand. `timeout` counts Prolog's time, over all of them."""
        return Query(self._answers(self._request("each", goal, given), timeout))

    def assertz(self, clause: Term | str, /, **given: Any) -> None:
        """Add a clause at the end: a Term, or text whose variables are given as in a query."""
        self.once("assertz(Clause)", Clause=self._clause(clause, given))

    def asserta(self, clause: Term | str, /, **given: Any) -> None:
        self.once("asserta(Clause)", Clause=self._clause(clause, given))

    def retract(self, clause: Term | str, /, **given: Any) -> bool:
        """Remove the first clause that matches, and say whether there was one."""
        return self.once("retract(Clause)", Clause=self._clause(clause, given)) is not None

    def retractall(self, head: Term | str, /, **given: Any) -> None:
        self.once("retractall(Head)", Head=self._clause(head, given))

    def parse(self, text: str, /, **given: Any) -> Any:
        """The term that the text spells, read with this program's operators and never run."""
        return self._pool.first(self._request("parse", text, given), None)[1]

    def register(
        self, function: Function, name: str | None = None, *, arity: int | None = None
    ) -> Function:
        """Let Prolog call a function of n parameters. Works as a decorator.

        name/n+1 unifies its last argument with the result, or with each value of a generator,
        and fails on None. name/n fails on a false result other than None. `arity` picks one.
        """
        if not (name := name or getattr(function, "__name__", None)):
            raise TypeError(f"{function!r} has no name of its own; give register one")
        predicates = callbacks.predicates(function, arity)
        forms = [[each.arity, each.inputs, id(each)] for each in predicates]
        self.once("pyswip_bridge:define(M, Name, Forms)", M=self.module, Name=name, Forms=forms)
        self._registered |= {(name, each.arity): each for each in predicates}
        return function

    def predicates(self) -> list[tuple[str, int]]:
        """The name and arity of each predicate that the program defines or imports."""
        (answer,) = self.all("pyswip_bridge:predicates(M, Found)", M=self.module)
        return sorted((name, arity) for name, arity in answer["Found"])

    def _clause(self, clause: Term | str, given: dict[str, Any]) -> Any:
        return self.parse(clause, **given) if isinstance(clause, str) else clause

    def _request(self, kind: str, goal: str, given: dict[str, Any]) -> bytes:
        if not isinstance(goal, str):
            raise TypeError('a goal is text; to call a Term, ask "call(Goal)" with Goal=term')
        tag, plain_request = _request_start(kind, self.module, goal)
        return wire.encode([*given.items()], tag) if given else plain_request

    def _answers(self, request: bytes, timeout: float | None) -> Generator[Bindings, None, None]:
        # As a method, this keeps the program alive for as long as the query is open.
        with closing(self._pool.each(request, timeout)) as replies:
            for reply in replies:
                yield dict(zip(*reply, strict=True))

    def _clear_abandoned(self) -> None:
        with suppress(IndexError):
            while pool := _abandoned.pop():
                self.once("pyswip_bridge:drop_program(M)", M=pool.module)
                pool.destroy()


def parse_term(text: str) -> Any:
    """The term that the text spells: parse_term("c(1,2)") is Term("c", 1, 2)."""
    return _empty_program().parse(text)


@cache
def _empty_program() -> Program:
    return Program()


@lru_cache(maxsize=256)
def _request_start(kind: str, module: str, goal: str) -> tuple[str, bytes]:
    """The text that precedes a goal's given values, and the whole request if it has none."""
    tag = f"{kind}({module},{prolog_text(wire.source(goal))})-"
    return tag, wire.encode([], tag)
