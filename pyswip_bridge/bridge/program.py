"""Program: a whole SWI-Prolog, and the ways to query it."""

# ruff: noqa: B905 (names and values are as many, and checking that costs a tiny query dearly)

import itertools
import os
import warnings
import weakref
from collections.abc import Callable, Generator
from contextlib import closing
from functools import cache, lru_cache, partial
from os.path import normcase
from pathlib import Path
from typing import Any, Self, TypeVar

from pyswip_bridge.bridge import callbacks, failures, hosts, wire
from pyswip_bridge.bridge.connection import Connection
from pyswip_bridge.bridge.query import Bindings, Query
from pyswip_bridge.bridge.terms import Term, prolog_text
from pyswip_bridge.errors import InputError, PrologLoadError, PrologWarning
from pyswip_bridge.files import PROLOG, read_text, stray_character_note
from pyswip_bridge.language import _
from pyswip_bridge.turbo.translate import is_turbo, translate

AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any])

DEFAULT_STACK_LIMIT = 256 * 2**20
_ERRORS_SHOWN = 5  # later ones mostly follow from these
_numbers = itertools.count(1)


class Program:
    """A SWI-Prolog of its own. The first is in this process; others, in helper processes.

    In every query, a capitalised keyword argument gives a variable its value, as data.
    `timeout` is in seconds and `stack_limit` in bytes.
    """

    module = "user"
    console = callbacks.Console()

    def __init__(self, *, stack_limit: int = DEFAULT_STACK_LIMIT, process: bool = False) -> None:
        self._connection = self._connect(process)
        self._functions: dict[object, callbacks.Function] = {}
        self._end = weakref.finalize(self, self._connection.close)
        self._connection.start(stack_limit)

    @classmethod
    def textbook(cls, problem: str | None = "tree", **options: Any) -> Self:
        """Every listing, the puzzle's go/3, change/4 and dist/3, and one example problem.

        A после, цель or h that is consulted later replaces the example's.
        """
        files = [*sorted(PROLOG.glob("*.pl")), PROLOG / "problems" / "puzzle_moves.pl"]
        if problem:
            files.append(PROLOG / "problems" / f"{problem}.pl")
        book = cls(**options)
        book.once("ensure_loaded(Files)", Files=[*map(str, files)])
        return book

    def close(self) -> None:
        """Halt the program, as happens anyway when nothing refers to it. A running query stops."""
        self._end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def consult(
        self,
        path: str | os.PathLike[str],
        *,
        encoding: str | None = None,
        timeout: float | None = None,
    ) -> None:
        """Load a file, as consult/1 does. One with a syntax error changes nothing."""
        if os.path.isfile(with_extension := f"{os.fspath(path)}.pl"):
            path = with_extension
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
        if is_turbo(text):
            self._load(translate(text, name or "<text>"), name, timeout, lenient)
            self.once("set_prolog_flag(double_quotes, atom)")  # in its queries too, "a" is a symbol
        else:
            self._load_as_in_the_book(partial(self._load, text, name, timeout, lenient))

    def _load_as_in_the_book(self, load: Callable[[], None]) -> None:
        """The book writes "not X". That becomes an operator only for a text that needs it."""
        try:
            return load()
        except PrologLoadError as error:
            if not _is_syntax_error(error) or self.once("current_op(_, fy, not)") is not None:
                raise
        self.once("op(900, fy, not)")
        try:
            load()
        except PrologLoadError as error:
            if _is_syntax_error(error):
                self.once("op(0, fy, not)")
            raise

    def _load(self, text: str, name: str | None, timeout: float | None, lenient: bool) -> None:
        """Raises PrologLoadError for the first few errors, or else passes the warnings on."""
        (answer,) = self.all(
            "pyswip_bridge:consult_text(File, Text, Lenient, Reports)",
            File=name or f"<text {next(_numbers)}>",
            Text=wire.source(text),
            Lenient=lenient,
            timeout=timeout,
        )
        if errors := failures.load_faults(answer["Reports"], "error"):
            first, messages = errors[0], [error.message for error in errors[:_ERRORS_SHOWN]]
            if _is_syntax_error(first) and first.line and name in (None, first.file):
                messages[0] += stray_character_note(text, first.line)
            message = "\n".join(messages)
            raise PrologLoadError(message, first.term, first.file, first.line, first.column)
        for warning in failures.load_faults(answer["Reports"], "warning"):
            self._warn(warning.message)

    def once(self, goal: str, /, *, timeout: float | None = None, **given: Any) -> Bindings | None:
        """The first answer, or None. Test with `is None`: an answer with no variables is {}."""
        reply = self._connection.first(self._request(b"each", goal, given), timeout)
        return dict(zip(*reply)) if reply else None

    def all(self, goal: str, /, *, timeout: float | None = None, **given: Any) -> list[Bindings]:
        """Every answer, in order."""
        names, *rows = self._connection.first(self._request(b"all", goal, given), timeout)
        return [dict(zip(names, row)) for row in rows]

    def query(self, goal: str, /, *, timeout: float | None = None, **given: Any) -> Query:
        """Answers on demand. `timeout` counts Prolog's time, over all of them."""
        switch = callbacks.Switch()
        replies = self._connection.each(self._request(b"each", goal, given), timeout, switch)
        return Query(self._answers(replies), switch)

    def assertz(self, clause: Term | str, /, **given: Any) -> None:
        """Add a clause at the end: a Term, or text whose variables are given as in a query."""
        self._change("assertz", clause, given)

    def asserta(self, clause: Term | str, /, **given: Any) -> None:
        self._change("asserta", clause, given)

    def retract(self, clause: Term | str, /, **given: Any) -> bool:
        """Remove the first clause that matches, and say whether there was one."""
        return self._change("retract", clause, given)

    def retractall(self, head: Term | str, /, **given: Any) -> None:
        self._change("retractall", head, given)

    def parse(self, text: str, /, **given: Any) -> Any:
        """The term that the text spells, read with this program's operators and never run."""
        return self._connection.first(self._request(b"parse", text, given))[1]

    def register(
        self, function: AnyFunction, name: str | None = None, *, arity: int | None = None
    ) -> AnyFunction:
        """Let Prolog call a function of n parameters. Works as a decorator.

        name/n+1 unifies its last argument with the result, or with each value of a generator,
        and fails on None. name/n fails on a false result other than None. `arity` picks one.
        """
        if not (name := name or getattr(function, "__name__", None)):
            raise TypeError(
                _("{function} has no name of its own; give register one", function=repr(function))
            )
        predicates = callbacks.predicates(function, arity)
        definitions = [[count, each.is_test, id(each)] for count, each in predicates.items()]
        self.once("pyswip_bridge:define_function(Name, All)", Name=name, All=definitions)
        self._functions |= {(name, count): each for count, each in predicates.items()}
        return function

    def predicates(self) -> list[tuple[str, int]]:
        """The name and arity of each predicate that the program defines or imports."""
        (answer,) = self.all("pyswip_bridge:defined_predicates(user, Found)")
        return sorted((name, arity) for name, arity in answer["Found"])

    def attach(self, path: Path, text: str | None = None, base: str = "system") -> str:
        """Load one of the package's own files, or `text` in its place, and give its module.

        The module sees `base` and nothing of `user`. A Prolog loads each text only once.
        """
        (answer,) = self.all(
            "pyswip_bridge:attach(File, Text, Base, Module)",
            File=str(path),
            Text=wire.source(text or read_text(path)),
            Base=base,
        )
        return str(answer["Module"])

    def closure(self, function: Callable[..., Any]) -> Term:
        """A goal for attached files: call(Closure, Arguments, Result) calls the function."""
        kept = self._functions[function] = callbacks.Function(function)
        return kept.closure

    def _connect(self, process: bool) -> Connection:
        """The line to this program's host, which each kind of program chooses for itself."""
        host = hosts.separate_prolog() if process else hosts.whole_prolog()
        return Connection(host, self.module, self.console)

    def _warn(self, message: str) -> None:
        # Replacing the textbook's clauses is no slip.
        if normcase(PROLOG) not in normcase(message):
            warnings.warn(message, PrologWarning, stacklevel=5)  # the caller's line

    def _change(self, how: str, clause: Term | str, given: dict[str, Any]) -> bool:
        term = self.parse(clause, **given) if isinstance(clause, str) else clause
        return self.once(f"pyswip_bridge:change_clauses({how}, Term)", Term=term) == {}

    def _request(self, kind: bytes, goal: str, given: dict[str, Any]) -> bytes:
        """The text of a request, such as each(user,"X is 1 + 2",none)."""
        if not isinstance(goal, str):
            raise TypeError(_('a goal is text; to call a Term, ask "call(Goal)" with Goal=term'))
        values = wire.encode([*given.items()]) if given else b"none"
        return b"%b(%b,%b)" % (kind, _module_and_goal(self.module, goal), values)

    def _answers(
        self, replies: Generator[list[Any], None, None]
    ) -> Generator[Bindings, None, None]:
        # As a method, this keeps the program alive for as long as the query is open.
        with closing(replies):
            for reply in replies:
                yield dict(zip(*reply))


class Guest(Program):
    """Runs attached files in this process's Prolog. It costs no process, and leaves `user` free.

    Whatever it asserts must be thread_local, so that it ends with the guest.
    """

    module = "pyswip_bridge"

    def _connect(self, process: bool) -> Connection:
        return Connection(hosts.shared_prolog(), self.module, self.console)


class LimitedProgram(Program):
    """A helper for someone else's code, which may take `memory` bytes.

    A `timeout` counts the helper's own time, which `seconds_used` gives, so that neither a busy
    machine nor Ctrl-Z adds to it.
    """

    def __init__(self, console: callbacks.Console, *, memory: int, stack_limit: int) -> None:
        self.console = console
        self._helper = hosts.separate_prolog(memory)
        self.seconds_used = self._helper.seconds_used
        super().__init__(stack_limit=stack_limit)

    def _connect(self, process: bool) -> Connection:
        return Connection(self._helper, self.module, self.console, self.seconds_used)


def parse_term(text: str) -> Any:
    """The term that the text spells: parse_term("c(1,2)") is Term("c", 1, 2)."""
    return _parser(os.getpid()).parse(text)


def _is_syntax_error(error: PrologLoadError) -> bool:
    match error.term:
        case Term("error", (Term("syntax_error"), _)):
            return True
    return False


@cache
def _parser(_process: int) -> Guest:
    """This process's parser. The child of a fork may be unable to use its parent's."""
    return Guest()


@lru_cache(maxsize=256)
def _module_and_goal(module: str, goal: str) -> bytes:
    """A request's first two arguments. They are kept, since most goals are asked many times."""
    return wire.in_utf8(f"{module},{prolog_text(wire.source(goal))}")
