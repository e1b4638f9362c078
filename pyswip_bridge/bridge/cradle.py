"""The short-lived thread on which each engine is made.

A new engine points its thread's signal stack at memory that is freed with the engine, so a later
Ctrl-C on that thread would corrupt the heap. And on Linux, SWI-Prolog before 9.1.22 notes the C
stack that an engine first runs on, and aborts when the engine later runs on a lower one. So there
this thread's stack claims to reach down to the first page of memory; only its top is used.
"""

import ctypes
import mmap
import sys
import threading
from ctypes import byref, c_size_t, c_void_p

from pyswip_bridge.bridge import swipl


def new_engine() -> int:
    made: list[int] = []

    def make(_: object = None) -> None:
        if engine := swipl.create_engine(None):
            swipl.set_engine(engine, None)
            swipl.call_system(b"sig_atomic", b"true")  # makes it note the C stack's bounds
            swipl.set_engine(None, None)
            made.append(engine)

    if sys.platform == "linux" and swipl.VERSION < 90122:
        _run_on_lowest_stack(ctypes.CFUNCTYPE(None, c_void_p)(make))
    else:
        thread = threading.Thread(target=make)
        thread.start()
        thread.join()
    if not made:
        from pyswip_bridge.language import _  # a helper process has no time to import it

        raise MemoryError(_("SWI-Prolog could not create an engine"))
    return made[0]


def _run_on_lowest_stack(c_function: object) -> None:
    libc = ctypes.CDLL(None)
    stack = mmap.mmap(-1, 2**20, flags=mmap.MAP_PRIVATE)  # or a forked child would share it
    top = ctypes.addressof(ctypes.c_char.from_buffer(stack)) + len(stack)
    attributes, thread = (c_void_p * 32)(), c_void_p()
    libc.pthread_attr_init(attributes)
    libc.pthread_attr_setstack(attributes, c_void_p(mmap.PAGESIZE), c_size_t(top - mmap.PAGESIZE))
    create, join = libc.pthread_create, libc.pthread_join  # a look-up could be interrupted
    try:
        create(byref(thread), attributes, c_function, None)
    finally:  # even after Ctrl-C, the stack must outlive its thread
        if thread:
            join(thread, None)
