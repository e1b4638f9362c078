"""All contact with pyswip's internals and SWI-Prolog's C interface.

Importing this module starts SWI-Prolog. The signatures and constants follow SWI-Prolog.h
rather than pyswip, which lacks some and has others wrong; a test checks the names and values.
"""

import atexit
import ctypes
import importlib
import importlib.util
import locale
import os
import sys
from collections.abc import Callable
from ctypes import byref, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

from pyswip_bridge.bridge.cradle import run_in_cradle
from pyswip_bridge.bridge.install import install_advice
from pyswip_bridge.errors import PrologError, PrologNotFoundError

PL_STRING = 6
PL_Q_NODEBUG = 0x0004
PL_Q_CATCH_EXCEPTION = 0x0008
CVT_STRING = 0x00000002
REP_UTF8 = 0x00100000

_QUERY_FLAGS = PL_Q_NODEBUG | PL_Q_CATCH_EXCEPTION
_GET_FLAGS = CVT_STRING | REP_UTF8
_PUT_FLAGS = PL_STRING | REP_UTF8
_OPTIONS = ["swipl", "-q", "--nosignals", "--no-tty", "--no-packs", "-f", "none"]


def _start() -> Any:
    """Let pyswip find and load the library, but start Prolog ourselves, without init.pl."""
    if "pyswip" in sys.modules:
        return _load_core()
    spec = importlib.util.find_spec("pyswip")
    assert spec
    assert spec.loader
    # pyswip's __init__ starts Prolog, so it is held back until that is done.
    package = sys.modules["pyswip"] = importlib.util.module_from_spec(spec)
    try:
        core = _load_core()
        _initialise(core)
    except BaseException:
        del sys.modules["pyswip"]
        sys.modules.pop("pyswip.core", None)
        raise
    importlib.util.LazyLoader(spec.loader).exec_module(package)  # for whoever imports it later
    return core


def _load_core() -> Any:
    if home := os.environ.get("SWI_HOME_DIR"):
        _check_home(home)
    arguments, sys.argv = sys.argv, []  # it encodes them, and fails on any that are not UTF-8
    try:
        core = importlib.import_module("pyswip.core")
    except Exception as error:
        library = os.environ.get("LIBSWIPL_PATH")
        cause = f"LIBSWIPL_PATH={library} does not load" if library else "it was not found"
        raise PrologNotFoundError(
            f"SWI-Prolog is needed, but {cause}. {install_advice()}"
        ) from error
    finally:
        sys.argv = arguments
    # Its clean-up crashes when a query is open, and its sys.exit breaks sys.exit("text").
    atexit.unregister(core.cleanupProlog)
    sys.exit = core._hook._orig_exit
    if core.PL_VERSION < 90000:
        raise PrologNotFoundError(f"This SWI-Prolog is older than 9.0. {install_advice()}")
    return core


def _check_home(home: str) -> None:
    """With a wrong home folder, Prolog would abort the process."""
    if not home or not any(Path(home).glob("boot*.prc")):
        raise PrologNotFoundError(
            f"SWI-Prolog's home folder (the one with boot.prc) is not at {home!r}. Put swipl on "
            "PATH and unset SWI_HOME_DIR, or set SWI_HOME_DIR to that folder. " + install_advice()
        )


def _initialise(core: Any) -> None:
    home = os.environ.get("SWI_HOME_DIR") or core.SWI_HOME_DIR
    _check_home(home)
    options = [*map(os.fsencode, [*_OPTIONS, f"--home={home}"])]
    core.argv = (c_char_p * (len(options) + 1))(*options)  # Prolog keeps the pointer
    before = locale.setlocale(locale.LC_ALL)
    core._lib.PL_initialise(len(options), core.argv)
    locale.setlocale(locale.LC_ALL, before)


_core = _start()
LIBRARY: str = _core._path


def _function(name: str, result: Any, *arguments: Any, runs_prolog: bool = False) -> Any:
    """Only a call that runs Prolog code lets other Python threads run meanwhile."""
    kind = ctypes.CFUNCTYPE if runs_prolog else ctypes.PYFUNCTYPE
    return kind(result, *arguments)((name, _core._lib))


_handle = c_void_p  # term_t, fid_t, qid_t, predicate_t and PL_engine_t are all pointer-sized
_bool = ctypes.c_bool
_create_engine = _function("PL_create_engine", _handle, _handle, runs_prolog=True)
destroy_engine = _function("PL_destroy_engine", _bool, _handle, runs_prolog=True)
set_engine = _function("PL_set_engine", c_int, _handle, _handle)
_open_frame = _function("PL_open_foreign_frame", _handle)
_rewind_frame = _function("PL_rewind_foreign_frame", None, _handle)
_new_terms = _function("PL_new_term_refs", _handle, c_size_t)
_next_solution = _function("PL_next_solution", _bool, _handle, runs_prolog=True)
_close_query = _function("PL_close_query", _bool, _handle, runs_prolog=True)
_predicate = _function("PL_predicate", _handle, c_char_p, c_int, c_char_p)
_open_query = _function("PL_open_query", _handle, _handle, c_int, _handle, _handle)
_call = _function("PL_call_predicate", _bool, _handle, c_int, _handle, _handle, runs_prolog=True)
_unify_chars = _function("PL_unify_chars", _bool, _handle, c_int, c_size_t, c_char_p)
_read_term = _function("PL_put_term_from_chars", _bool, _handle, c_int, c_size_t, c_char_p)
_get_nchars = _function("PL_get_nchars", _bool, _handle, _handle, _handle, ctypes.c_uint)
_mark_buffers = _function("PL_mark_string_buffers", None, _handle)
_release_buffers = _function("PL_release_string_buffers_from_mark", None, _handle)
_register = _function(
    "PL_register_foreign_in_module", _bool, c_char_p, c_char_p, c_int, _handle, c_int
)
_foreign_functions: list[Any] = []  # Prolog holds only their addresses


def create_engine() -> int:
    made: list[int] = []

    def make() -> None:
        if engine := _create_engine(None):
            set_engine(engine, None)
            _call_text(b"true")  # makes it note the bounds of the C stack
            set_engine(None, None)
            made.append(engine)

    run_in_cradle(make)
    if not made:
        raise PrologError("SWI-Prolog could not create an engine")
    return made[0]


class Text:
    """Moves text in and out of Prolog's terms. One object serves one thread at a time."""

    def __init__(self) -> None:
        self._length, self._start = c_size_t(), ctypes.POINTER(ctypes.c_char)()
        self._places = byref(self._length), byref(self._start)

    def get(self, term: int) -> str:
        length, start = self._places
        _get_nchars(term, length, start, _GET_FLAGS)
        text: bytes = self._start[: self._length.value]  # type: ignore[assignment]
        return text.decode("utf-8", "surrogatepass")

    @staticmethod
    def unify(term: int, text: bytes) -> bool:
        return bool(_unify_chars(term, _PUT_FLAGS, len(text), text))


class Channel(Text):
    """Calls Predicate(+Request, -Reply) on the engine that was current when it was made.

    Each method gives the reply, or "" where there is none.
    """

    def __init__(self, module: str, name: str) -> None:
        super().__init__()
        self._predicate = _predicate(name.encode(), 2, module.encode())
        self._terms = _new_terms(2)
        self._frame = _open_frame()
        self._buffers = c_void_p()
        _mark_buffers(byref(self._buffers))
        self._queries: list[int] = []  # the open one, if any

    def call(self, request: bytes) -> str:
        _unify_chars(self._terms, _PUT_FLAGS, len(request), request)
        succeeded = _call(None, _QUERY_FLAGS, self._predicate, self._terms)
        reply = self.get(self._terms + 1) if succeeded else ""
        _release_buffers(self._buffers)
        _rewind_frame(self._frame)
        return reply

    def open(self, request: bytes) -> str:
        self.unify(self._terms, request)
        # With no Python between the call and the store, Ctrl-C cannot lose the handle.
        self._queries += map(_open_query, [None], [_QUERY_FLAGS], [self._predicate], [self._terms])
        return self.next()

    def next(self, _: bytes = b"") -> str:
        reply = self.get(self._terms + 1) if _next_solution(self._queries[0]) else ""
        _release_buffers(self._buffers)
        return reply

    def close(self, _: bytes = b"") -> str:
        """End whatever was under way, so that the channel is as new."""
        queries, self._queries = self._queries, []
        for query in queries:
            _close_query(query)
        _rewind_frame(self._frame)
        return ""


def define(module: str, name: str, function: Callable[[int], bool]) -> None:
    """Make name/2 call `function` with its first argument; the second is the next term."""
    foreign = ctypes.CFUNCTYPE(c_size_t, _handle)(function)
    _foreign_functions.append(foreign)
    _register(module.encode(), name.encode(), 2, foreign, 0)


def run_goal(goal: bytes) -> None:
    """Run a goal, given as text, on the calling thread's own engine."""
    _core.PL_thread_attach_engine(None)
    if not _call_text(goal):
        raise PrologNotFoundError(f"This SWI-Prolog cannot load the bridge. {install_advice()}")


def _call_text(goal: bytes) -> bool:
    term = _new_terms(1)
    return bool(_read_term(term, REP_UTF8, len(goal), goal) and _core.PL_call(term, None))
