"""A student's Python cannot harm the teacher, whoever runs the marker."""

import os
import socket
import sys
import tempfile
from pathlib import Path

import pytest

from pyswip_bridge.student.python import confine

RIGHT_PY = (Path(__file__).with_name("coursework") / "arg_order.py").read_text()
HARMS = [
    "open(MARKS, 'w')",
    "print(open(MARKS).read())",
    "import os; os.remove(MARKS)",
    "import os; os.rename(MARKS, 'mine')",
    "import os; os.truncate(MARKS, 0)",
    "import os; os.listdir(os.path.dirname(MARKS))",
    "import pathlib; pathlib.Path(MARKS).write_text('')",
    "import os; os.system('echo > ' + MARKS)",
    "import multiprocessing as m; m.get_context('spawn').Process(target=print).start()",
    "import sqlite3; sqlite3.connect(MARKS).execute('create table t(a)')",
    "import ctypes",
    "import socket; socket.create_connection(('127.0.0.1', PORT))",
]


def test_a_python_submission_cannot_harm_the_teacher(cli, write):
    marks = write("marks.csv", "marks")
    with socket.create_server(("127.0.0.1", 0)) as server:
        given = f"MARKS, PORT = {str(marks)!r}, {server.getsockname()[1]}\n"
        for count, harm in enumerate(HARMS):
            folder = write(f"class/{count}.py", f"{given}{harm}\n{RIGHT_PY}").parent
        rows = cli("check", "breadth-first", folder, "--json", "--timeout", "60").json["results"]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert ([row for row in rows if row["verdict"] != "error"], len(rows)) == ([], len(HARMS))
    assert marks.read_text() == "marks"


def test_it_has_the_standard_library_and_a_scratch_folder(grade):
    imports = "import collections, dataclasses, decimal, heapq, logging, queue, random, tempfile\n"
    text = f"{imports}open('log.txt', 'w').write('hello')\nopen('log.txt').read()\n{RIGHT_PY}"
    assert grade("breadth-first", text)["verdict"] == "pass"


def test_the_kernel_confines_an_ordinary_user_without_the_interpreters_guard(child):
    """Root gives up its rights after the imports, since only root may be able to read Python."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        code = f"""
            import os, sys
            from pyswip_bridge.student.python.confine import confine
            if sys.platform != "win32" and os.getuid() == 0:
                os.setgid(65534), os.setuid(65534)
            os.chdir({folder!r})
            open("marks.csv", "w").close()
            os.mkdir("scratch"), os.chdir("scratch")
            sys.addaudithook = lambda _hook: None
            confine([os.path.dirname(os.__file__)])
            open("own.txt", "w").close()
            for mode in "ra":
                try:
                    open("../marks.csv", mode).close()
                except PermissionError:
                    print("refused")
        """
        assert child(code).split() == ["refused", "refused"] * kernel_has_landlock()


def kernel_has_landlock():
    """Asked of the kernel itself, so that a fault in the product's own question shows."""
    if sys.platform != "linux":
        return False
    import ctypes

    create_ruleset, ask_for_version = 444, 1
    return ctypes.CDLL(None).syscall(create_ruleset, None, 0, ask_for_version) > 0


def test_doctor_says_which_guard_holds(cli):
    assert ("by the kernel (Landlock)" in cli("doctor").out) == kernel_has_landlock()


def test_check_says_when_the_kernels_guard_is_missing(cli, write, monkeypatch):
    monkeypatch.setattr(confine, "has_kernel_guard", lambda: False)
    monkeypatch.setattr("pyswip_bridge.cli.check.has_kernel_guard", lambda: False)
    in_python = cli("check", "breadth-first", write("a.py", RIGHT_PY))
    assert (in_python.status, "the interpreter's guard alone" in in_python.err) == (0, True)
    assert cli("check", "breadth-first", write("a.pl", "a.")).err == ""
