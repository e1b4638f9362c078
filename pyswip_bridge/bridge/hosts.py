"""Decides where a program runs: in this process's own Prolog, or in a helper process."""

import os
import sys
import threading
from typing import TYPE_CHECKING, TypeAlias

from pyswip_bridge.bridge import callbacks

if TYPE_CHECKING:
    from pyswip_bridge.bridge.embedded import Embedded
    from pyswip_bridge.bridge.helper import Helper

Host: TypeAlias = "Embedded | Helper"

is_embedded_sound = True  # a fork spoils it if it finds a thread inside Prolog
_has_booted = _is_user_free = False
_lock = threading.RLock()


def whole_prolog() -> Host:
    """There is one module `user` in this process, and the first program takes it."""
    global _is_user_free
    with _lock:
        _boot()
        if _is_user_free and is_embedded_sound:
            _is_user_free = False
            return shared_prolog()
    return helper()


def shared_prolog() -> Host:
    """An engine of this process's Prolog, for clauses that keep to modules of their own."""
    from pyswip_bridge.bridge.embedded import Embedded

    _boot()
    return Embedded() if is_embedded_sound else helper()


def helper() -> Host:
    from pyswip_bridge.bridge.helper import new_helper  # most commands never need one

    return new_helper()


def is_prolog_thread() -> bool:
    from pyswip_bridge.bridge import engine

    return engine.this_thread.is_prologs


def _boot() -> None:
    global _has_booted, _is_user_free, is_embedded_sound
    from pyswip_bridge.bridge import engine

    with _lock:
        if is_embedded_sound and not _has_booted:
            is_embedded_sound = False  # in case of a fork, or Ctrl-C, before we are done
            _is_user_free = engine.boot(callbacks.answer)
            _has_booted = is_embedded_sound = True


def _after_fork() -> None:
    global _lock, is_embedded_sound
    _lock = threading.RLock()
    if _has_booted:
        from pyswip_bridge.bridge.engine import Engine
        from pyswip_bridge.bridge.watcher import busy

        is_embedded_sound &= not any(isinstance(each, Engine) for each in busy)
        busy.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
