import json
import os
import subprocess
import sys
import textwrap
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from pyswip_bridge import set_language
from pyswip_bridge.cli import main

# The tests read English, here and in child processes, whatever the developer's locale.
os.environ["LANGUAGE"] = "en"
set_language("en")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Hypothesis also draws on the literals of whatever has been imported, which varies between runs.
providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture
def child():
    """Runs code that might hang or crash in a process of its own, and gives what it printed."""

    def run(code, env=None, status=0, stderr="", prelude=""):
        imports = "from pyswip_bridge import Program, PrologError, PrologTimeoutError, Term\n"
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "-"],
            input=imports + prelude + textwrap.dedent(code),
            capture_output=True,
            encoding="utf-8",
            env=os.environ | (env or {}),
            timeout=600,  # only for code that hangs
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


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process, and gives its exit status and what it printed."""
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as refusal:
            status = refusal.code
        out, err = capsys.readouterr()
        is_json = "--json" in arguments and out
        return SimpleNamespace(status=status, out=out, err=err, json=is_json and json.loads(out))

    return run
