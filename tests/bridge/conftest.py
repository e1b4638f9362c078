import os

import pytest

from pyswip_bridge import Program

IS_FIRST = "EACH_TEST_IN_A_NEW_PROCESS" in os.environ  # see test_first_program.py


def pytest_runtestloop(session):
    if not IS_FIRST:
        return None
    for item in session.items:
        if os.fork() == 0:
            session.items = [item]
            return None
        session.testsfailed += os.wait()[1] != 0
    return True


@pytest.fixture
def program():
    with Program(process=not IS_FIRST) as program:
        assert (program.once("current_prolog_flag(pid, P)")["P"] == os.getpid()) == IS_FIRST
        yield program


@pytest.fixture(params=["first", "later"])
def either(request, child):
    """As `child`. The script's own first Program is the process's first, or a later one."""
    prelude = "taken = Program()\n" * (request.param == "later")
    return lambda code, **options: child(code, prelude=prelude, **options)
