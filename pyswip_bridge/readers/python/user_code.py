"""Runs a user's Python file, and says where in it an exception arose."""

import itertools
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from pyswip_bridge.errors import InputError, LimitReached

_files: set[str] = set()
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
    """The file's code can import its neighbours, as when Python itself runs it."""
    _files.add(str(path))
    folder = str(Path(path).resolve().parent)
    sys.path.append(folder)
    try:
        yield
    except LimitReached:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(describe(error) or f"{path}: {error}") from error
    finally:
        sys.path.remove(folder)


def describe(error: BaseException) -> str | None:
    """The error and its place, if it came from or through a user's file."""
    if isinstance(error, SyntaxError) and error.filename in _files:
        return f"{error.filename}:{error.lineno}: {type(error).__name__}: {error.msg}"
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_code.co_filename in _files:
            return f"{frame.f_code.co_filename}:{line}: {type(error).__name__}: {error}"
    return None
