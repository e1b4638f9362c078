"""Work that a user waits for, beside the least that it could take."""

import random
import runpy
import shutil
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import inputs
from benchmarks.commands import COMMAND, succeeds
from benchmarks.timing import within
from pyswip_bridge import ALGORITHMS, audit_heuristic, load_problem, solve, trace
from pyswip_bridge.files import PROLOG

STATES = 181_440
MOVES = 24  # from the board that is traced


def run(seed):
    within(
        3,
        ("audit puzzle", lambda: audit_heuristic(load_problem("puzzle")).states == STATES),
        ("a bare breadth-first pass", lambda: len(inputs.breadth_first()) == STATES),
    )
    _audit_of_a_prolog_file()
    with tempfile.TemporaryDirectory() as folder:
        within(13, *(_csv_search(seed, Path(folder), arcs) for arcs in (100_000, 10_000)))
        _traces(seed, Path(folder))


def _swipl(goal, *files, saying):
    return succeeds("swipl", "-f", "none", "-g", goal, "-t", "halt", *files, saying=saying)


def _audit_of_a_prolog_file():
    file, puzzle = PROLOG / "problems" / "puzzle.pl", load_problem("puzzle")
    start, walker = puzzle.text(puzzle.start), Path(__file__).with_name("bare_walk.pl")
    audit = succeeds(
        COMMAND,
        "audit",
        file,
        "--start",
        start,
        "--successor",
        "go/3",
        "--json",
        saying=str(STATES),
    )
    within(
        3,
        ("audit of the puzzle in a Prolog file, as a command", audit),
        ("a bare walk in plain swipl", _swipl(f"walk({start})", file, walker, saying=str(STATES))),
        rounds=3,
    )


def _csv_search(seed, folder, arcs):
    roads, path = inputs.roads(seed, arcs), folder / f"{arcs}.csv"
    rows = (f"{a},{b},{cost}\n" for a in range(roads.goal + 1) for b, cost in roads.successors(a))
    path.write_text("".join(rows))
    load = partial(load_problem, path, start=0, goal=roads.goal)
    return f"a-star on {arcs:,} arcs in a CSV file", lambda: solve(load(), "a-star").path


def _traces(seed, folder):
    """A copy of the book's A* stands for a user's program."""
    boards = sorted(board for board, moves in inputs.breadth_first().items() if moves == MOVES)
    puzzle = load_problem("puzzle", start=random.Random(seed).choice(boards))
    a_star = ALGORITHMS["a-star"]
    rules = puzzle.start, puzzle.successors, puzzle.is_goal, puzzle.heuristic
    goal = f"a_star({puzzle.text(puzzle.start)}, _, Cost), print(Cost)"
    shutil.copy(PROLOG / "common.pl", folder)
    in_prolog, in_python = (
        shutil.copy(f, folder) for f in (a_star.prolog_file, a_star.python_file)
    )
    alone = {
        in_prolog: _swipl(goal, in_prolog, PROLOG / "problems" / "puzzle.pl", saying=str(MOVES)),
        in_python: lambda: len(next(runpy.run_path(in_python)["a_star"](*rules))) == MOVES + 1,
    }
    for program, on_its_own in alone.items():
        title = f"trace --program {Path(program).name}, {MOVES} moves"
        traced = partial(_is_traced, puzzle, program)
        untraced = partial(_is_solved, puzzle, program)
        within(10, (title, traced), ("solve --program", untraced), rounds=3)
        within(10, (title, traced), ("the program on its own", on_its_own), rounds=3)


def _is_traced(problem, program):
    return trace(problem, program=program, max_steps=10**6).result.cost == MOVES


def _is_solved(problem, program):
    return solve(problem, program=program).cost == MOVES
