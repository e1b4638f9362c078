"""What surrounds long work: progress, a last-resort time limit, and a clean standard output."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout

from pyswip_bridge.language import _, plural
from pyswip_bridge.search import alarm, limits


@contextmanager
def working(timeout: float) -> Iterator[None]:
    """What users' rules print goes to standard error, so that results stay readable."""
    with redirect_stdout(sys.stderr), progress(), alarm.every(0.5, _clock(timeout)):
        yield


@contextmanager
def progress() -> Iterator[None]:
    done, worker, started = threading.Event(), threading.get_ident(), time.monotonic()

    def show() -> None:
        line = ""
        while not done.wait(0.25 if line else 0.7):
            budget = limits.running.get(worker)
            expanded = budget.expanded if budget else 0  # loading and queries expand nothing
            line = _progress_line(expanded, time.monotonic() - started)
            print(f"\r{line:60}\r", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{'':60}\r", end="", file=sys.stderr, flush=True)

    reporter = threading.Thread(target=show, daemon=True)
    if sys.stderr.isatty():
        reporter.start()
    try:
        yield
    finally:
        done.set()
        if reporter.ident:
            reporter.join()


def _progress_line(expanded: int, seconds: float) -> str:
    if not expanded:
        return _("Working: {seconds:.0f} s. Ctrl-C stops it.", seconds=seconds)
    return plural(
        "Working: {count:,} expansion, {seconds:.0f} s. Ctrl-C stops it.",
        "Working: {count:,} expansions, {seconds:.0f} s. Ctrl-C stops it.",
        expanded,
        seconds=seconds,
    )


def _clock(timeout: float) -> Callable[[], None]:
    """A search looks at the clock between expansions; this ends a rule that never returns."""
    worker, idle_since = threading.get_ident(), time.monotonic()

    def look() -> None:
        nonlocal idle_since
        now = time.monotonic()
        if budget := limits.running.get(worker):
            idle_since = now
            if now > budget.deadline + 0.5:
                raise budget.out_of_time()
        elif now > idle_since + max(timeout, 5):
            raise limits.Budget(None, timeout).out_of_time()

    return look
