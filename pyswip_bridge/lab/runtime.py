"""What every Python in the browser starts with. It imports this before its memory is copied."""

import random
import sys
import time
from importlib import import_module
from types import ModuleType

import_module("pyswip_bridge.student.python.serve_in_browser")


def wake(**services: object) -> None:
    """Ready a copy for use. The worker's functions become those of the module `lab_worker`."""
    module = sys.modules["lab_worker"] = ModuleType("lab_worker")
    vars(module).update(services)
    for name in [name for name, each in sys.modules.items() if not hasattr(each, "__dict__")]:
        del sys.modules[name]  # Pyodide's views of JavaScript, which no other Python has
    random.seed()
    vars(time)["sleep"] = _sleep


def _sleep(seconds: float, /) -> None:
    """A worker can only wait busily. Done in Python, that can be ended by a time limit."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass
