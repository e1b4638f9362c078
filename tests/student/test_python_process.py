"""The process in which a Python program runs."""

import sys
from contextlib import closing

from pyswip_bridge.student.python.submission import PythonSubmission
from pyswip_bridge.student.submission import Text


def test_no_bytecode_is_left_beside_the_users_own_files(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    helper = tmp_path / "helper.py"
    helper.write_text("def moves(state): return []")
    main = Text(str(tmp_path / "main.py"), "from helper import moves\nmoves(0)")
    with closing(PythonSubmission(is_own=True)) as submission:
        submission.load([main, Text(str(helper), helper.read_text())])
        assert submission.defined == ["moves"]
    assert [*tmp_path.iterdir()] == [helper]
