"""A submission is taken as it is, and judged by its method as well as its answers."""

import json
import shutil
from pathlib import Path

import pytest

from pyswip_bridge import ALGORITHMS
from pyswip_bridge.student.graphs import PROBE
from pyswip_bridge.student.methods import method_trees

WORK = Path(__file__).with_name("coursework")
COURSEWORK = [
    ("breadth-first", "own_names.pl", "pass", "wide/2"),
    ("breadth-first", "no_graph.pl", "pass", "wide/2"),
    ("breadth-first", "goal_argument.pl", "pass", "wide/3"),
    ("breadth-first", "wrapped_queue.pl", "pass", "решить/2"),
    ("breadth-first", "seen.pl", "pass", "вширину/2"),
    ("breadth-first", "arg_order.py", "pass", "wide"),
    ("11.1", "counter.pl", "pass", "вглубину1/2"),
    ("11.1", "nb_counter.pl", "pass", "вглубину1/2"),
    ("11.1", "flag.pl", "pass", "вглубину1/2"),
    ("11.1", "english.pl", "pass", "depthfirst1/2"),
    ("11.1", "prints_a_message.pl", "pass", "вглубину1/2"),
    ("11.2", "two_versions.pl", "pass", "вглубину3/4"),
    ("11.1", "starter_reading.pl", "fail", "argument is a path"),
    ("depth-first", "slide_idiom.py", "fail", "yield from"),
    ("depth-first", "no_cycle_check.pl", "fail", "No cycle check"),
    ("11.1", "bfs_as_dfs.pl", "fail", "This is breadth-first search"),
    ("iterative-deepening", "depth5.pl", "fail", "gives up"),
    ("a-star", "no_h.pl", "fail", "This is uniform-cost search"),
    ("a-star", "minus_h.pl", "fail", "g − h"),
    ("11.4", "otobr_fails.pl", "fail", "prints the picture and then fails"),
]


@pytest.mark.parametrize(("exercise", "name", "verdict", "said"), COURSEWORK)
def test_coursework(cli, exercise, name, verdict, said):
    (row,) = cli("check", exercise, WORK / name, "--json", "--timeout", "60").json["results"]
    assert row["verdict"] == verdict, row
    assert said in (row["entry"] if verdict == "pass" else row["hint"])


# Those that really are that algorithm too.
ALSO = {
    "depth-first": {"depth-first-path"},
    "depth-limited": {"depth-limited-acyclic"},
    "best-first": {"a-star"},
    "a-star": {"best-first"},
}


@pytest.mark.parametrize("exercise", ALGORITHMS)
def test_each_listing_passes_only_as_what_it_is(cli, tmp_path, exercise):
    for algorithm in ALGORITHMS.values():
        shutil.copy(algorithm.prolog_file, tmp_path)
        shutil.copy(algorithm.python_file, tmp_path)
    rows = cli("check", exercise, tmp_path, "--json", "--timeout", "60").json["results"]
    right = {ALGORITHMS[name].stem for name in {exercise, *ALSO.get(exercise, [])}}
    wrong = [
        row
        for row in rows
        if row["verdict"] != ("pass" if Path(row["file"]).stem in right else "fail")
    ]
    assert (len(rows), wrong) == (2 * len(ALGORITHMS), [])


RIGHT = {
    "goal tested on generation": (
        "breadth-first",
        """
        def look(graph, a, b):
            if a == b: return [a]
            came, queue = {a: None}, [a]
            while queue:
                node = queue.pop(0)
                for child in reversed(graph.get(node, [])):
                    if child not in came:
                        came[child] = node
                        if child == b:
                            path = [b]
                            while came[path[-1]]: path.append(came[path[-1]])
                            return path
                        queue.append(child)
        """,
    ),
    "a stack, a set and a global graph": (
        "depth-first",
        """
        roads = {"A": {"B"}, "B": set()}
        def walk(first, last, seen=set()):
            stack = [(first, [first])]
            while stack:
                node, path = stack.pop()
                if node == last:
                    print("Found:", " -> ".join(path))
                    return
                if node not in seen:
                    seen.add(node)
                    stack += [(n, path + [n]) for n in roads[node] - seen]
        walk(input("From? "), "B")
        """,
    ),
    "a class, with nodes that know their parents": (
        "a-star",
        """
        import heapq
        class Node:
            def __init__(self, state, parent, g): self.state, self.parent, self.g = state, parent, g
            def __lt__(self, other): return self.g < other.g
        class Map:
            def __init__(self, adjacency): self.roads = adjacency
            def h(self, node): return {"A": 1}[node]
            def route(self, start, stop):
                heap, best = [(0, Node(start, None, 0))], {start: 0}
                while heap:
                    node = heapq.heappop(heap)[1]
                    if node.state == stop: return node
                    for child in self.roads[node.state]:
                        g = node.g + self.roads[node.state][child]["weight"]
                        if g < best.get(child, 1e9):
                            best[child] = g
                            heapq.heappush(heap, (g + self.h(child), Node(child, node, g)))
        """,
    ),
    "deepening that never gives up": (
        "iterative-deepening",
        """road(a, b). end(b).
        find(S, P) :- length(P, _), P = [S|_], walk(P).
        walk([N]) :- end(N).
        walk([A, B|P]) :- road(A, B), walk([B|P]).""",
    ),
    "actions, a guard and a start of its own": (
        "depth-first",
        """initial(0). final(2). act(_, up). do(N, up, M) :- M is N + 1. legal(N) :- N < 3.
        main(P) :- initial(S), dfs(S, [S], P).
        dfs(S, V, V) :- final(S).
        dfs(S, V, P) :- act(S, A), do(S, A, T), legal(T), not(member(T, V)), dfs(T, [T|V], P).""",
    ),
    "a guard and a cycle check that share a predicate": (
        "depth-first",
        """in(X, [X|_]). in(X, [_|T]) :- in(X, T). bad([c]). door(a, b).
        way(G, G, V, V).
        way(N, G, V, P) :- door(N, M), bad(B), \\+ in(M, B), \\+ in(M, V), way(M, G, [M|V], P).""",
    ),
    "a limit that counts nodes": (
        "depth-limited",
        """e(a, b).
        lim(G, G, [G], D) :- D > 0.
        lim(N, G, [N|P], D) :- D > 1, (e(N, M) ; e(M, N)), E is D - 1, lim(M, G, P, E).""",
    ),
    "coordinates": (
        "greedy",
        """at(a, 1, 2). at(b, 3, 4). way(a, b).
        far(N, G, D) :- at(N, X, Y), at(G, U, V), D is sqrt((X-U)**2 + (Y-V)**2).
        near([_-[G|P]|_], G, [G|P]).
        near([_-[N|P]|Q], G, R) :-
            findall(D-[M,N|P], (way(N, M), \\+ member(M, [N|P]), far(M, G, D)), New),
            append(New, Q, All), keysort(All, Sorted), near(Sorted, G, R).
        run(S, G) :- near([0-[S]], G, R), write(R).""",
    ),
    "printing of many kinds": (
        "11.1",
        """вглубину1([X|P], [X|P]) :- цель(X), format(user_error, "~w", [X]), write(user_output, X),
            print_message(warning, format("a", [])), write_term(X, [quoted(true)]), nl(user_output),
            portray_clause(P), format(atom(_), "~w", [X]), get_time(_), statistics(cputime, _).
        вглубину1([X|P], R) :- после(X, Y), \\+ member(Y, [X|P]), time(вглубину1([Y,X|P], R)).""",
    ),
}


@pytest.mark.parametrize(("exercise", "text"), RIGHT.values(), ids=RIGHT)
def test_what_the_algorithm_leaves_open(grade, exercise, text):
    row = grade(exercise, text)
    assert row["verdict"] == "pass", row


@pytest.mark.parametrize(
    ("exercise", "text", "reason"),
    [
        (
            "breadth-first",
            "вширину(S, P) :- w([S], P). w([9|P], P). w([N|P], R) :- M is N + 1, w([M,N|P], R).",
            "no search was found",
        ),
        (
            "breadth-first",
            (WORK / "arg_order.py")
            .read_text()
            .replace(
                "    queue = [[",
                "    successors = {n: list(successors[n]) for n in successors}.get\n    queue = [[",
            ),
            "reads the graph ahead",
        ),
    ],
    ids=range(2),
)
def test_without_evidence_it_is_left_for_review(grade, exercise, text, reason):
    row = grade(exercise, text)
    assert (row["verdict"], reason in row["message"]) == ("review", True), row


def test_a_search_that_only_says_whether_there_is_a_path_fails(grade):
    row = grade("depth-first", "s(a, b). can(X, X). can(X, Y) :- s(X, Z), can(Z, Y).")
    assert (row["verdict"], "does not give one" in row["message"]) == ("fail", True), row


def test_our_estimates_are_consistent():
    assert all(tree.is_consistent for tree in [PROBE, *method_trees()])


def test_one_student_leaves_nothing_for_the_next(cli, write, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    right = (WORK / "english.pl").read_text()
    first = write("class/1.pl", ":- nb_setval(k, 1). :- op(700, xfx, ~>). helper. " + right)
    write("class/2.pl", "a ~> b. " + right)
    write("class/3.pl", right.replace("goal(N).", "goal(N), \\+ nb_current(k, _)."))
    write(
        "class/4.pl",
        right.replace("depthfirst1", "вглубину1").replace("goal(N).", "goal(N), helper."),
    )
    rows = cli("check", "11.1", first.parent, "--json").json["results"]
    assert [row["verdict"] == "pass" for row in rows] == [True, False, True, False], json.dumps(
        rows
    )


@pytest.mark.parametrize(
    ("exercise", "text", "expected"),
    [
        (
            "depth-limited",
            """
            def dls(graph, node, goal, limit, seen=None):
                seen = seen or {node}
                if node == goal: return [node]
                for child in graph[node] if limit else []:
                    if child not in seen and not seen.add(child):
                        if path := dls(graph, child, goal, limit - 1, seen): return [node] + path
            """,
            "[n1,n4,n5,n6]",
        ),
        (
            "breadth-first",
            """b([[G|P]|_], G, [G|P]).
            b([[N|P]|Q], G, R) :- bagof([M,N|P], s(N, M), New), append(Q, New, A), b(A, G, R).""",
            "[n3,n1]",
        ),
    ],
    ids=["a visited set that branches share", "a dead end stops it"],
)
def test_usual_faults_under_names_of_their_own(grade, exercise, text, expected):
    row = grade(exercise, text)
    assert (row["verdict"], row["expected"].startswith(expected)) == ("fail", True), row


IN_A_COLUMN = """
    walk([G|P], G, [G|P]).
    walk([X|P], G, R) :- road(X, Y), {check} walk([Y,X|P], G, R).
    show([]).
    show([X|P]) :- {show}.
    go(S, G) :- writeln('--- the way'), walk([S], G, R), show(R){more}.
    road(a, b).
"""


@pytest.mark.parametrize("more", ["", ", fail"])
@pytest.mark.parametrize("show", ["show(P), writeln(X)", "format('at ~w~n', [X]), show(P)"])
def test_a_path_that_is_printed_a_node_to_a_line(grade, show, more):
    right = IN_A_COLUMN.format(check="\\+ member(Y, [X|P]),", show=show, more=more)
    assert grade("depth-first", right, "--entry", "go")["verdict"] == "pass"
    assert "depth-first search, not" in grade("breadth-first", right, "--entry", "go")["hint"]
    looping = IN_A_COLUMN.format(check="", show=show, more=more)
    assert grade("depth-first", looping, "--entry", "go")["verdict"] in ("fail", "limit")


def test_visits_that_are_printed_as_the_path(grade):
    text = """
        def bfs(graph, start, goal):
            queue, seen = [start], []
            while queue and goal not in seen:
                seen.append(queue.pop(0))
                queue += [n for n in graph[seen[-1]] if n not in seen + queue]
            print("path:", seen)
    """
    row = grade("breadth-first", text)
    assert (row["verdict"], "order of its visits" in row["hint"]) == ("fail", True)
