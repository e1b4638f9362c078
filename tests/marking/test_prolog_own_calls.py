"""Which calls of a Prolog file are made in place, and which of their faults are its own."""

import pytest

ROADS = """
start(s). goal(t).
move(s, a, 2). move(s, b, 1). move(a, t, 1). move(b, c, 1). move(c, t, 5).
h(t, 0) :- !.
h(_, 1).
"""
A_STAR = """
best([_-G-[N|P]|_], [N|P], G) :- goal(N), !.
best([_-G-[N|P]|Rest], Path, Cost) :-
    findall(F-G1-[M,N|P], (move(N, M, C), G1 is G + C, h(M, H), F is G1 + H), New),
    append(Rest, New, All), msort(All, Queue), best(Queue, Path, Cost).
astar(Path, Cost) :- start(S), best([0-0-[S]], Path, Cost).
"""
TOO_EARLY = A_STAR.replace("h(M, H), F is G1 + H", "F is G1 + H, h(M, H)")


def test_a_crash_of_a_call_with_only_outputs_is_an_error(grade):
    row = grade("a-star", ROADS + TOO_EARLY)
    assert row["verdict"] == "error"
    assert row["message"].startswith("line 9: is/2")


def test_a_crash_for_want_of_an_input_is_not_the_files_fault(grade):
    limited = "within(Most, Path) :- Limit is Most + 1, astar(Path, Cost), Cost < Limit."
    assert grade("a-star", ROADS + A_STAR + limited, "--entry", "within")["verdict"] != "error"


def test_a_crash_for_want_of_a_preparation_is_not_the_files_fault(grade):
    counting = A_STAR.replace(":- start(S),", ":- nb_getval(runs, _), start(S),")
    assert grade("a-star", ROADS + counting + "reset :- nb_setval(runs, 0).")["verdict"] == "pass"


MENU = r"""
deep([N|P], [N|P]) :- goal(N).
deep([N|P], Path) :- move(N, M, _), \+ member(M, [N|P]), deep([M,N|P], Path).
wide([[N|P]|_], [N|P]) :- goal(N).
wide([[N|P]|Rest], Path) :-
    bagof([M,N|P], C^move(N, M, C), New), join(Rest, New, Queue), wide(Queue, Path).
dfs(S, Path) :- deep([S], Path).
bfs(S, Path) :- wide([[S]], Path).
run(depth) :- start(S), dfs(S, Path), print(Path).
run(breadth) :- start(S), bfs(S, Path), print(Path).
"""


@pytest.mark.parametrize(
    ("exercise", "verdict"), [("depth-first", "pass"), ("breadth-first", "error")]
)
def test_each_clause_of_a_menu_is_run(grade, exercise, verdict):
    row = grade(exercise, ROADS + MENU)
    assert row["verdict"] == verdict
    assert ("unknown predicate join/3" in (row["message"] or "")) == (verdict == "error")


COUNTING = r"""
next(n(A), n(B)) :- A < 9, member(D, [3, 1, -2]), B is A + D, B >= 0.
done(n(A)) :- A =:= 8.
wide([[n(A)|P]|_], [n(A)|P]) :- A > 7, done(n(A)), !.
wide([[N|P]|Rest], Path) :-
    findall([M,N|P], (next(N, M), \+ member(M, P)), New),
    append(Rest, New, Queue), wide(Queue, Path).
"""


@pytest.mark.parametrize(
    "call",
    [
        "start(n(0)). main(Path) :- start(S), wide([[S]], Path).",
        "main(Path, Size) :- wide([[n(0)]], Path), length(Path, Size).",
        "% Try ?- time(wide([[n(0)]], Path)).  It is quick.",
    ],
    ids=["a path", "two outputs", "a comment"],
)
def test_a_search_that_looks_inside_its_states_is_run_as_its_author_would(grade, call):
    row = grade("breadth-first", COUNTING + call)
    assert row["verdict"] == "pass"
    assert "on its own problem" in row["message"]


def test_each_query_in_a_comment_is_run(grade):
    choosing = r"""
deep([n(A)|P], [n(A)|P]) :- done(n(A)), !.
deep([N|P], Path) :- next(N, M), \+ member(M, P), deep([M,N|P], Path).
solve(How, Path) :- ( How == dfs -> deep([n(0)], Path) ; How == bfs -> wide([[n(0)]], Path) ).
% ?- solve(dfs, Path).
% ?- solve(bfs, Path).
"""
    assert grade("breadth-first", COUNTING + choosing)["verdict"] == "pass"


def test_a_table_of_estimates_lists_no_starts(cli, write):
    told = A_STAR.replace("astar(Path, Cost) :- start(S),", "astar(S, Path, Cost) :- far(S, _),")
    path = write("work.pl", ROADS + told + "far(s, 2). far(a, 1). far(b, 3).")
    assert cli("solve", path, "--json").json["answers"][0]["path"] == ["s", "a", "t"]


TWO_SEARCHES = """
version = 1
[[part]]
kind = "search"
algorithm = "depth-first"
[[part]]
kind = "search"
algorithm = "breadth-first"
"""
UNNAMED = r"""
one(N, [N]) :- goal(N).
one(N, [N|Path]) :- move(N, M, _), one(M, Path).
two([[N|P]|_], [N|P]) :- goal(N).
two([[N|P]|Rest], Path) :-
    findall([M,N|P], (move(N, M, _), \+ member(M, [N|P])), New), JOIN, two(Queue, Path).
"""


@pytest.mark.parametrize(
    ("join", "verdict"),
    [("append(New, Rest, Queue)", "review"), ("append(Rest, New, Queue)", "fail")],
)
def test_a_failed_breadth_first_search_earns_nothing_as_depth_first(grade, write, join, verdict):
    row = grade(write("lab.toml", TWO_SEARCHES), ROADS + UNNAMED.replace("JOIN", join))
    assert row["parts"][0]["verdict"] == verdict


DEEPENING = r"""
road(s, a). road(s, b). road(a, t). road(b, t).
down([T|P], T, [T|P], 0).
down([N|P], T, Path, D) :-
    D > 0, road(N, M), \+ member(M, P), E is D - 1, down([M,N|P], T, Path, E).
go :- between(0, CAP, D), down([s], t, Path, D), print(Path).
"""


@pytest.mark.parametrize(("cap", "verdict"), [("inf", "pass"), ("3", "review")])
def test_our_graphs_may_pass_a_search_with_a_start_of_its_own_but_not_fail_it(grade, cap, verdict):
    assert grade("iterative-deepening", DEEPENING.replace("CAP", cap))["verdict"] == verdict


def test_a_walk_back_along_asserted_parents_is_no_search(grade):
    text = r"""
:- dynamic parent/2.
wide([N|_], N) :- goal(N), !.
wide([N|Rest], End) :-
    findall(M, (move(N, M, _), \+ parent(M, _), assertz(parent(M, N))), New),
    append(Rest, New, Queue), wide(Queue, End).
back(N, [N]) :- start(N), !.
back(N, [N|Path]) :- parent(N, M), back(M, Path).
main(Path) :- start(S), wide([S], End), back(End, Path).
"""
    row = grade("depth-first", ROADS + text)
    assert row["verdict"] != "pass"
    assert row["entry"] != "back/2"
