"""An open query."""

import threading
from collections.abc import Generator
from typing import Any, Self

from pyswip_bridge.bridge.callbacks import Switch
from pyswip_bridge.language import later

Bindings = dict[str, Any]


class Query:
    """Gives one answer at a time. Close it, or use `with`, to drop the rest at once."""

    def __init__(self, answers: Generator[Bindings, None, None], switch: Switch) -> None:
        self._switch = switch
        self._answers = answers
        self._lock = threading.RLock()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Bindings:
        with self._lock:
            return next(self._answers)

    def close(self) -> None:
        """Drop the other answers. A thread that is waiting for one gets a PrologError."""
        self._switch.why_off = later("The query was closed")
        with self._lock:
            self._answers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
