"""However a marking is paused or ended, no verdict changes and nothing stays behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

RIGHT = (Path(__file__).with_name("coursework") / "class/stdlib/queue.py").read_text()
STARTED = "open('started', 'w').close()\n"
ENDINGS = ["SIGINT", "SIGHUP", "SIGTERM", "SIGKILL"] if os.name == "posix" else []


def marking(tmp_path, *arguments):
    """A `check` whose scratch folders are in tmp_path/scratch."""
    (tmp_path / "scratch").mkdir()
    return psutil.Popen(
        [sys.executable, "-m", "pyswip_bridge", "check", "11.1", *map(str, arguments)],
        env=os.environ | dict.fromkeys(["TMPDIR", "TEMP"], str(tmp_path / "scratch")),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        preexec_fn=as_in_a_terminal if ENDINGS else None,
    )


def as_in_a_terminal():
    """Tests that are run in the background, or under nohup, inherit a deafness to these."""
    for ending in (signal.SIGINT, signal.SIGHUP):
        signal.signal(ending, signal.SIG_DFL)


def wait_until(condition):
    for _attempt in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it did not happen in a minute")


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", ENDINGS)
def test_nothing_stays_behind(write, tmp_path, ending):
    endless = write("a.py", f"import time\n{STARTED}time.sleep(600)")
    with marking(tmp_path, endless, "--timeout", "600", "--csv", tmp_path / "m.csv") as check:
        wait_until(lambda: any(tmp_path.glob("scratch/*/started")))
        children = check.children(recursive=True)
        check.send_signal(getattr(signal, ending))
    wait_until(lambda: all(map(is_gone, children)) and not any(tmp_path.glob("scratch/*")))
    assert sorted(each.name for each in tmp_path.iterdir()) == ["a.py", "scratch"]


def test_a_pause_changes_no_verdict(write, tmp_path):
    slow = write("a.py", f"import time\n{STARTED}time.sleep(0.3)\n{RIGHT}")
    with marking(tmp_path, slow, "--timeout", "3") as check:
        # On a busy machine, the whole marking may pass between two looks.
        wait_until(lambda: any(tmp_path.glob("scratch/*/started")) or is_gone(check))
        check.suspend()
        time.sleep(3.2)
        check.resume()
        assert check.stdout.read().endswith(b"1 pass" + os.linesep.encode())


def test_the_marks_are_written_though_nobody_reads_the_table(write, tmp_path):
    marks = write("marks.csv", "old marks")
    with marking(tmp_path, write("a.py", RIGHT), "--csv", marks) as check:
        check.stdout.close()
    assert ",pass," in marks.read_text("utf-8-sig").replace(";", ",")
