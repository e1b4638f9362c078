"""Measures a child's time so that a busy machine, or Ctrl-Z, adds nothing to it."""

import sys
import time
from contextlib import suppress
from math import inf

# Systems count processor time in steps of up to 16 ms, so a tick must be several times that long.
TICK_SECONDS = 0.1
_FRESH_SECONDS = 0.01  # asking the system again within one such step would tell nothing new


class ChildClock:
    """A child's processor time, plus a tick's length for each tick that it slept through.

    Ticks come from a thread of ours, so there are none while this process is suspended.
    """

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._working = self._working_at_last_tick = self._sleeping = 0.0
        self._read_at = -inf

    def read(self) -> float:
        """The seconds so far. The clock of a child that has gone stands still."""
        if time.monotonic() - self._read_at >= _FRESH_SECONDS:
            self._ask_the_system()
        return self._working + self._sleeping

    def _ask_the_system(self) -> None:
        import psutil  # slow to import, and a child with no time limit seldom needs it

        with suppress(psutil.Error):
            used = psutil.Process(self._pid).cpu_times()
            self._working = max(self._working, used.user + used.system)
        self._read_at = time.monotonic()

    def tick(self) -> None:
        """Call it every TICK_SECONDS while waiting for the child."""
        self._ask_the_system()
        if self._working == self._working_at_last_tick and not self._waits_for_a_processor():
            self._sleeping += TICK_SECONDS
        self._working_at_last_tick = self._working

    def _waits_for_a_processor(self) -> bool:
        """Whether it does. Only Linux tells; other systems call a sleeping process running."""
        import psutil

        with suppress(psutil.Error):
            is_running = psutil.Process(self._pid).status() == psutil.STATUS_RUNNING
            return is_running and sys.platform == "linux"
        return False
