"""Stops a submission's code after so many lines, or so many seconds, by raising Stop."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from pyswip_bridge.search import alarm
from pyswip_bridge.student.python.rules import Stop
from pyswip_bridge.student.submission import Ending


@contextmanager
def line_limit(lines: int, main: str, folder: str) -> Iterator[None]:
    def count(frame: Any, *_: Any) -> Any:
        nonlocal lines
        file = frame.f_code.co_filename
        if file != main and not file.startswith(folder):
            return None  # raised while one of our generators closes, Stop would be ignored
        lines -= 1
        if lines < 0:
            raise Stop(Ending.ENDLESS)
        return count

    sys.settrace(count if lines else None)
    try:
        yield
    finally:
        sys.settrace(None)


def clock(seconds: float | None) -> AbstractContextManager[None]:
    def time_is_up() -> None:
        raise Stop(Ending.TIME)

    return nullcontext() if seconds is None else alarm.every(max(seconds, 0.01), time_is_up)
