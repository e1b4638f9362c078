"""Runs a user's Python file, and says where in it an exception arose."""

import io
import itertools
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from pyswip_bridge.errors import InputError, LimitReached

user_files: set[str] = set()
_numbers = itertools.count()


def run_file(path: str | PathLike[str], text: str) -> dict[str, Any]:
    """The file's global names."""
    module = ModuleType(f"_user_file_{next(_numbers)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look themselves up there
    with running(path):
        exec(compile(text, str(path), "exec"), vars(module))
    return vars(module)


@contextmanager
def running(path: str | PathLike[str]) -> Iterator[None]:
    """The file's code can import its neighbours, as when Python runs it, and has no keyboard."""
    user_files.add(str(path))
    folder = str(Path(path).resolve().parent)
    sys.path.append(folder)
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        yield
    except LimitReached:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(describe(error) or f"{path}: {error}") from error
    finally:
        sys.stdin = keyboard
        sys.path.remove(folder)


def describe(error: BaseException) -> str | None:
    """The error and its place, if it came from or through a user's file."""
    if isinstance(error, SyntaxError) and error.filename in user_files:
        return f"{error.filename}:{error.lineno}: {type(error).__name__}: {error.msg}"
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_code.co_filename in user_files:
            return f"{frame.f_code.co_filename}:{line}: {type(error).__name__}: {error}"
    return None


def described(error: BaseException) -> str:
    """The error, with its place if that is known."""
    return describe(error) or f"{type(error).__name__}: {error}"


def under_the_name(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """Ours, standing for a function of the user's. No message will point at our source for it."""
    renamed = partial(function)
    vars(renamed)["__name__"] = name
    return renamed
