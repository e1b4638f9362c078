"""The short-lived thread on which an engine is made, because of two faults of SWI-Prolog's.

A new engine points its thread's signal stack at memory that is freed with the engine, so a later
Ctrl-C on that thread would corrupt the heap. And on Linux, before 9.1.22, an engine notes the C
stack that it first runs on, and aborts the process if it is ever resumed on a lower one.
"""

import ctypes
import mmap
import sys
import threading
from collections.abc import Callable
from ctypes import byref, c_size_t, c_void_p

_FIRST_VERSION_WHOSE_ENGINES_MOVE = 90122
_STACK_BYTES = 2**20


def run(function: Callable[[], object], prolog_version: int) -> None:
    """Call the function on a new thread, and wait for it."""
    if sys.platform == "linux" and prolog_version < _FIRST_VERSION_WHOSE_ENGINES_MOVE:
        _run_on_lowest_stack(ctypes.CFUNCTYPE(None, c_void_p)(lambda _: function()))
    else:
        thread = threading.Thread(target=function)
        thread.start()
        thread.join()


def _run_on_lowest_stack(c_function: object) -> None:
    """The thread's stack claims to reach down to the first page of memory; only its top is used."""
    libc = ctypes.CDLL(None)
    stack = mmap.mmap(-1, _STACK_BYTES, flags=mmap.MAP_PRIVATE)  # or a fork would share it
    top = ctypes.addressof(ctypes.c_char.from_buffer(stack)) + len(stack)
    attributes, thread = (c_void_p * 32)(), c_void_p()  # room for any pthread_attr_t
    libc.pthread_attr_init(attributes)
    libc.pthread_attr_setstack(attributes, c_void_p(mmap.PAGESIZE), c_size_t(top - mmap.PAGESIZE))
    create, join = libc.pthread_create, libc.pthread_join  # a look-up could be interrupted
    try:
        create(byref(thread), attributes, c_function, None)
    finally:  # even after Ctrl-C, the stack must outlive its thread
        if thread:
            join(thread, None)
