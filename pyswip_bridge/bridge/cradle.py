"""The short-lived thread on which each engine is made.

A new engine points its thread's signal stack at memory that is freed with the engine, so a later
Ctrl-C on that thread would corrupt the heap. And on Linux, SWI-Prolog 9.0 notes the C stack that
an engine first runs on, and aborts when the engine later runs on a lower one. So there this
thread's stack claims to reach down to the first page of memory; only its top exists and is used.
"""

import ctypes
import mmap
import sys
import threading
from collections.abc import Callable
from ctypes import byref, c_size_t, c_void_p


def run_in_cradle(function: Callable[[], None]) -> None:
    if sys.platform == "linux":
        _run_on_lowest_stack(function)
    else:
        thread = threading.Thread(target=function)
        thread.start()
        thread.join()


def _run_on_lowest_stack(function: Callable[[], None]) -> None:
    libc = ctypes.CDLL(None)
    stack = mmap.mmap(-1, 2**20)
    top = ctypes.addressof(ctypes.c_char.from_buffer(stack)) + len(stack)
    attributes, thread = (c_void_p * 32)(), c_void_p()
    start = ctypes.CFUNCTYPE(None, c_void_p)(lambda _: function())
    libc.pthread_attr_init(attributes)
    libc.pthread_attr_setstack(attributes, c_void_p(mmap.PAGESIZE), c_size_t(top - mmap.PAGESIZE))
    create, join = libc.pthread_create, libc.pthread_join  # a look-up could be interrupted
    try:
        create(byref(thread), attributes, start, None)
    finally:  # even after Ctrl-C, the stack must outlive its thread
        if thread:
            join(thread, None)
