"""The record of one run of a Python file: each call of its own functions, with the result."""

import builtins
import operator
import sys
from collections import ChainMap, Counter
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, wraps
from math import inf
from numbers import Real
from time import process_time
from types import GeneratorType
from typing import Any

from pyswip_bridge.errors import LimitReached
from pyswip_bridge.readers.python.instrument import Kind, Origin

MAX_CALLS = 500_000  # about two seconds and 100 MB
_MAX_DEPTH = 2_500  # each recorded call takes some of the C stack
_LONGEST_COPIED = 100  # a longer list is a frontier or a table rather than a state or its moves
_CALLS_BETWEEN_LOOKS = 16  # at the processor's clock, which is slow to read
# The variables at a `+` show how its amount is worked out. To keep all would take too much room.
_FIRST_ADDITIONS, _THEN_ONE_IN = 200, 50


class Stopped(BaseException):
    """Ends a run. It is no Exception, so that the file's own `except` does not hold it."""


@dataclass(eq=False, slots=True)
class Call:
    origin: Origin
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    caller: "Call | None"  # None for the run of the file itself
    number: int  # its place in the record
    end: int  # the number of the first call after it
    line: int = 0  # from which a function was called
    keywords: tuple[str, ...] = ()  # the names of the last arguments
    result: Any = None  # of a generator, the items that were taken from it
    is_lazy: bool = False
    error: BaseException | None = None  # what ended it, if it did not return
    variables: Mapping[str, Any] | None = None  # those in sight, at some uses of each `+`

    def again(self, arguments: list[Any]) -> Any:
        """What the same function gives for other arguments."""
        count = len(arguments) - len(self.keywords)
        named = dict(zip(self.keywords, arguments[count:], strict=True))
        try:
            return self.function(*arguments[:count], **named)
        except SystemExit as leaving:  # it must not end our own program
            raise RuntimeError(f"{self.origin.name}: exit()") from leaving

    @property
    def outer_name(self) -> str:
        """The name of its function, or of the outermost one in which that is defined."""
        return self.function.__qualname__.partition(".<locals>.")[0]

    def callers(self) -> Iterator["Call"]:
        """From the nearest outwards."""
        call = self.caller
        while call:
            yield call
            call = call.caller


class Recorder:
    """The methods are called by the code that instrument.py compiles."""

    def __init__(self, file: str, keeps_variables: bool = False) -> None:
        self._keeps_variables = keeps_variables  # only a run that is read for costs needs them
        self.origins = [Origin(Kind.FUNCTION, "", file, 1, 0)]
        self.calls = [Call(self.origins[0], print, (), None, 0, sys.maxsize)]
        self.changed_at: dict[int, int] = {}  # by the id of a dict or list, its last change
        self.errors: list[tuple[int, BaseException]] = []  # each after the count of calls before it
        self.unwatched: frozenset[int] = frozenset()  # functions whose insides are left out
        self.most_calls = MAX_CALLS
        self.stops_at = inf  # by time.process_time, so that a busy machine changes nothing
        self.looping: dict[int, Call] = {}  # by the line of a while loop, the last to run it
        self.writes = 0  # to the screen
        self.is_on = True
        self._open = [self.calls[0]]
        self._additions: Counter[int] = Counter()  # by the number of their origin

    def returning(self, call: Call, result: Any) -> Any:
        """What the caller gets. A playback changes it."""
        return result

    def entering(self, call: Call, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        """The function to run on these very values, of which the call has only copies."""
        return call.function

    def turning(self, line: int) -> bool:
        """The while loop at this line is about to test its condition. Always True."""
        if self.is_on:
            self.looping[line] = self._open[-1]
        return True

    def left(self, line: int) -> None:
        """That loop has ended, in whatever way."""

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Nothing is recorded within it. A look at the file's values may run the file's code."""
        self.is_on = False
        try:
            yield
        finally:
            self.is_on = True

    @contextmanager
    def statement(self) -> Iterator[None]:
        """One search that fails does not hide those after it."""
        try:
            yield
        except (LimitReached, MemoryError):
            raise
        except Exception as error:
            self.errors.append((len(self.calls), error))

    def function(self, number: int) -> Callable[[Any], Any]:
        def decorate(function: Any) -> Any:
            @wraps(function)
            def recorded(*arguments: Any, **named: Any) -> Any:
                if not self.is_on:
                    return function(*arguments, **named)
                given = (*arguments, *named.values())
                call = self._note(number, function, given)
                call.keywords, call.line = tuple(named), sys._getframe(1).f_lineno
                running = self.entering(call, given)
                self._open.append(call)
                self.is_on = number not in self.unwatched
                try:
                    result = running(*arguments, **named)
                except BaseException as error:
                    call.error = error
                    raise
                finally:
                    self.is_on = True
                    self._open.pop()
                    call.end = len(self.calls)
                if isinstance(result, (GeneratorType, map, filter)):
                    call.result, call.is_lazy = [], True
                    return self.returning(call, self._items(call, result))
                call.result = _as_it_is_now(result)
                return self.returning(call, result)

            return recorded

        return decorate

    def _items(self, call: Call, items: Iterator[Any]) -> Generator[Any, None, Any]:
        while True:
            self._open.append(call)
            try:
                item = next(items)
            except StopIteration as end:
                return end.value
            finally:
                self._open.pop()
                call.end = len(self.calls)
            call.result.append(_as_it_is_now(item))
            yield item

    def table(self, number: int, table: Any) -> Any:
        return _Table(self, number, table) if self.is_on and isinstance(table, dict) else table

    def looked_up(self, number: int, table: Any, key: Any, result: Any) -> Any:
        call = self._note(number, _look_up, (table, key))
        is_short_dict = type(result) is dict and len(result) <= _LONGEST_COPIED
        call.result = result.copy() if is_short_dict else _as_it_is_now(result)  # a road may close
        return self.returning(call, result)

    def changing(self, table: Any) -> Any:
        if self.is_on and isinstance(table, dict):
            self.changed_at[id(table)] = len(self.calls)
        return table

    def add(self, number: int, left: Any, right: Any) -> Any:
        total = left + right
        if self.is_on and isinstance(total, (int, float, Real)):
            call = self._note(number, operator.add, (left, right))
            call.result = total
            if self._keeps_variables:
                count = self._additions[number] = self._additions[number] + 1
                if count <= _FIRST_ADDITIONS or count % _THEN_ONE_IN == 0:
                    frame = sys._getframe(1)
                    call.variables = ChainMap(dict(frame.f_locals), frame.f_globals)
        return total

    def condition(self, number: int, value: Any) -> bool:
        holds = bool(value)
        if self.is_on:
            origin, frame = self.origins[number], sys._getframe(1)
            local, outer = frame.f_locals, frame.f_globals
            values = [
                local[name] if name in local else outer.get(name, vars(builtins).get(name))
                for name in origin.variables
            ]
            call = self._note(number, _as_function(origin.name, origin.variables), values)
            call.result = holds
            return bool(self.returning(call, holds))
        return holds

    def _note(self, number: int, function: Any, arguments: Any) -> Call:
        place = len(self.calls)
        if place >= self.most_calls or len(self._open) > _MAX_DEPTH:
            raise Stopped
        if place % _CALLS_BETWEEN_LOOKS == 0 and process_time() > self.stops_at:
            raise Stopped
        copies = tuple(map(_as_it_is_now, arguments))
        call = Call(self.origins[number], function, copies, self._open[-1], place, place + 1)
        self.calls.append(call)
        return call


@dataclass(slots=True)
class _Table:
    """Stands for a dict during one lookup."""

    recorder: Recorder
    number: int
    table: dict[Any, Any]

    def __getitem__(self, key: Any) -> Any:
        return self.recorder.looked_up(self.number, self.table, key, self.table[key])

    def get(self, key: Any, default: Any = None) -> Any:
        return self.recorder.looked_up(self.number, self.table, key, self.table.get(key, default))


def _look_up(table: dict[Any, Any], key: Any) -> Any:
    try:
        return table[key]
    except KeyError:  # a graph often leaves out the nodes that have no moves
        return None


@cache
def _as_function(condition: str, variables: tuple[str, ...]) -> Callable[..., bool]:
    code = cache(lambda: compile(condition, "<condition>", "eval"))
    return lambda *values: bool(eval(code(), dict(zip(variables, values, strict=True))))


def _as_it_is_now(value: Any) -> Any:
    """A search goes on to change its path and its list of moves."""
    return value.copy() if type(value) is list and len(value) <= _LONGEST_COPIED else value
