"""A Prolog work. The files beside this one do the Prolog part."""

import re
import time
from bisect import bisect
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge import wire
from pyswip_bridge.bridge.callbacks import Console, Function
from pyswip_bridge.bridge.program import Program
from pyswip_bridge.bridge.terms import Term, prolog_text
from pyswip_bridge.errors import InputError, PrologError, PrologStackError, PrologTimeoutError
from pyswip_bridge.language import _
from pyswip_bridge.readers.prolog import roles
from pyswip_bridge.student.memory import limit_memory
from pyswip_bridge.student.submission import (
    MAX_MEMORY,
    MAX_OUTPUT,
    Bounds,
    Call,
    Ended,
    Event,
    Outcome,
    Record,
    Routine,
    Signature,
    Space,
    Submission,
    Text,
    located,
)
from pyswip_bridge.turbo.translate import is_turbo, translate

_REPORT = "pyswip_bridge_watch:report(Report)"
_MOST_SPACES = 20_000
_ANY = ("out", "start", "goal", "path", "queue", "empty", "zero", "depth")
_BY_NAME = {
    "Start": ("start", "path"),
    "Candidate": ("path",),
    "Goal": ("goal",),
    "MaxDepth": ("depth",),
}
_USUAL_NAMES = [
    [role, name]
    for role, names in [
        ("move", roles.SUCCESSOR),
        ("goal", roles.GOAL),
        ("estimate", roles.HEURISTIC),
        ("start", roles.START),
    ]
    for name in names.usual_names.split()
]


class _Flood(BaseException):
    """Not an Exception, so that Prolog cannot catch it."""


class _Printed(Console):
    def __init__(self, most: float) -> None:
        self._most, self._size = most, 0
        self._parts: list[str] = []

    def write(self, stream: str, text: str) -> None:
        self._size += len(text)
        if self._size > self._most:
            raise _Flood
        if self._size <= MAX_OUTPUT:
            self._parts.append(text)

    def take(self) -> str:
        text, self._parts, self._size = "".join(self._parts), [], 0
        return text


class _Helper(Program):
    def __init__(self, console: Console, stack_limit: int) -> None:
        self.console = console
        super().__init__(stack_limit=stack_limit, process=True)
        (found,) = self.all("current_prolog_flag(pid, Process)")
        limit_memory(found["Process"], MAX_MEMORY)


class PrologSubmission(Submission):
    """One helper can take one work after another, each into modules of its own."""

    language = "prolog"

    def __init__(self, is_own: bool = False) -> None:
        """The user's own program may take more memory, and print as much as it likes."""
        super().__init__()
        self._printed = _Printed(float("inf") if is_own else MAX_OUTPUT)
        self.program = _Helper(self._printed, 2**29 if is_own else 2**26)
        self.module = self.program.attach(Path(__file__).with_suffix(".pl"))
        self.is_reusable = True
        self._spaces: dict[tuple[int, int], tuple[int, Space]] = {}

    def load(self, texts: list[Text], context: str = "") -> None:
        sets_flags = any("prolog_flag" in each.text for each in texts)
        self.is_reusable = not sets_flags and len(self._spaces) < _MOST_SPACES
        try:
            plain = [*map(_plain, texts)]
            sources = [[each.name, wire.source(t)] for each, t in zip(texts, plain, strict=True)]
            found = self.ask(
                "take_work(Texts, Context, Usual, Found)",
                Texts=sources,
                Context=wire.source(_plain(Text("", context))),
                Usual=_USUAL_NAMES,
            )
        except PrologError as error:
            raise Ended("error", _refusal(error, texts[0].name)) from None
        self._main = texts[0].name
        self._line_ends = {
            each.name: [end.start() for end in re.finditer("\n", text)]
            for each, text in zip(texts, plain, strict=True)
        }
        self._predicates = {_name(each[0]): each[0] for each in found["Found"]}
        self.defined = list(self._predicates)
        self._routines = [
            Routine(_name(predicate), frozenset(map(_name, reached)), bool(loops))
            for predicate, reached, loops, has_rules in found["Found"]
            if has_rules
        ]
        self._printed.take()

    def routines(self) -> list[Routine]:
        return self._routines

    def signatures(self, routine: Routine) -> Iterator[list[Signature]]:
        for source in ("book", "search", "facts"):
            predicate = self._predicates[routine.name]
            found = self.ask("forms(P, Source, Found)", P=predicate, Source=source)["Found"]
            yield [_signature(each, (_ANY,) * each[2]) for each in found]
            if found and source == "book":
                return

    def written_signatures(self, call: str) -> list[Signature]:
        try:
            found = self.ask("written_forms(Text, Names, Found)", Text=wire.source(call))
        except PrologError as error:
            raise InputError(_("{call} is no call: {error}", call=call, error=error)) from None
        slots = tuple(_BY_NAME.get(name, ("out",)) for name in found["Names"])
        signatures = [_signature(each, slots) for each in found["Found"]]
        return [signature._replace(has_start=True, has_goal=True) for signature in signatures]

    def run(self, call: Call, space: Space, bounds: Bounds) -> Record:
        try:
            return self._try_each(call, [(space, bounds)])[0]
        except Ended:
            if not (space.more and time.monotonic() > self.deadline):
                raise
            self.allow(self.seconds)  # the steps up to here are still wanted
            return self._record("time", "", self.ask(_REPORT)["Report"])

    def run_each(self, call: Call, jobs: Sequence[tuple[Space, Bounds]]) -> Iterator[Record]:
        """A query costs more than most runs do, so ever more of them go into one."""
        done = 0
        while done < len(jobs):
            records = self._try_each(call, jobs[done : 4 * done + 8])
            done += len(records)
            yield from records

    def _try_each(self, call: Call, jobs: Sequence[tuple[Space, Bounds]]) -> list[Record]:
        more = jobs[0][0].more and Function(jobs[0][0].more)
        try:
            reports = self.ask(
                "try_each(Signature, Fillers, More, Jobs, Reports)",
                Signature=call.signature.handle[1],
                Fillers=call.roles,
                More=more.closure if more else "none",
                Jobs=[[self._number_of(space), [*bounds]] for space, bounds in jobs],
            )["Reports"]
        except PrologStackError:
            reports = [["endless", "", self.ask(_REPORT)["Report"]]]
        except PrologError as error:
            reports = [[Term("refused", _refusal(error, "")), "", [0, [], [], 0]]]
        return [self._record(*report) for report in reports]

    def _number_of(self, space: Space) -> int:
        """A whole class is tried on the same spaces, so the helper keeps them."""
        key = id(space.table), space.max_depth
        if key not in self._spaces:
            given = Term("given", space.start, space.target, [*space.before], space.max_depth)
            self.ask("assertz(Space)", Space=Term("space", len(self._spaces), space.table, given))
            self._spaces[key] = len(self._spaces), space  # kept, so that its id stays its own
        return self._spaces[key][0]

    def _record(self, ending: Any, printed: str, report: list[Any]) -> Record:
        expanded, asked, found, raised = report
        outputs, end, error = _outcome(ending)
        error_line, error_file = self._line_at(raised if end == "error" else 0)
        events = []
        for kind, node, place, origin, figure in found:
            line, file = self._line_at(place)
            events.append(Event(kind, node, line, origin, figure, file))
        return Record(
            outputs,
            end,
            located(error, error_line, error_file),
            self._printed.take() + printed,
            expanded,
            frozenset(asked),
            events,
            calls_undefined=isinstance(ending, Term) and ending.name == "undefined",
            error_line=error_line,
            error_file=error_file,
        )

    def _line_at(self, place: Any) -> tuple[int | None, str | None]:
        """The line of a [file, offset], and its file unless that is the main one."""
        if not place:
            return None, None
        file, offset = place
        return bisect(self._line_ends[file], offset) + 1, None if file == self._main else file

    def apply(self, name: str, rows: list[Any], bounds: Bounds) -> tuple[list[Outcome], str]:
        try:
            endings = self.ask(
                "apply_to(Name, Rows, Most, Patience, Endings)",
                Name=name,
                Rows=rows,
                Most=bounds.answers,
                Patience=bounds.inference_limit,
            )["Endings"]
        except PrologError as error:
            raise Ended("error", _refusal(error, "")) from None
        return [*map(_outcome, endings)], self._printed.take()

    def ask(self, goal: str, **given: Any) -> dict[str, Any]:
        timeout = self.deadline - time.monotonic()
        try:
            if timeout <= 0:
                raise PrologTimeoutError()
            return self.program.all(f"'{self.module}':({goal})", timeout=timeout, **given)[0]
        except PrologTimeoutError:
            self.is_reusable = False
            raise self.late() from None
        except _Flood:
            self.is_reusable = False
            raise self.flooded() from None
        except PrologError as error:
            if error.term == "flooded":
                raise self.flooded() from None
            if error.term is None:  # it is the helper that failed, and not the goal
                self.is_reusable = False
                raise self.crashed() from None
            raise

    def close(self) -> None:
        self.is_reusable = False
        self.program.close()


def _plain(each: Text) -> str:
    return translate(each.text, each.name) if is_turbo(each.text) else each.text


def _outcome(ending: Any) -> Outcome:
    match ending:
        case Term("done", (answers,)):
            return Outcome(answers, "done", "")
        case Term(end, (message,)):
            text = re.sub(r"\bwork\d+:", "", message)[:500]
            return Outcome([], "error" if end == "undefined" else end, text)
    return Outcome([], ending, "")


def _name(predicate: Term) -> str:
    return "{}/{}".format(*predicate.args)


def _signature(found: list[Any], slots: tuple[tuple[str, ...], ...]) -> Signature:
    predicate, number, _count, traits = found
    has = (each in traits for each in ("start", "goal", "costs", "book", "leftovers"))
    return Signature((_name(predicate), number), slots, *has)


def _refusal(error: PrologError, main: str) -> str:
    match error.term:
        case Term("refused", (Term("syntax", (name, line, what)),)):
            place = "" if name == main else f"{name}, "
            return place + _("line {line}: syntax error: {what}", line=line, what=prolog_text(what))
        case Term("refused", (Term("sandbox", (predicate,)),)):
            return _("the sandbox does not allow {predicate}", predicate=_name(predicate))
        case Term("refused", ("unknown_goal",)):
            return _("the sandbox cannot tell which goal is called")
        case Term("refused", ("module",)):
            return _("a clause may not name a module")
    return error.message
