"""A child's limits, and that it never outlives its parent."""

import ctypes
import signal
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from pyswip_bridge.processes.child import ChildGone, ChildOutOfTime, ChildProcess, LineTooLong

IS_WINE = sys.platform == "win32" and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


def python(code, **options):
    return closing(ChildProcess([sys.executable, "-S", "-u", "-c", code], **options))


def parent_of(code, then, scratch=None):
    """A process that starts a child, prints the child's number, and goes on with `then`."""
    script = f"""
import sys
from pyswip_bridge.processes.child import ChildProcess
child = ChildProcess([sys.executable, "-S", "-u", "-c", {code!r}], scratch={scratch!r})
child.receive()
print(child.pid, flush=True)
{then}"""
    return subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True)


def soon(condition):
    for _ in range(2400):
        if condition():
            return True
        time.sleep(0.05)
    return False


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_lines_go_both_ways_until_the_child_exits():
    with python("print(input().upper()); raise SystemExit(3)") as child:
        child.send(b"hello")
        assert child.receive().strip() == b"HELLO"
        with pytest.raises(ChildGone) as caught:
            child.receive()
        assert caught.type is ChildGone


@pytest.mark.parametrize(
    "code",
    ["while True: pass", "import time; time.sleep(100)", "import time\nwhile 1: time.sleep(0.01)"],
)
def test_a_child_that_works_or_sleeps_too_long_is_killed(code):
    with python(code) as child:
        child.allow(0.2)
        with pytest.raises(ChildOutOfTime):
            child.receive()


def test_a_child_that_waits_for_us_uses_no_time():
    with python("print(); print(input())") as child:
        child.receive()
        child.allow(0.3)
        time.sleep(0.6)
        child.send(b"alive")
        assert child.receive().strip() == b"alive"


def test_the_child_is_python_itself_and_no_launcher_of_it():
    """On Windows, a virtual environment's python.exe only starts the real one."""
    code = "import os, sys; print(os.getpid(), sys.prefix)"
    with closing(ChildProcess([sys.executable, "-X", "utf8", "-c", code])) as child:
        assert child.receive().decode().strip() == f"{child.pid} {sys.prefix}"


def test_a_long_line_is_refused():
    with python("print('x' * 1000)") as child, pytest.raises(LineTooLong):
        child.receive(100)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS cannot limit memory")
@pytest.mark.skipif(IS_WINE, reason="Wine accepts a job's limit on memory, and ignores it")
def test_memory_is_limited():
    code = "input()\ntry: bytearray(2**29)\nexcept MemoryError: print('refused')"
    with python(code, memory=2**28) as child:
        child.send(b"")
        assert child.receive().strip() == b"refused"


@on_posix
def test_time_stands_still_while_the_parent_is_suspended():
    code = """import os, signal, time
print()
input()
os.kill(os.getppid(), signal.SIGSTOP)
time.sleep(1.5)
os.kill(os.getppid(), signal.SIGCONT)
time.sleep(0.2)  # for the parent to look at the clock again
print('done')"""
    then = "child.allow(1); child.send(b''); print(child.receive().decode()); child.close()"
    with parent_of(code, then) as parent:
        parent.stdout.readline()
        assert parent.stdout.read() == "done\n"


def test_the_child_ends_when_the_parent_is_killed():
    with parent_of("print()\nwhile True: pass", "child.receive()") as parent:
        child = int(parent.stdout.readline())
        psutil.Process(psutil.Process(child).ppid()).kill()
    assert soon(lambda: has_ended(child))


@on_posix
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGHUP"])
def test_nothing_stays_when_the_parent_dies(tmp_path, ending):
    (scratch := tmp_path / "scratch folder").mkdir()
    with parent_of("print()\nwhile True: pass", "child.receive()", str(scratch)) as parent:
        child = int(parent.stdout.readline())
        parent.send_signal(getattr(signal, ending))
    assert soon(lambda: has_ended(child) and not scratch.exists())
