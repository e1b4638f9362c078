"""A thread that nudges whatever is busy, so that signals and time limits are noticed."""

from __future__ import annotations

import os
import sys
import threading
import time

TYPE_CHECKING = False  # a helper process has no time to import typing
if TYPE_CHECKING:
    from collections.abc import Callable

NUDGE_SECONDS = 0.02

busy: dict[object, Callable[[], None]] = {}  # each thing at work, and how to nudge it


def wake() -> None:
    """Call it after adding to `busy`. Unlike an Event's, this is safe in a finalizer."""
    if _gate.locked():
        try:  # noqa: SIM105 (contextlib is slow to import)
            _gate.release()
        except RuntimeError:  # another thread came first
            pass


def _watch() -> None:
    while _gate.acquire():
        time.sleep(NUDGE_SECONDS)
        with no_fork:
            for nudge in list(busy.values()):
                wake()
                nudge()


def _start() -> None:
    global _gate, no_fork
    _gate = threading.Lock()
    no_fork = threading.RLock()  # held for short spells inside Prolog; a fork waits for it
    threading.Thread(target=_watch, name="pyswip-bridge watcher", daemon=True).start()


_gate: threading.Lock
no_fork: threading.RLock
_start()
if sys.platform != "win32":
    os.register_at_fork(
        before=lambda: no_fork.acquire(),
        after_in_parent=lambda: no_fork.release(),
        after_in_child=_start,
    )
