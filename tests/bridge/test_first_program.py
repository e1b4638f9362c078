"""Only one Program of a process is embedded, so these tests run again, each in a new process."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("name", ["consult", "like_swipl", "queries", "state", "terms"])
def test_as_the_first_program(name):
    module = Path(__file__).with_name(f"test_{name}.py")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", module],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"EACH_TEST_IN_A_NEW_PROCESS": ""},
    )
    assert (done.returncode, "1 passed" in done.stdout) == (0, True), done.stdout
