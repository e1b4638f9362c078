"""A limit on time: of a search, a query, a submission or a function under test."""

import math
import time
from collections.abc import Callable


class Deadline:
    """It falls `seconds` after it is made, or never if that is None.

    The clock is the one on the wall, unless another is given, such as a process's CPU time.
    """

    def __init__(self, seconds: float | None, clock: Callable[[], float] = time.monotonic) -> None:
        self.seconds = math.inf if seconds is None else seconds
        self._clock = clock
        self._started_at = clock()
        self._ends_at = self._started_at + self.seconds

    def seconds_spent(self) -> float:
        return self._clock() - self._started_at

    def seconds_left(self) -> float:
        """The time left: negative once the deadline has passed, and infinite if there is none."""
        return self._ends_at - self._clock()

    def has_passed(self) -> bool:
        return self._clock() > self._ends_at
