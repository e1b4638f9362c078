"""Lets an engine of SWI-Prolog 9.0 on Linux move between threads.

Such an engine notes the C stack of the thread that first runs it, and aborts the process when
it later runs on a lower stack. So it first runs on a thread whose stack claims to reach down
to the first page of memory; only the top of that stack exists, and only the top is used.
"""

import ctypes
import mmap
from collections.abc import Callable
from ctypes import byref, c_size_t, c_void_p


def run_on_lowest_stack(function: Callable[[], object]) -> None:
    libc = ctypes.CDLL(None)
    stack = mmap.mmap(-1, 2**20)
    top = ctypes.addressof(ctypes.c_char.from_buffer(stack)) + len(stack)
    attributes, thread = (c_void_p * 32)(), c_void_p()
    start = ctypes.CFUNCTYPE(None, c_void_p)(lambda _: function())
    libc.pthread_attr_init(attributes)
    libc.pthread_attr_setstack(attributes, c_void_p(mmap.PAGESIZE), c_size_t(top - mmap.PAGESIZE))
    try:
        libc.pthread_create(byref(thread), attributes, start, None)
    finally:  # even after Ctrl-C, the stack must outlive its thread
        if thread:
            libc.pthread_join(thread, None)
