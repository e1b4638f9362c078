"""The benchmarks' referee. Nothing here is timed."""

import runpy
from pathlib import Path

import pytest

race = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "timing.py"))["race"]


@pytest.mark.parametrize("peer", [lambda: 1 / 0, lambda: 41], ids=["raises", "wrong"])
def test_a_failing_peer_fails_the_run_unless_it_is_known_to(peer, capsys):
    with pytest.raises(Exception, match="rival failed at: sums"):
        race("sums", 42, lambda: 42, {"rival": peer}, rounds=1)
    race("sums", 42, lambda: 42, {"rival": peer}, rounds=1, unable=["rival"])
    assert "fails: " in capsys.readouterr().out
