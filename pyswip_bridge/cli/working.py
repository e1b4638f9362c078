"""What surrounds a long run: progress, a last-resort time limit, and a clean standard output."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout

from pyswip_bridge.deadline import Deadline
from pyswip_bridge.language import _, plural
from pyswip_bridge.search import alarm, limits

# All in seconds.
_QUIET_START = 0.7  # a command that ends sooner shows no progress line
_REDRAW_INTERVAL = 0.25  # the counts can still be read
_GRACE = 0.5  # lets a search notice its own time limit, and end with what it has found
_LEAST_FOR_LOADING = 5  # so that a very short --timeout still lets Prolog start


@contextmanager
def working(timeout: float) -> Iterator[None]:
    """What users' rules print goes to standard error, so that results stay readable."""
    with redirect_stdout(sys.stderr), progress(), alarm.every(_GRACE, _watchdog(timeout)):
        yield


@contextmanager
def progress() -> Iterator[None]:
    done, worker, stopwatch = threading.Event(), threading.get_ident(), Deadline(None)

    def show() -> None:
        line = ""
        while not done.wait(_REDRAW_INTERVAL if line else _QUIET_START):
            budget = limits.running.get(worker)
            expanded = budget.expanded if budget else 0  # loading and queries expand nothing
            line = _progress_line(expanded, stopwatch.seconds_spent())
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


def _watchdog(timeout: float) -> Callable[[], None]:
    """A check that ends a rule that never returns, during a search or between two of them."""
    worker = threading.get_ident()
    between_searches = Deadline(max(timeout, _LEAST_FOR_LOADING))

    def check() -> None:
        nonlocal between_searches
        if budget := limits.running.get(worker):
            between_searches = Deadline(between_searches.seconds)
            if budget.time_limit.seconds_left() < -_GRACE:
                raise budget.out_of_time()
        elif between_searches.has_passed():
            raise limits.Budget(None, timeout).out_of_time()

    return check
