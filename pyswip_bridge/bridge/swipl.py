"""SWI-Prolog's C interface. Importing this module loads the library; `start` starts it.

The signatures and constants follow SWI-Prolog.h, and a test checks the names and values.
"""

from __future__ import annotations

import ctypes
import os
import sys
from _locale import LC_ALL, LC_CTYPE, setlocale  # locale itself is slow to import
from ctypes import byref, c_bool, c_char_p, c_int, c_size_t, c_uint, c_void_p

TYPE_CHECKING = False  # a helper process has no time to import typing
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PL_ATOM = 2
PL_STRING = 6
PL_Q_CATCH_EXCEPTION = 0x0008
PL_FA_NOTRACE = 0x01
PL_VERSION_SYSTEM = 1
CVT_STRING = 0x00000002
BUF_ALLOW_STACK = 0x00040000
REP_UTF8 = 0x00100000

_GET_FLAGS = CVT_STRING | BUF_ALLOW_STACK | REP_UTF8
_PUT_FLAGS = PL_STRING | REP_UTF8
_OPTIONS = ["swipl", "-q", "--nosignals", "--no-tty", "--no-packs", "-f", "none"]

if _found := os.environ.pop("PYSWIP_BRIDGE_FOUND", None):  # by a helper's parent
    LIBRARY, HOME = _found.split("\n")
else:
    from pyswip_bridge.bridge.locate import locate

    LIBRARY, HOME = locate()
_library = ctypes.CDLL(LIBRARY, mode=ctypes.RTLD_GLOBAL)


def _function(name: str, result: Any, *arguments: Any, runs_prolog: bool = False) -> Any:
    """Only a call that runs Prolog code lets other Python threads run meanwhile."""
    kind = ctypes.CFUNCTYPE if runs_prolog else ctypes.PYFUNCTYPE
    return kind(result, *arguments)((name, _library))


_handle = c_void_p  # term_t, fid_t, qid_t, predicate_t and PL_engine_t are all pointer-sized
create_engine = _function("PL_create_engine", _handle, _handle, runs_prolog=True)
destroy_engine = _function("PL_destroy_engine", c_bool, _handle, runs_prolog=True)
set_engine = _function("PL_set_engine", c_int, _handle, _handle)
engine_number = _function("PL_thread_self", c_int)
forget_folder = _function("PL_changed_cwd", None)  # or Prolog would not notice os.chdir
_is_initialised = _function("PL_is_initialised", c_bool, _handle, _handle)
_initialise = _function("PL_initialise", c_bool, c_int, _handle, runs_prolog=True)
_attach_engine = _function("PL_thread_attach_engine", c_int, _handle)
_open_frame = _function("PL_open_foreign_frame", _handle)
_rewind_frame = _function("PL_rewind_foreign_frame", None, _handle)
_discard_frame = _function("PL_discard_foreign_frame", None, _handle)
_new_terms = _function("PL_new_term_refs", _handle, c_size_t)
_predicate = _function("PL_predicate", _handle, c_char_p, c_int, c_char_p)
_open_query = _function("PL_open_query", _handle, _handle, c_int, _handle, _handle)
_next_solution = _function("PL_next_solution", c_bool, _handle, runs_prolog=True)
_close_query = _function("PL_close_query", c_bool, _handle, runs_prolog=True)
_call = _function("PL_call_predicate", c_bool, _handle, c_int, _handle, _handle, runs_prolog=True)
_unify_chars = _function("PL_unify_chars", c_bool, _handle, c_int, c_size_t, c_char_p)
_get_nchars = _function("PL_get_nchars", c_bool, _handle, _handle, _handle, c_uint)
_mark_buffers = _function("PL_mark_string_buffers", None, _handle)
_release_buffers = _function("PL_release_string_buffers_from_mark", None, _handle)
_register = _function(
    "PL_register_foreign_in_module", c_bool, c_char_p, c_char_p, c_int, _handle, c_int
)
VERSION: int = _function("PL_version_info", c_uint, c_int)(PL_VERSION_SYSTEM)
_lent: list[Any] = []  # Prolog holds only their addresses


def start() -> bool:
    """Start Prolog, without the user's init.pl. False if someone else has started it."""
    if _is_initialised(None, None):
        _attach_engine(None)
        return False
    options = [os.fsencode(option) for option in [*_OPTIONS, f"--home={HOME}"]]
    _lent.append(argv := (c_char_p * (len(options) + 1))(*options))
    before = setlocale(LC_ALL)
    _initialise(len(options), argv)
    setlocale(LC_ALL, before)
    if setlocale(LC_CTYPE) == "C" and sys.getfilesystemencoding() == "utf-8":
        try:  # noqa: SIM105 (contextlib is slow to import)
            setlocale(LC_CTYPE, "C.UTF-8")  # so that Prolog spells file names as Python does
        except Exception:  # the system has no such locale
            pass
    return True


def call_system(name: bytes, text: bytes) -> None:
    """Call a built-in predicate on an atom, in the current engine."""
    _unify_chars(term := _new_terms(1), PL_ATOM | REP_UTF8, len(text), text)
    _call(None, PL_Q_CATCH_EXCEPTION, _predicate(name, 1, b"system"), term)


def define(module: bytes, name: bytes, function: Callable[[int], bool]) -> None:
    """Make name/2 call `function` with its first argument; the second is the next term."""
    _lent.append(foreign := ctypes.CFUNCTYPE(c_size_t, _handle)(function))
    _register(module, name, 2, foreign, PL_FA_NOTRACE)


def unify(term: int, text: bytes) -> bool:
    return bool(_unify_chars(term, _PUT_FLAGS, len(text), text))


class Reader:
    """Takes text out of Prolog's terms. One object serves one thread at a time."""

    def __init__(self) -> None:
        self._length, self._start = c_size_t(), ctypes.POINTER(ctypes.c_char)()
        self._places = byref(self._length), byref(self._start)

    def get(self, term: int) -> bytes:
        length, start = self._places
        _get_nchars(term, length, start, _GET_FLAGS)
        return self._start[: self._length.value]  # type: ignore[return-value]


class Channel(Reader):
    """Calls serve(+Request, -Reply) on the current engine, on top of whatever is open there.

    Each method gives the reply, or b"" where there is none.
    """

    def __init__(self) -> None:
        super().__init__()
        self._predicate = _predicate(b"serve", 2, b"pyswip_bridge")
        self._outer_frame = _open_frame()
        self._terms = _new_terms(2)
        self._frame = _open_frame()
        self._buffers = c_void_p()
        _mark_buffers(byref(self._buffers))
        self._queries: list[int] = []  # the open one, if any

    def call(self, request: bytes) -> bytes:
        _unify_chars(self._terms, _PUT_FLAGS, len(request), request)
        succeeded = _call(None, PL_Q_CATCH_EXCEPTION, self._predicate, self._terms)
        reply = self.get(self._terms + 1) if succeeded else b""
        _release_buffers(self._buffers)
        _rewind_frame(self._frame)
        return reply

    def next(self, request: bytes) -> bytes:
        """The next reply to a request, which is given the first time."""
        if request:
            unify(self._terms, request)
            # With no Python between the call and the store, Ctrl-C cannot lose the handle.
            arguments = [None], [PL_Q_CATCH_EXCEPTION], [self._predicate], [self._terms]
            self._queries += map(_open_query, *arguments)
        reply = self.get(self._terms + 1) if _next_solution(self._queries[0]) else b""
        _release_buffers(self._buffers)
        return reply

    def close(self, _: bytes = b"") -> bytes:
        """End whatever was under way, so that the channel is as new."""
        queries, self._queries = self._queries, []
        for query in queries:
            _close_query(query)
        _rewind_frame(self._frame)
        return b""

    def discard(self) -> None:
        _discard_frame(self._outer_frame)
