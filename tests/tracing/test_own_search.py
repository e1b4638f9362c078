"""--program: the user's own search, watched."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyswip_bridge import ALGORITHMS, InputError, Problem, compare, load_problem, solve, trace
from pyswip_bridge.errors import command_line

WORK = Path(__file__).parents[1] / "marking" / "coursework"
DEPTH_FIRST = """\
    move(x, y). goal(y).
    way(N, [N], _) :-
        goal(N).
    way(N, [N|P], Seen) :-
        move(N, M),
        \\+ member(M, Seen),
        way(M, P, [M|Seen]).
    go(N, P) :- way(N, P, [N]).
"""
A_STAR = """\
    import heapq
    def find(graph, start, goal, h):
        heap = [(0, 0, [start])]
        while heap:
            _, g, path = heapq.heappop(heap)
            if path[-1] == goal:
                return g, path
            for node, cost in graph[path[-1]].items():
                if node not in path:
                    heapq.heappush(heap, (g + cost + h[node], g + cost, path + [node]))
"""


def expanded(steps):
    return [step.state for step in steps if step.kind == "expand"]


@pytest.mark.parametrize("language", ["prolog_file", "python_file"])
@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_listing_as_a_program_agrees_with_its_twin(name, language):
    program = getattr(ALGORITHMS[name], language)
    found = compare(load_problem("routes"), name, program=program)
    assert (found.verdict, found.difference) == ("agree", None)
    assert found.prolog.answers == found.python.answers != []


def expanded_paths(name, arcs, **program):
    problem = Problem(0, lambda n: [(b, c) for a, b, c in arcs if a == n], lambda n: n == 5)
    found = trace(problem, name, **program)
    nodes = {step.node: step for step in found.steps}

    def path(step):
        return [*([] if step.parent is None else path(nodes[step.parent])), step.state]

    return [path(step) for step in found.steps if step.kind == "expand"]


ARCS = st.lists(
    st.tuples(*[st.integers(0, 5)] * 2, st.integers(1, 5)), max_size=12, unique_by=lambda a: a[:2]
)


@settings(max_examples=12)
@given(ARCS)
@pytest.mark.parametrize(
    "name", ["depth-first-path", "breadth-first", "a-star", "ida-star", "rbfs"]
)
def test_each_expansion_stands_where_the_listings_own_probes_put_it(name, arcs):
    watched = expanded_paths(name, arcs, program=ALGORITHMS[name].python_file)
    assert watched == expanded_paths(name, arcs)


@pytest.mark.parametrize("language", ["prolog_file", "python_file"])
def test_a_watched_rbfs_is_drawn_rightly_where_states_stand_at_many_nodes(language):
    arcs = [(a, b, 1 + a * b % 3) for a in range(5) for b in range(5)] + [(4, 5, 9)]
    watched = expanded_paths("rbfs", arcs, program=getattr(ALGORITHMS["rbfs"], language))
    assert watched == expanded_paths("rbfs", arcs)


def test_a_watched_rbfs_returns_to_a_subtree_and_not_to_a_skipped_cycle():
    arcs = [(0, 1, 2), (0, 2, 2), (1, 1, 1), (1, 2, 1)]
    watched = expanded_paths("rbfs", arcs, program=ALGORITHMS["rbfs"].python_file)
    assert watched == [[0], [0, 1], [0, 2], [0, 1], [0, 1, 2]]


def test_each_call_has_its_line(cli, write):
    steps = cli("trace", "tree", "--program", write("p.pl", DEPTH_FIRST), "--json").json["steps"]
    lines = {step["kind"]: step["prolog_line"] for step in steps}
    assert lines == {"test": 3, "goal": 3, "expand": 5, "generate": 5, "dead-end": 5}
    steps = cli("trace", "routes", "--program", write("p.py", A_STAR), "--json").json["steps"]
    lines = {step["kind"]: step.get("python_line") for step in steps}
    assert lines == {"expand": 8, "generate": 8, "estimate": 10, "goal": None}


@pytest.mark.parametrize("problem", ["puzzle", "blocks", "examples/jugs.pl", "examples/maze.py"])
@pytest.mark.parametrize("program", ["goal_argument.pl", "arg_order.py", "seen.pl"])
def test_any_problem(problem, program):
    source = WORK.parents[2] / problem if "/" in problem else problem
    loaded = load_problem(source, start="283/164/705" if problem == "puzzle" else None)
    assert solve(loaded, program=WORK / program).cost == solve(loaded, "breadth-first").cost


def test_a_cycle_is_called_that(cli):
    looping = WORK / "no_cycle_check.pl"
    found = trace(load_problem(looping), program=looping, max_steps=60)
    assert "".join(expanded(found.steps)).startswith("abcabcabc")
    assert (found.result.status, len(found)) == ("limit", 60)
    done = cli("solve", looping, "--program", looping, "--max-expansions", "5000")
    assert (done.status, "the cycle a → b → c → a" in done.out) == (3, True)


@pytest.mark.parametrize(
    ("name", "text", "status", "reason"),
    [
        (
            "p.py",
            A_STAR.replace("if node not in path", "if 1 / (node != 'c')"),
            "error",
            "line 9: Zero",
        ),
        (
            "p.py",
            A_STAR.replace(
                "if node not in path:", "while node == 'c': pass\n                if 1:"
            ),
            "limit",
            "time limit",
        ),
        (
            "p.py",
            A_STAR.replace("return g, path", "return g, [n for n in path if n != 'f']"),
            "error",
            "e to g, which is no move",
        ),
        (
            "p.pl",
            DEPTH_FIRST.replace("move(N, M),", "move(N, M), (M = c -> _ is M ; true),"),
            "error",
            "c/0",
        ),
        (
            "p.pl",
            DEPTH_FIRST.replace("move(N, M),", "move(N, M), (M = c -> repeat, fail ; true),"),
            "limit",
            "time limit",
        ),
    ],
    ids=range(5),
)
def test_a_run_that_goes_wrong_keeps_its_steps(write, name, text, status, reason):
    timeout = 2 if reason == "time limit" else 60
    found = trace(load_problem("routes"), program=write(name, text), timeout=timeout)
    assert (found.result.status, expanded(found.steps)[:3]) == (status, list("sab"))
    assert reason in found.result.reason


def test_compare_names_where_the_runs_part(cli, write):
    done = cli("compare", "tree", "--program", write("p.pl", DEPTH_FIRST), "--algorithm", "вширину")
    assert done.status == 1
    assert "you expanded d (line 5); the book expands c, which has waited longer" in done.out


def test_compare_picks_the_listing_that_the_program_is_like(write):
    found = compare(load_problem("routes"), program=write("p.py", A_STAR))
    assert (found.verdict, found.prolog.algorithm) == ("agree", "a-star")


def test_several_searches(cli, write):
    both = write("p.pl", DEPTH_FIRST + (WORK / "goal_argument.pl").read_text("utf-8"))
    done = cli("solve", "tree", "--program", both)
    assert (done.status, "--entry go/2" in done.err, "--entry wide/3" in done.err) == (
        2,
        True,
        True,
    )
    for options in [
        ["--entry", "wide"],
        ["--algorithm", "breadth-first"],
        ["--entry", "wide([[Start]],Goal,P)"],
    ]:
        done = cli("solve", "tree", "--program", both, "--json", *options)
        assert done.json["answers"][0]["path"] == list("acf")


def test_without_program_it_says_whose_search_ran(cli, write):
    python = write(
        "p.py",
        A_STAR.replace("find", "search")
        + "    start, is_goal = 1, bool\n    def successors(n): return []",
    )
    for path in (WORK / "no_cycle_check.pl", python):
        assert command_line(["explain", str(path)]) in cli("solve", path, "--json").json["note"]
        assert "not the file's own search" in " ".join(cli("trace", path).out.split())
    assert (
        "own search" not in cli("solve", "tree").out + cli("solve", python, "--program", python).out
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a(1).", "no search was found"),
        ("a(", "syntax error"),
        (DEPTH_FIRST.replace("goal(N)", "goal(N), shell(ls)"), "does not allow shell/1"),
        (DEPTH_FIRST.replace("way(M, P", "way(N, P"), "no way of calling it gave the path"),
    ],
)
def test_what_cannot_be_watched_is_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        solve(load_problem("tree"), program=write("p.pl", text))


@pytest.mark.parametrize(
    "text",
    [
        "arc(x, y). can(A, B) :- arc(A, B). can(A, B) :- arc(A, C), can(C, B).",
        "s(x, y). goal(y). run(N) :- goal(N). run(N) :- s(N, M), writeln(M), run(M).",
    ],
)
def test_a_search_that_gives_no_path_is_followed_all_the_same(write, text):
    found = solve(load_problem("tree", goal="j"), program=write("p.pl", text))
    assert (found.path, "walked" in found.problem.notes[-1]) == (list("abej"), True)


def test_a_successor_under_any_name_is_learnt_from_the_files_own_run():
    program = WORK.parents[2] / "examples" / "doubling.py"
    assert solve(load_problem("tree"), program=program).path == list("acf")


def test_a_search_that_is_tied_to_its_problem_says_so(write):
    text = """
    next(at(X), at(Y)) :- X < 4, Y is X + 1.
    roam(at(X), [at(X)]) :- X =:= 4.
    roam(At, [At|Path]) :- next(At, To), roam(To, Path).
    main :- roam(at(0), Path), print(Path).
    """
    with pytest.raises(InputError, match="runs only on its own problem"):
        solve(load_problem("tree"), program=write("tied.pl", text))


def test_a_search_whose_heads_spell_out_its_states_solves_another_problem():
    program = WORK / "searches" / "state_in_head.pl"
    assert solve(load_problem("tree"), program=program).path == list("acf")
