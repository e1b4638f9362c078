"""A user's search that crashes or never ends: its steps are kept, and they show the cause."""

import pytest

from pyswip_bridge import Problem, load_problem, trace

RECURSIVE = """\
def dfs(node, successors, is_goal, path=()):
    path = path + (node,)
    if is_goal(node):
        return list(path)
    children = list(successors(node))
    for child in children:
        if child not in path:
            if found := dfs(child, successors, is_goal, path):
                return found
"""
WITH_A_STACK = """\
def dfs(graph, start, goal):
    stack = [[start]]
    while stack:
        path = stack.pop()
        if path[-1] == goal:
            return path
        for child in graph[path[-1]]:
            stack.append(path + [child])
"""
IN_PROLOG = """\
solve(N, P) :- dfs([], N, P).
dfs(Path, N, [N|Path]) :- goal(N).
dfs(Path, N, Solution) :-
    s(N, M),
    (   member(M, Path)
    ->  fail
    ;   true
    ),
    dfs([N|Path], M, Solution).
"""
CRASHES = {
    "misspelt.py": (RECURSIVE.replace("not in path", "not in pth"), "a", 7),
    "list_plus_node.py": (WITH_A_STACK.replace("+ [child]", "+ child"), "a", 8),
    "dead_end.py": (RECURSIVE.replace("in children:", "in children or children[0]:"), "abc", 6),
    "unbound.pl": (IN_PROLOG.replace("fail", "Count is Count + 1"), "ab", 6),
    "misspelt.pl": (IN_PROLOG.replace("fail", "fial"), "ab", 6),
    "misspelt_member.pl": (IN_PROLOG.replace("member", "membr"), "a", 5),
}


def with_a_cycle():
    arcs = {"a": "bd", "b": "ac", "c": "", "d": ""}
    return Problem("a", lambda node: [(child, 1) for child in arcs[node]], "d".__eq__)


@pytest.mark.parametrize("name", CRASHES)
def test_a_crash_is_the_last_step_and_has_its_line(write, name):
    text, expanded, line = CRASHES[name]
    found = trace(with_a_cycle(), program=write(name, text))
    assert [step.state for step in found.steps if step.kind == "expand"] == list(expanded)
    last = found.steps[-1]
    assert (last.kind, last.prolog_line or last.python_line) == ("crash", line)
    assert found.result.status == "error"
    assert found.result.reason.startswith(f"line {line}: ")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.py", WITH_A_STACK.replace("stack.pop()", "stack[-1]")),
        ("p.pl", "solve(N, [N]) :- goal(N).\nsolve(N, [N|P]) :- s(N, M), solve(N, P)."),
    ],
)
def test_one_node_over_and_over_is_called_that(write, name, text):
    found = trace(load_problem("tree"), program=write(name, text), max_steps=200)
    assert found.result.status == "limit"
    assert found.result.reason.startswith("it expands one node, ")


def test_a_sound_search_that_is_cut_is_not_blamed(write):
    found = trace(load_problem("tree"), program=write("p.pl", IN_PROLOG), max_steps=1)
    assert found.result.reason.startswith("the limit of 1 step")


def test_left_recursion_is_called_that(write):
    text = "s(a,b). goal(b).\nsolve(N, [N]) :- goal(N).\nsolve(N, [N|P]) :- solve(M, P), s(N, M)."
    found = trace(load_problem("tree"), program=write("p.pl", text), entry="solve(Start, Path)")
    assert found.result.reason.startswith("it recurses before it moves")
    assert [step.kind for step in found.steps] == ["test"]


def test_a_step_with_no_line_names_none(cli, write):
    shown = cli("trace", "tree", "--program", write("p.py", WITH_A_STACK)).out
    assert (" f is a goal" in shown, "?" in shown) == (True, False)


@pytest.mark.parametrize(
    ("suffix", "main", "search", "line"),
    [
        (".pl", ":- consult(searches).\ngo(N, P) :- solve(N, P).", IN_PROLOG, 4),
        (".py", "from searches import dfs\nprint(dfs({1: [2]}, 1, 2))", WITH_A_STACK, 7),
        (
            ".py",
            "import searches\ndef go(graph, start, goal): return searches.dfs(graph, start, goal)",
            WITH_A_STACK,
            7,
        ),
    ],
    ids=["consulted", "imported", "wrapped"],
)
def test_a_search_in_another_file_is_shown_there(write, suffix, main, search, line):
    write(f"searches{suffix}", search)
    found = trace(load_problem("tree"), program=write(f"main{suffix}", main))
    assert found.program.text == search
    assert {step.rule for step in found.steps if step.kind == "expand"} == {f"line {line}"}
