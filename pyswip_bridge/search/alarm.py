"""Interrupts Python code that never looks at the clock."""

import _thread
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext


def every(seconds: float, look: Callable[[], None]) -> AbstractContextManager[None]:
    """Call `look`, which may raise, in the midst of whatever runs. The main thread only."""
    if threading.current_thread() is not threading.main_thread():
        return nullcontext()
    if sys.platform == "win32":
        return by_thread(seconds, look)
    if sys.platform == "emscripten":
        return _by_worker(seconds, look)
    return _by_timer(seconds, look)


if sys.platform != "win32":

    @contextmanager
    def _by_timer(seconds: float, look: Callable[[], None]) -> Iterator[None]:
        """An alarm by the timer's signal, which also cuts short a sleep or a read."""
        handler = signal.signal(signal.SIGALRM, lambda *_: look())
        timer = signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, handler)
            signal.setitimer(signal.ITIMER_REAL, *timer)


if sys.platform == "emscripten":

    @contextmanager
    def _by_worker(seconds: float, look: Callable[[], None]) -> Iterator[None]:
        """An alarm for a browser, where lab/worker/python.js feigns the timer's signal."""
        import lab_worker

        handler = signal.signal(signal.SIGALRM, lambda *_: look())
        interval = lab_worker.set_alarm(seconds)
        try:
            yield
        finally:
            lab_worker.set_alarm(0)
            signal.signal(signal.SIGALRM, handler)
            lab_worker.set_alarm(interval)


@contextmanager
def by_thread(seconds: float, look: Callable[[], None]) -> Iterator[None]:
    """An alarm for Windows, which has no timer signal: a thread feigns SIGTERM, unused there."""
    done = threading.Event()

    def ring() -> None:
        while not done.wait(seconds):
            _thread.interrupt_main(signal.SIGTERM)

    handler = signal.signal(signal.SIGTERM, lambda *_: None if done.is_set() else look())
    ringer = threading.Thread(target=ring, daemon=True)
    ringer.start()
    try:
        yield
    finally:
        done.set()
        ringer.join()
        signal.signal(signal.SIGTERM, handler)
