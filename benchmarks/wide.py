"""Every feature, at a usual size and at ten times that, through the API and the command."""

import json
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import coursework, inputs
from benchmarks.commands import COMMAND
from benchmarks.timing import duration, timed
from pyswip_bridge import (
    ALGORITHMS,
    Program,
    audit_heuristic,
    compare,
    compare_heuristics,
    cross_check,
    load_problem,
    solve,
    trace,
)
from pyswip_bridge.quiz.variants import quiz
from pyswip_bridge.tracing.viewer.page import page


def run(seed):
    print(f"\n{'':44}{'API':>9}{'×10':>9}{'command':>9}{'×10':>9}")
    with tempfile.TemporaryDirectory() as folder:
        small, large = (list(_rows(seed, Path(folder), scale)) for scale in (1, 10))
        for (title, *works), (_, *larger) in zip(small, large, strict=True):
            cells = [_time(work) for pair in zip(works, larger, strict=True) for work in pair]
            print(f"{title:44}{''.join(f'{cell:>9}' for cell in cells)}", flush=True)


def _time(work):
    if work is None:
        return "-"
    runs = [timed(work)]
    runs += [timed(work) for _ in range(2 if runs[0][0] < 1 else 0)]
    assert all(is_right for _, is_right in runs)
    return duration(min(seconds for seconds, _ in runs))


def _command(*arguments):
    command = [COMMAND, *map(str, arguments)]
    return lambda: subprocess.run(command, stdout=subprocess.DEVNULL).returncode == 0


def _rows(seed, folder, scale):
    def save(name, text):
        path = folder / f"{scale}{name}"
        path.write_text(text, encoding="utf-8")
        return path

    def search(title, path, algorithm, engine, ends=None, **limits):
        def through_api():
            return solve(load_problem(path, **ends or {}), algorithm, engine, **limits).path

        options = {"algorithm": algorithm, "engine": engine, **(ends or {}), **limits}
        words = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        return title, through_api, _command("solve", path, *words)

    length = 200 * scale
    chain = {
        "python": save(
            "chain.py",
            f"start = 0\nis_goal = lambda n: n == {length}\nheuristic = lambda n: {length} - n\n"
            "successors = lambda n: [(n + 1, 1)]",
        ),
        "prolog": save(
            "chain.pl",
            f"start(0). goal({length}). h(N, H) :- H is {length} - N. s(N, M) :- M is N + 1.",
        ),
    }
    for name, algorithm in ALGORITHMS.items():
        for engine, path in chain.items():
            limits = {"max_depth": length} if algorithm.max_depth else {}
            if name == "iterative-deepening":  # its work is the square of the depth
                yield search(
                    f"{name}, {engine}, 50 moves",
                    path,
                    name,
                    engine,
                    {"start": str(length - 50 * scale)},
                )
            else:
                yield search(f"{name}, {engine}, 200 moves", path, name, engine, **limits)

    roads = inputs.roads(seed, 10_000 * scale)
    arcs = [(a, b, cost) for a in range(roads.goal + 1) for b, cost in roads.successors(a)]
    ends = {"start": "0", "goal": str(roads.goal)}
    table = json.dumps([*map(roads.successors, range(roads.goal + 1))])
    files = {
        "CSV": save("roads.csv", "".join(f"{a},{b},{cost}\n" for a, b, cost in arcs)),
        "Prolog": save("roads.pl", "".join(f"s{arc}.\n" for arc in arcs)),
        "Python": save("roads.py", f"import json\nsuccessors = json.loads('{table}').__getitem__"),
    }
    for kind, path in files.items():
        for engine in ("python", "prolog"):
            yield search(f"a-star, {engine}, 10,000 arcs in {kind}", path, "a-star", engine, ends)
    words = [files["CSV"], "--start=0", f"--goal={roads.goal}"]
    load = partial(load_problem, files["CSV"], **ends)
    yield (
        "compare, 10,000 arcs",
        lambda: compare(load(), "a-star"),
        _command("compare", *words, "--algorithm=a-star"),
    )
    yield (
        "audit, 10,000 arcs",
        lambda: audit_heuristic(load()).admissible,
        _command("audit", *words),
    )
    yield (
        "compare two statements, 200 moves",
        lambda: compare(load_problem(*chain.values()), max_expansions=2 * length).prolog.path,
        None,
    )

    for engine, path in chain.items():
        steps = partial(trace, load_problem(path), engine=engine)
        yield f"trace, {engine}, 600 steps", steps, _command("trace", path, "--engine", engine)
    viewer = _command("trace", chain["python"], "--html", folder / "page.html")
    yield "viewer, 600 steps", lambda: page(trace(load_problem(chain["python"]))), viewer

    yield from _labs(seed, save, scale, chain, files["CSV"], ends)

    cases = [{"L": list(range(size % 20))} for size in range(1000 * scale)]
    yield (
        "cross_check, 1,000 cases",
        partial(cross_check, len, Program(), "length(L, N)", cases),
        None,
    )
    items = list(range(100_000 * scale))
    yield "100,000 integers, there and back", partial(Program().once, "Y = X", X=items), None
    goal = f"between(1, {10_000 * scale}, X)"
    yield (
        "query, 10,000 answers",
        lambda: list(Program().query(goal)),
        _command("query", goal, "--answers=all"),
    )

    submission = ALGORITHMS["depth-first-path"].prolog_file.read_text("utf-8")
    class_ = [save(f"student{number}.pl", submission) for number in range(3 * scale)]
    yield "check, 3 Prolog files", None, _command("check", "11.1", *class_)
    marking = coursework.marking_a_class(folder / f"lab{scale}", 5 * scale)
    yield "check, worksheet and feedback, 5 students", None, _command(*marking)
    for language, file in coursework.programs(save, 100 * scale).items():
        yield search(f"a student's own {language}, 100 states", file, "breadth-first", "python")
        yield f"explain, {language}, 100 states", None, _command("explain", file)
    yield from _parts(save, 1000 * scale)


def _parts(save, states):
    """A model and a heuristic, marked by the teacher's exercise and by the students' handout."""
    answers = coursework.answers(save, states)
    for kind in ("model", "heuristic"):
        exercise = coursework.exercise(save, states, [kind])
        for language, file in answers.items():
            yield (
                f"check a {kind}, {language}, 1,000 states",
                None,
                _command("check", exercise, file),
            )
    both = coursework.exercise(save, states, ["model", "heuristic"])
    handout = both.with_suffix(".handout.toml")
    yield (
        "--handout of both parts, 1,000 states",
        None,
        _command("check", both, "--handout", handout),
    )
    for language, file in answers.items():
        yield f"check by that handout, {language}", None, _command("check", handout, file)


def _labs(seed, save, scale, chain, roads, ends):
    """What students and teachers bring: a search, a heuristic, a Turbo Prolog file, an exam."""
    a_star = ALGORITHMS["a-star"]
    for language, file in [("prolog", a_star.prolog_file), ("python", a_star.python_file)]:
        yield (
            f"trace --program, {language}, 200 moves",
            partial(trace, load_problem(chain["python"]), program=file),
            _command("trace", chain["python"], "--program", file, "--json"),
        )
    words = [roads, *(f"--{name}={value}" for name, value in ends.items())]
    for file in [save("h.pl", "h(_, 0)."), save("h.py", "def h(node): return 0")]:
        yield (
            f"table of heuristics, {file.suffix}, 10,000 arcs",
            lambda file=file: compare_heuristics(roads, [file, "none"], "a-star", **ends),
            _command("solve", *words, "--algorithm=a-star", f"--heuristic={file},none"),
        )
    arcs = "".join(f"s({n}, {n + 1}).\n" for n in range(1000 * scale))
    turbo = save("arcs.pro", f"predicates\ns(integer, integer)\nclauses\n{arcs}")
    yield (
        "Turbo Prolog, 1,000 clauses",
        lambda: solve(load_problem(turbo, start=0, goal=9)).path,
        _command("solve", turbo, "--start=0", "--goal=9"),
    )
    for name in ("a-star", "uniform-cost"):
        yield (
            f"quiz {name}, 25 variants",
            partial(quiz, name, 25 * scale, seed),
            _command("quiz", name, f"--variants={25 * scale}", f"--seed={seed}"),
        )
