import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from pyswip_bridge import ALGORITHMS
from pyswip_bridge.errors import command_line

COMMAND = [sys.executable, "-m", "pyswip_bridge"]


def test_demo(cli):
    done = cli("demo")
    lines = done.out.splitlines()
    assert (done.status, done.out.count("agree")) == (0, 7)
    assert all(f" {moves} moves" in done.out for moves in (4, 5, 18))
    assert len(lines) <= 30
    assert max(map(len, lines)) <= 80


def test_compare_says_what_was_agreed(cli):
    done = cli("compare", "puzzle", "--start", "527/804/361")
    assert (done.status, "agree: 30 moves, cost 30, 7,876 expansions" in done.out) == (0, True)
    assert "5 2 7   5 . 7" in done.out


def test_solve_json(cli):
    assert cli("solve", "routes", "--json").json == {
        "status": "solved",
        "answers": [{"path": list("sefgt"), "cost": 11}],
        "expanded": 7,
    }
    last = cli("solve", "puzzle", "--json").json["answers"][0]["path"][-1]
    assert last == "[c(2,2),c(1,3),c(2,3),c(3,3),c(3,2),c(3,1),c(2,1),c(1,1),c(1,2)]"


@pytest.mark.parametrize(
    "board",
    [
        "283/164/705",
        "283164705",
        "2 8 3 1 6 4 7 _ 5",
        "2,8,3, 1,6,4, 7,0,5",
        "283 164 7_5",
        "[[2,8,3],[1,6,4],[7,0,5]]",
        "[c(2,1), c(1,2), c(1,3), c(3,3), c(3,2), c(3,1), c(2,2), c (1,1), c(2,3)].",
    ],
)
def test_boards_as_people_type_them(cli, board):
    assert "puzzle, from 283/164/705" in cli("solve", "puzzle", "--start", board).out


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("solve puzzle --start 216/408/755", 2, "tile 5 is repeated, tile 3 is missing"),
        ("solve puzzle --start 216/408/75", 2, "tile 3 is missing"),
        ("solve puzzle --start 216/4x8/753", 2, "no tile"),
        ("solve puzzle --start 213/804/765", 1, "different halves"),
        ("compare puzzle --start 213/804/765", 1, "different halves"),
        ("compare puzzle --start 123/456/708 --goal 123/456/780", 0, "agree: 1 move,"),
        ("solve puzzle --goal 123/456/780 --heuristic sequence", 2, "alone, sequence"),
        (
            "solve puzzle --algorithm вглубину --max-expansions 99",
            3,
            "--max-expansions) was reached. Try",
        ),
        ("compare puzzle --algorithm вглубину --timeout 0.1", 3, "Inconclusive"),
        ("solve tree --algorithm вглубину2 --max-depth 1", 1, "none within depth 1"),
        ("solve tree --max-depth 1", 2, "takes no depth limit"),
        ("solve tree --algorithm quick", 2, "choose from depth-first"),
        ("solve tree --answers 0", 2, "1 or more"),
        ("solve tree --timeout never", 2, "positive number"),
        ("solve tree --start z", 2, "not in tree"),
        ("solve tre", 2, "did you mean tree?"),
        ("solve queens --heuristic h", 2, "does not apply"),
        ("compare routes --goal d", 0, "cost 9"),
        ("compare blocks --start [[a],[b],[]] --goal [b,a]", 0, "1 move,"),
        ("solve blocks --start [[a],[a]]", 2, "block a is repeated"),
        ("compare queens --start [5,1] --algorithm вглубину", 0, "6 moves"),
        ("doctor", 0, "R = [j,e,b,a]"),
        ("query repeat,fail --timeout 0.1", 3, "time limit of 0.1 s"),
        ("query решит(a,R)", 2, "Did you mean решить/2?"),
    ],
)
def test_statuses_and_messages(cli, command, status, words):
    done = cli(*command.split())
    assert (done.status, words in " ".join((done.out + done.err).split())) == (status, True), done


def test_an_overestimating_heuristic_promises_nothing(cli):
    assert "cheapest" in cli("solve", "puzzle").out
    assert "cheapest" not in cli("solve", "puzzle", "--heuristic", "sequence").out


def test_a_table_of_algorithms(cli):
    done = cli("solve", "routes", "--algorithm", "all", "--max-depth", "4")
    rows = {line.split()[0]: line.split()[1:5] for line in done.out.splitlines()[3:]}
    assert list(rows) == list(ALGORITHMS)
    assert rows["best-first"] == ["solved", "4", "11", "7"]
    done = cli("compare", "tree", "--algorithm", "rbfs,a-star", "--json")
    assert [row["verdict"] for row in done.json["results"]] == ["agree", "agree"]


@pytest.mark.parametrize(
    ("goal", "status", "printed"),
    [
        ("решить(a, R)", 0, "R = [j, e, b, a] ;\nR = [f, c, a].\n"),
        ("?- цель(j).", 0, "true.\n"),
        ("цель(a)", 1, "false.\n"),
        (
            'X = f(Y, _, "s"), dif(Y, a), Z = (a:-b)',
            0,
            'X = f(Y, _A, "s"),\nZ = (a:-b),\ndif(Y, a).\n',
        ),
        ("member(X, [1, 2]), write(X)", 0, "1\nX = 1 ;\n2\nX = 2.\n"),
        ("X = Y", 0, "X = Y.\n"),
        ("отобр([[a]])", 0, " a \n===\ntrue.\n"),
    ],
)
def test_query_prints_like_the_top_level(cli, goal, status, printed):
    done = cli("query", goal, "--answers", "all")
    assert (done.status, done.out) == (status, printed)


def test_query_with_a_file_and_as_json(cli, write):
    path = write("g.pl", ":- use_module(library(clpfd)). после(x, c(1)). цель(c(_)).")
    assert cli("query", "X #> 1, X #< 4", "--consult", path).out == "X in 2..3.\n"
    done = cli("query", "решить(x, R), print(R)", "--consult", path, "--json")
    assert done.json == {"status": "solved", "answers": [{"R": [{"term": "c(1)"}, "x"]}]}


@pytest.mark.parametrize("command", ["demo", "doctor", "query true", "solve tree --engine prolog"])
def test_a_missing_prolog_gives_the_install_command(command, tmp_path):
    broken = {"LIBSWIPL_PATH": "missing.so", "SWI_HOME_DIR": str(tmp_path)}
    (tmp_path / "boot.prc").touch()
    done = subprocess.run(
        COMMAND + command.split(), capture_output=True, text=True, env=os.environ | broken
    )
    printed = done.stdout + done.stderr
    assert (done.returncode, "Install SWI-Prolog" in printed, "Traceback" in printed) == (
        2,
        True,
        False,
    )


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="Windows has no pseudo-terminal files")
@pytest.mark.parametrize("engine", ["python", "prolog"])
def test_progress_on_a_terminal_and_ctrl_c(engine):
    ours, theirs = os.openpty()
    arguments = f"solve puzzle --algorithm вглубину2 --max-depth 17 --engine {engine}".split()
    with subprocess.Popen(
        [*COMMAND, *arguments, "--max-expansions", "1000000000"],
        stderr=theirs,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(theirs)
        seen = b""
        while b"expansions" not in seen:
            seen += os.read(ours, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    with suppress(OSError):  # which is how Linux ends a terminal's output
        while more := os.read(ours, 1000):
            seen += more
    os.close(ours)
    assert seen.strip().endswith(b"Interrupted.")


def test_a_python_rule_that_never_returns(write):
    path = write("p.py", "start = 0\nis_goal = bool\ndef successors(_):\n    while True: pass")
    done = subprocess.run(
        [*COMMAND, "solve", path, "--timeout", "0.2"], capture_output=True, timeout=60
    )
    assert (done.returncode, b"--timeout" in done.stdout) == (3, True)


@pytest.mark.parametrize("command", ["trace puzzle", "show expo", "query between(1,inf,X)"])
def test_a_closed_pipe_is_no_error(command):
    answers = ["--answers", "all"] if "query" in command else []
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*COMMAND, *command.split(), *answers], stdout=writing, stderr=subprocess.PIPE, timeout=120
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_both_streams_are_utf_8_whatever_the_code_page():
    done = subprocess.run(
        [*COMMAND, "query", "write(да), решит(a, R)"],
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert ("да".encode() in done.stdout, "решить/2".encode() in done.stderr) == (True, True)


def test_a_suggested_command_suits_the_shell():
    words = ["solve", r"C:\work\a.pl", "--successor", "move(A,B)", "my file.pl"]
    assert (
        command_line(words, "win32") == r'solve C:\work\a.pl --successor "move(A,B)" "my file.pl"'
    )
    assert command_line(words[2:], "linux") == "--successor 'move(A,B)' 'my file.pl'"
