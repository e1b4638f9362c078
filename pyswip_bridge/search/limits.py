"""The limits on one run, and how much of them it has used."""

import gc
import math
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pyswip_bridge.deadline import Deadline
from pyswip_bridge.errors import InputError, LimitReached, PrologStackError, PrologTimeoutError
from pyswip_bridge.language import _, plural

MAX_EXPANSIONS = 2_000_000  # an endless search must stop before it fills the memory
TIMEOUT = 30.0  # seconds, about as long as anyone waits at a terminal
MAX_DEPTH = 10  # for the algorithms that cannot run without one
SEARCH_STACK_LIMIT = 2**30  # as in plain swipl
MAX_PATH = 15_000  # in a recursive Python listing, whose paths then take about 1 GB
MAX_STEPS = 20_000  # of a trace, all of which one page must hold
SUBMISSION_TIMEOUT = 10.0  # seconds for a part, so that no endless program holds up a class
MAX_AUDITED_STATES = 500_000  # the 8-puzzle has 181,440

# Reading the clock takes a twentieth of a quick expansion, so a long search reads it less often.
# It may then overrun its time by this share of its expansions, and by no more than this many.
_UNCHECKED_SHARE = 0.1
_MOST_UNCHECKED = 32


class Budget:
    """A run's limits, where None means no limit. Its time passes only inside `spending`."""

    def __init__(self, max_expansions: int | None, timeout: float | None) -> None:
        self.max_expansions = sys.maxsize if max_expansions is None else max_expansions
        self.timeout = math.inf if timeout is None else timeout
        if not (self.max_expansions >= 0 and self.timeout > 0):
            raise InputError(_("the limits on expansions and time must be positive"))
        self.expanded = 0
        self.next_check = 0  # the count of expansions at which `check_limits` is next due
        self.ruled_out: list[object] = []  # the first state whose estimate was infinite, if any
        self.seconds = 0.0
        self.time_limit = Deadline(None)

    @contextmanager
    def spending(self) -> Iterator[None]:
        """Run the clock, and turn Prolog's ways of hitting a limit into LimitReached."""
        thread = threading.get_ident()
        outer = running.get(thread)
        running[thread] = self
        self.time_limit = Deadline(self.timeout - self.seconds)
        try:
            yield
        except PrologTimeoutError:
            raise self.out_of_time() from None
        except PrologStackError as error:
            raise LimitReached(_("Prolog ran out of stack ({error})", error=error)) from None
        finally:
            self.seconds += self.time_limit.seconds_spent()
            del running[thread]
            if outer:
                running[thread] = outer

    def check_time(self) -> None:
        """Raises LimitReached if the time is up."""
        if self.time_limit.has_passed():
            raise self.out_of_time()

    def check_limits(self) -> None:
        """Raises LimitReached if no more may be expanded, and otherwise sets `next_check`."""
        if self.expanded >= self.max_expansions:
            raise self.out_of_expansions()
        self.check_time()
        unchecked = min(int(self.expanded * _UNCHECKED_SHARE), _MOST_UNCHECKED)
        self.next_check = min(self.expanded + 1 + unchecked, self.max_expansions)

    def out_of_time(self) -> LimitReached:
        return LimitReached(
            _("the time limit of {seconds:g} s (--timeout) was reached", seconds=self.timeout)
        )

    def out_of_expansions(self) -> LimitReached:
        return LimitReached(
            plural(
                "the limit of {count:,} expansion (--max-expansions) was reached",
                "the limit of {count:,} expansions (--max-expansions) was reached",
                self.max_expansions,
            )
        )


def out_of_steps(most: int) -> LimitReached:
    return LimitReached(
        plural(
            "the limit of {count:,} step (--max-steps) was reached",
            "the limit of {count:,} steps (--max-steps) was reached",
            most,
        )
    )


@contextmanager
def collecting_rarely() -> Iterator[None]:
    """Makes garbage collection rare, since it is costly among a search's millions of objects."""
    usual = gc.get_threshold()
    if not 0 < usual[0] < _RARELY:
        yield
        return
    gc.set_threshold(_RARELY, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


_RARELY = 1_000_000  # new objects between two collections
running: dict[int, Budget] = {}  # by thread


def seconds_left() -> float | None:
    """How long a query may take, if it is made on behalf of a run."""
    budget = running.get(threading.get_ident())
    return budget.time_limit.seconds_left() if budget else None
