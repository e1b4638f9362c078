"""What Prolog may ask of Python: to print, to read a file, and to call a registered function."""

import itertools
import sys
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge import wire
from pyswip_bridge.bridge.terms import String, Term
from pyswip_bridge.files import PROLOG, read_text


class Predicate:
    """A function as Prolog sees it. Its Program keeps it alive."""

    def __init__(self, function: Callable[..., Any], inputs: int, arity: int) -> None:
        self.function = function
        self.inputs = inputs
        self.arity = arity
        _predicates[id(self)] = self


_predicates: weakref.WeakValueDictionary[int, Predicate] = weakref.WeakValueDictionary()
_iterators: dict[int, Iterator[Any]] = {}


def predicates(function: Callable[..., Any], arity: int | None) -> list[Predicate]:
    """A function of n parameters is a test of arity n and a relation of arity n + 1."""
    from inspect import signature  # slow to import

    try:
        parameters = signature(function).parameters.values()
    except ValueError:  # some built-in functions do not say
        if not arity:
            raise ValueError(f"give the arity of {function!r}, counting its result") from None
        return [Predicate(function, arity - 1, arity)]
    inputs = sum(
        each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
        for each in parameters
    )
    if arity not in (None, inputs, inputs + 1):
        raise ValueError(f"{function!r} takes {inputs} values, so it cannot have arity {arity}")
    return [Predicate(function, inputs, n) for n in (inputs, inputs + 1) if arity in (None, n)]


def _call(key: int, arguments: list[Any]) -> Any:
    """A list of none or one result, or a handle from which Prolog draws them one by one."""
    predicate = _predicates[key]
    result = predicate.function(*arguments)
    if isinstance(result, Iterator):
        _iterators[id(result)] = result
        return Term("iterator", id(result))
    if predicate.arity == predicate.inputs:
        return ["true"] if result is None or result else []
    return [] if result is None else [result]


def _next(handle: int) -> list[Any]:
    return list(itertools.islice(_iterators[handle], 1))


def _close(handle: int) -> str:
    iterator = _iterators.pop(handle, None)
    if close := getattr(iterator, "close", None):
        close()
    return "done"


def _write(stream: str, text: String) -> str:
    print(str(text), end="", file=getattr(sys, stream))
    return "done"


def _read(name: str, parent: str) -> list[str]:
    """The path and text of a file that another loads, found as consult/1 would find it."""
    path = (Path(parent).parent / name).resolve()
    if (with_extension := path.with_name(path.name + ".pl")).is_file():
        path = with_extension
    return [str(path), wire.source(read_text(path, "utf-8" if PROLOG in path.parents else None))]


SERVICES: dict[str, Callable[..., Any]] = {
    "call": _call,
    "next": _next,
    "close": _close,
    "write": _write,
    "read": _read,
}
