"""A walk back along parents, which rebuilds the path, is no search."""

import pytest

JUGS = """
from collections import deque
def steps(s):
    a, b = s
    into_b, into_a = min(a, 3 - b), min(b, 4 - a)
    return [(4, b), (a, 3), (0, b), (a, 0), (a - into_b, b + into_b), (a + into_a, b - into_a)]
def bfs():
    queue, parent = deque([(0, 0)]), {{(0, 0): None}}
    while queue:
        s = queue.popleft()
        if s[0] == 2:
            return parent, s
        for t in steps(s):
            if t not in parent:
                parent[t] = {entry}
                queue.append(t)
def back(parent, s):
    {walk}
print(back(*bfs()))
"""
LOOP = """path = [s]
    while parent[s]:
        {step}
        path.append(s)
    return path[::-1]"""
WALKS = {
    "a loop": ("s", LOOP.format(step="s = parent[s]")),
    "with moves": ("s, 'pour'", LOOP.format(step="s, move = parent[s]")),
    "recursion": ("s", "return back(parent, parent[s]) + [s] if parent[s] else [s]"),
}
ROADS = "[a-b, a-c, b-d, b-a, c-e, c-f, d-f, e-g, f-h]"
IN_PROLOG = f"""
:- dynamic parent/2.
edge(X, Y) :- member(X-Y, {ROADS}).
bfs([G|_], G) :- !.
bfs([N|Q], G) :- findall(M, (edge(N, M), \\+ parent(M, _)), Ms), note(Ms, N),
    append(Q, Ms, Q1), bfs(Q1, G).
note([], _).
note([M|Ms], N) :- assertz(parent(M, N)), note(Ms, N).
back(S, S, [S]) :- !.
back(S, N, [N|P]) :- parent(N, M), back(S, M, P).
main :- assertz(parent(a, none)), bfs([a], h), back(a, h, R), reverse(R, P), writeln(P).
"""


def searches_in(cli, path):
    report = cli("explain", path, "--json").json
    assert report["findings"] == []
    return {each["entry"]: each["method"] for each in report["searches"]}


@pytest.mark.parametrize(("entry", "walk"), WALKS.values(), ids=WALKS)
def test_in_python(cli, write, entry, walk):
    path = write("jugs.py", JUGS.format(entry=entry, walk=walk))
    assert searches_in(cli, path) == {"bfs": "breadth-first"}


def test_in_prolog(cli, write):
    path = write("roads.pl", IN_PROLOG)
    assert searches_in(cli, path) == {"bfs/2": "breadth-first"}
    (row,) = cli("check", "depth-first", path, "--json").json["results"]
    assert (row["verdict"], row["entry"]) == ("fail", "bfs/2")


def test_a_graph_that_a_python_file_builds_is_searched(cli, write):
    text = """
        graph = {}
        for node, following in zip("abc", "bcd"):
            graph[node] = [following]
        graph["d"] = []
        def dfs(graph, path, goal):
            if path[-1] == goal:
                return path
            for node in graph[path[-1]]:
                if node not in path and (found := dfs(graph, path + [node], goal)):
                    return found
        print(dfs(graph, ["a"], "d"))
    """
    assert searches_in(cli, write("line.py", text)) == {"dfs": "depth-first"}


def test_a_graph_that_a_prolog_loop_asserts_is_searched(cli, write):
    text = f"""
        :- dynamic edge/2.
        add([]).
        add([X-Y|Arcs]) :- assertz(edge(X, Y)), add(Arcs).
        dfs(G, G, Path, Path).
        dfs(N, G, Seen, Path) :- edge(N, M), \\+ member(M, Seen), dfs(M, G, [M|Seen], Path).
        main :- add({ROADS}), dfs(a, h, [a], Path), writeln(Path).
    """
    assert [*searches_in(cli, write("roads.pl", text)).values()] == ["depth-first"]
