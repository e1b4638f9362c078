import os
import subprocess
import sys

import pytest

from pyswip_bridge import Program

IS_FIRST = "EACH_TEST_IN_A_NEW_PROCESS" in os.environ  # see test_first_program.py


def pytest_runtestloop(session):
    if not IS_FIRST or len(session.items) == 1:
        return None
    failures = 0  # kept apart, since a child that inherits a failure runs no test
    for item in session.items:
        if not hasattr(os, "fork"):  # slower, since each process collects its test again
            command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", item.nodeid]
            failures += subprocess.run(command, cwd=session.config.rootpath).returncode != 0
        elif os.fork() == 0:
            session.items = [item]
            return None
        else:
            failures += os.wait()[1] != 0
    session.testsfailed = failures
    return True


@pytest.fixture
def program():
    with Program(process=not IS_FIRST) as program:
        assert (program.once("current_prolog_flag(pid, P)")["P"] == os.getpid()) == IS_FIRST
        yield program


@pytest.fixture
def ctrl_c():
    """Code that defines press_ctrl_c(), for a child to call from another thread."""
    return """
        import os, signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def press_ctrl_c():
            if sys.platform == "win32":  # where os.kill would end the process
                signal.raise_signal(signal.SIGINT)
            else:
                os.kill(os.getpid(), signal.SIGINT)"""


@pytest.fixture(params=["first", "later"])
def either(request, child):
    """As `child`. The script's own first Program is the process's first, or a later one."""
    prelude = "taken = Program()\n" * (request.param == "later")
    return lambda code, **options: child(code, prelude=prelude, **options)
