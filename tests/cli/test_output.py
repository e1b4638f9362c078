"""A file is written whole or not at all, and never over an input."""

import os
import stat
import sys

from pyswip_bridge.cli.output import write_whole

POSIX = sys.platform != "win32"


def test_a_full_disk_leaves_the_old_file_and_nothing_else(child, write):
    marks = write("marks.csv", "old marks")
    code = f"""
        import os, pathlib
        from pyswip_bridge.cli.output import write_whole
        from pyswip_bridge.errors import InputError
        def fsync(_file):
            raise OSError(28, "No space left on device")
        os.fsync = fsync
        try:
            write_whole(pathlib.Path({str(marks)!r}), "new marks")
        except InputError as error:
            print(error)
    """
    assert child(code) == f"cannot write {marks}: No space left on device"
    assert (marks.read_text(), os.listdir(marks.parent)) == ("old marks", ["marks.csv"])


def test_a_file_keeps_its_permissions_and_its_links(write, tmp_path):
    marks = name = write("marks.csv", "old")
    marks.chmod(0o600)
    before = stat.S_IMODE(marks.stat().st_mode)
    if POSIX:
        name = tmp_path / "link.csv"
        name.symlink_to(marks)
    write_whole(name, "оценки")
    assert (marks.read_text("utf-8"), stat.S_IMODE(marks.stat().st_mode)) == ("оценки", before)


def test_an_output_may_not_be_an_input_under_any_name(cli, write, tmp_path):
    graph = write("graph.csv", "from,to\na,b\n")
    os.link(graph, tmp_path / "same.svg")
    for command in (
        ["check", "heuristic", "x.pl", "--problem", graph, "--csv", graph],
        ["solve", graph, "--heuristic", "none", "--plot", tmp_path / "same.svg"],
    ):
        done = cli(*command)
        assert (done.status, "which is an input" in done.err) == (2, True)
    assert graph.read_text() == "from,to\na,b\n"
