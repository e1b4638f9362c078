"""Stops a submission's code after so many lines, or so many seconds, by raising Stop."""

import queue
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from pyswip_bridge.search import alarm
from pyswip_bridge.student.python.rules import Stop
from pyswip_bridge.student.submission import Ending

_SECONDS_BETWEEN_LOOKS = 0.05  # at the processor's clock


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


class DemonstrationClock:
    """Limits demonstrations by processor time, so that a busy machine changes nothing.

    It takes over time.sleep, since their pauses would use up the time limit unseen.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds, self._is_running = seconds, False
        self._sleep, time.sleep = time.sleep, self._pause

    def _pause(self, seconds: Any) -> None:
        if not self._is_running:
            self._sleep(seconds)

    @contextmanager
    def running(self) -> Iterator[None]:
        ends_at = time.process_time() + self._seconds

        def look() -> None:
            if time.process_time() > ends_at:
                raise Stop(Ending.TIME)

        self._is_running = True
        try:
            with alarm.every(_SECONDS_BETWEEN_LOOKS, look):
                yield
        except Stop:
            self._seconds /= 2  # so that any number of them take twice as long as one, at most
        finally:
            self._is_running = False


def end_hopeless_waits() -> None:
    """Makes get() on an empty Queue end as an endless recursion does, if no thread could fill it.

    `while frontier: frontier.get()` would wait for ever, and run no line that could be counted.
    """
    get = queue.Queue.get

    def get_or_end(self: queue.Queue[Any], block: bool = True, timeout: Any = None) -> Any:
        if block and timeout is None and self.empty() and threading.active_count() == 1:
            raise RecursionError("get() waits for ever on an empty queue")
        return get(self, block, timeout)

    queue.Queue.get = get_or_end  # type: ignore[method-assign]
