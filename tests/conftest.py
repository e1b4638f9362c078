import os
import subprocess
import sys
import textwrap

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def child():
    """Runs code that might hang or crash in a process of its own, and gives what it printed."""

    def run(code, env=None, status=0, stderr=""):
        prelude = "from pyswip_bridge import Program, PrologError, PrologTimeoutError, Term\n"
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "-"],
            input=prelude + textwrap.dedent(code),
            capture_output=True,
            encoding="utf-8",
            env=os.environ | (env or {}),
            timeout=40,
        )
        assert (done.returncode, done.stderr) == (status, stderr)
        return done.stdout.strip()

    return run


@pytest.fixture
def write(tmp_path):
    def write_file(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(textwrap.dedent(text).encode(encoding))
        return path

    return write_file
