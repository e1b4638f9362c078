"""Chooses where a program runs. Each host is imported only when it is needed."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyswip_bridge.bridge.hosts.helper import Helper
    from pyswip_bridge.bridge.hosts.host import Host

if sys.platform == "emscripten":  # in a browser
    from pyswip_bridge.bridge.hosts import wasm


def whole_prolog() -> "Host":
    """A Prolog whose module `user` is free. This process has one, for the first who asks."""
    if sys.platform == "emscripten":
        return wasm.first_prolog() if wasm.first_prolog().take_user() else wasm.WasmProlog()
    from pyswip_bridge.bridge.hosts import embedded

    return embedded.prolog if embedded.prolog.take_user() else separate_prolog()


def shared_prolog() -> "Host":
    """A Prolog for clauses that keep to modules of their own."""
    if sys.platform == "emscripten":
        return wasm.first_prolog()
    from pyswip_bridge.bridge.hosts import embedded

    return embedded.prolog if embedded.prolog.start() else separate_prolog()


def separate_prolog(memory: int | None = None) -> "Helper":
    """A Prolog in a process of its own, which may take so many bytes of memory."""
    if sys.platform == "emscripten":
        return wasm.WasmProlog()
    from pyswip_bridge.bridge.hosts.helper import Helper

    return Helper(memory)
