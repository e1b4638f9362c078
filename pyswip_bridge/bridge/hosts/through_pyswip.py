"""Starts Prolog in this process, and calls it, through pyswip's bindings to the C library."""

import ctypes
import locale
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from ctypes import POINTER, byref, c_bool, c_char, c_char_p, c_size_t, c_uint, c_void_p
from typing import Any

from pyswip_bridge.bridge.hosts.environment import in_the_environment, utf8_locale
from pyswip_bridge.bridge.hosts.locate import OPTIONS, locate

_HOME = locate().home
core: Any = sys.modules["pyswip.core"]  # locate has imported it

_MODULE = b"pyswip_bridge_host"
_STRING_IN = core.PL_STRING | core.REP_UTF8
_STRING_OUT = core.CVT_STRING | core.BUF_ALLOW_STACK | core.REP_UTF8
_TRUTH = 0xFF  # SWI-Prolog 10 returns a one-byte bool where pyswip expects an int

# pyswip has no binding for these three, so they come from the library that it has loaded.
_Characters = POINTER(c_char)
_get_text = ctypes.PYFUNCTYPE(c_bool, c_size_t, POINTER(c_size_t), POINTER(_Characters), c_uint)(
    ("PL_get_nchars", core._lib)
)
_forget_folder = ctypes.PYFUNCTYPE(None)(("PL_changed_cwd", core._lib))
_detach_thread = core._lib.PL_thread_destroy_engine

_lent: list[Any] = []  # Prolog holds only their addresses


def start() -> bool:
    """Start Prolog, without the user's init.pl. False if someone else has started it."""
    if core.PL_is_initialised(None, None) & _TRUTH:
        return False
    options = [os.fsencode(option) for option in ["swipl", *OPTIONS, f"--home={_HOME}"]]
    _lent.append(argv := (c_char_p * (len(options) + 1))(*options))
    before = locale.setlocale(locale.LC_ALL)
    with in_the_environment(utf8_locale()):
        core.PL_initialise(len(options), argv)
    locale.setlocale(locale.LC_ALL, before)  # Prolog has set it from the environment
    if utf8_locale():
        with suppress(locale.Error):  # the system has no such locale
            locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    return True


def define(name: bytes, function: Callable[[int], bool]) -> None:
    """Make name/2 call `function` with its first argument; the second is the next term."""
    _lent.append(foreign := ctypes.CFUNCTYPE(c_size_t, c_void_p)(function))
    attach_thread()
    core.PL_register_foreign_in_module(_MODULE, name, 2, foreign, core.PL_FA_NOTRACE)


def predicate(name: bytes, arity: int) -> int:
    attach_thread()
    return int(core.PL_predicate(name, arity, _MODULE))


def call(predicate: int, text: bytes = b"") -> bytes:
    """Call a predicate on the text and a variable, and return the variable's text, if any."""
    attach_thread()
    _forget_folder()  # or Prolog would not notice os.chdir
    buffers = c_void_p()
    core.PL_mark_string_buffers(byref(buffers))
    frame = core.PL_open_foreign_frame()
    try:
        arguments = core.PL_new_term_refs(2)
        core.PL_put_chars(arguments, _STRING_IN, len(text), text)
        core.PL_call_predicate(None, core.PL_Q_CATCH_EXCEPTION, predicate, arguments)
        return text_of(arguments + 1)
    finally:
        core.PL_discard_foreign_frame(frame)
        core.PL_release_string_buffers_from_mark(buffers)


def text_of(term: int) -> bytes:
    """The text of a Prolog string, in UTF-8. Any other term gives no text."""
    length, start = c_size_t(), _Characters()
    if not _get_text(term, length, start, _STRING_OUT):
        return b""
    return start[: length.value]  # type: ignore[return-value]


def unify(term: int, text: bytes) -> bool:
    """Unify the term with a Prolog string of that text, and say whether that succeeded."""
    string = core.PL_new_term_ref()
    is_made = core.PL_put_chars(string, _STRING_IN, len(text), text) & _TRUTH
    return bool(is_made and core.PL_unify(term, string) & _TRUTH)


class _Attachment:
    """Lets a thread call Prolog, until the thread ends and drops it."""

    def __init__(self) -> None:
        self._thread = threading.get_ident()
        core.PL_thread_attach_engine(None)

    def __del__(self) -> None:
        # A fork, and Python's exit, drop what other threads held.
        if not sys.is_finalizing() and self._thread == threading.get_ident():
            _detach_thread()


_this_thread = threading.local()


def attach_thread() -> None:
    if core.PL_thread_self() == -1:
        _this_thread.attachment = _Attachment()
