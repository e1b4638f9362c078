"""The host that runs swipl-wasm in a browser. lab/worker/prolog.js makes each Prolog."""

import time
from functools import cache

from pyswip_bridge.bridge import callbacks
from pyswip_bridge.errors import PrologError
from pyswip_bridge.language import _


class WasmProlog:
    """A Prolog of its own. It lasts as long as the worker, which does one job."""

    # Nothing else runs in a worker, so the clock on the wall is this Prolog's own.
    seconds_used = staticmethod(time.monotonic)

    def __init__(self) -> None:
        import lab_worker  # the worker's own module

        self._prolog = lab_worker.take_prolog()
        self._is_user_free = True
        self._crash: str | None = None

    def take_user(self) -> bool:
        """Whether the caller gets the module `user`, as only the first one can."""
        is_free, self._is_user_free = self._is_user_free, False
        return is_free

    def call(self, step: bytes) -> bytes:
        stopped_by: list[BaseException] = []

        def answer(call: str) -> str | None:
            """Python's answer to a call from Prolog, or None to make exchange/2 fail."""
            try:
                if stopped_by and call.encode() == callbacks.POLL:
                    return None
                return callbacks.answer(call.encode(errors="replace")).decode()
            except BaseException as error:
                stopped_by.append(error)
                return None

        if not self._crash:
            try:
                reply: str = self._prolog.serve(step.decode(), answer)
            except Exception as error:  # JavaScript's, as when its stack overflows
                self._crash = str(error)
        if stopped_by:
            raise stopped_by[0]
        if self._crash:
            raise PrologError(_("Prolog crashed in the browser ({error})", error=self._crash))
        return reply.encode(errors="replace")

    def is_usable(self) -> bool:
        return True

    def kill(self) -> None:
        """This Prolog cannot be killed; the next heartbeat stops the step."""

    def close(self) -> None:
        """It is freed with the worker."""


@cache
def first_prolog() -> WasmProlog:
    """The one that the first Program and every Guest share."""
    return WasmProlog()
