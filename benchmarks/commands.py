"""Beside plain swipl, and from a cold start."""

import compileall
import subprocess
import sys
from pathlib import Path

from benchmarks.timing import race
from pyswip_bridge import load_problem, solve
from pyswip_bridge.files import PACKAGE, PROLOG

COMMAND = str(Path(sys.executable).with_name("pyswip-bridge"))
BOARD = "527/804/361"


def succeeds(*command, saying=""):
    return lambda: saying in subprocess.check_output(command, encoding="utf-8")


def run(_):
    compileall.compile_dir(PACKAGE, quiet=1)  # as pip does when it installs
    problem = load_problem("puzzle", start=BOARD)
    goal = f"эврпоиск({problem.text(problem.start)}, Path), length(Path, N), print(N)"
    files = [PROLOG / "best_first.pl", PROLOG / "problems" / "puzzle.pl"]
    plain = {
        "plain swipl": succeeds(
            "swipl", "-f", "none", "-g", goal, "-t", "halt", *files, saying="31"
        )
    }
    for engine in ("python", "prolog"):
        race(
            f"best-first, {BOARD}, solve(engine={engine!r})",
            True,
            lambda engine=engine: solve(problem, engine=engine).cost == 30,
            plain,
        )
    ours = succeeds(
        COMMAND, "solve", "puzzle", "--start", BOARD, "--engine", "prolog", saying="30 moves"
    )
    race(f"best-first, {BOARD}, the command with --engine prolog", True, ours, plain)
    importing = {"import pyswip": succeeds(sys.executable, "-c", "import pyswip")}
    for arguments, saying in [
        (["solve", "tree"], "a → c → f"),
        (["query", "решить(a, R)"], "j, e"),
    ]:
        ours = succeeds(COMMAND, *arguments, saying=saying)
        race(f"cold {' '.join(arguments)}", True, ours, importing, rounds=15)
