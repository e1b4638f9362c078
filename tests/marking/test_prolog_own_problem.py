"""Prolog searches that lean on their own problem, or whose fault a run on it might hide."""

import pytest

ROADS = """
start(s). goal(t).
road(s, a, 1). road(s, b, 4). road(s, z, 1). road(a, b, 1). road(a, c, 6).
road(b, c, 2). road(b, d, 3). road(c, t, 4). road(d, t, 5).
move(A, B, C) :- road(A, B, C) ; road(B, A, C).
h(s, 6). h(a, 5). h(b, 4). h(c, 3). h(d, 2). h(z, 6). h(t, 0).
main :- start(S), search(S, Path), print(Path).
"""
A_STAR = r"""
search(S, Path) :- best([0-[S]], Back), reverse(Back, Path).
best([_-[N|P]|_], [N|P]) :- goal(N), !.
best([_-[N|P]|Rest], Path) :-
    findall(F-[M,N|P], (move(N, M, _), \+ member(M, P), g([M,N|P], G), h(M, H), F is G + H), New),
    append(Rest, New, All), keysort(All, Queue), best(Queue, Path).
g([_], 0).
g([M,N|P], G) :- move(N, M, C), !, g([N|P], Before), G is Before + C.
"""
BACKWARDS = A_STAR.replace("move(N, M, C)", "move(M, N, C)")
BY_ZERO = A_STAR.replace("goal(N), !", "h(N, 0), !")


def test_costs_may_be_added_up_backwards_on_two_way_roads(grade):
    assert grade("a-star", ROADS + BACKWARDS)["verdict"] == "pass"


def test_a_goal_may_be_known_by_its_estimate(grade):
    assert grade("a-star", ROADS + BY_ZERO)["verdict"] in ("pass", "review")


@pytest.mark.parametrize("search", [BACKWARDS, BY_ZERO], ids=["backwards", "by zero"])
def test_such_a_search_does_not_pass_if_it_is_greedy(grade, search):
    assert grade("a-star", ROADS + search.replace("F is G + H", "F = H"))["verdict"] != "pass"


def test_two_runs_of_an_a_star_are_no_passes_of_ida_star(grade):
    twice = """
show(S, By) :- best([0-[S]], By, Path), print(Path).
compare :- show(s, h), show(s, low).
low(N, H) :- h(N, Whole), H is Whole // 2.
"""
    told = A_STAR.split("\n", 2)[2].replace("h(M, H)", "call(By, M, H)")
    told = told.replace("|_], ", "|_], _, ").replace("Rest], ", "Rest], By, ")
    told = told.replace("best(Queue, ", "best(Queue, By, ")
    roads = ROADS.partition("main")[0]
    assert grade("a-star", roads + told + twice)["verdict"] in ("pass", "review")


COUNTING = """
start(n(0)).
next(n(A), n(B)) :- member(D, [3, -1, 2]), B is A + D, between(0, 9, B).
main :- start(S), search(S, Path), print(Path).
"""


@pytest.mark.parametrize(
    ("end", "verdict"), [("[n(A)|P], [n(A)|P]", "pass"), ("[n(A)|P], P", "review")]
)
def test_a_path_without_its_goal_does_not_pass(grade, end, verdict):
    search = rf"""
search(S, Path) :- deep([S], Path).
deep({end}) :- A =:= 7.
deep([N|P], Path) :- next(N, M), \+ member(M, P), deep([M,N|P], Path).
"""
    assert grade("depth-first", COUNTING + search)["verdict"] == verdict


def test_deepening_with_no_cycle_check_does_not_pass_as_breadth_first(grade):
    search = """
search(S, Path) :- length(Path, _), down(S, Path).
down(n(A), [n(A)]) :- A =:= 9.
down(N, [N|Path]) :- next(N, M), down(M, Path).
"""
    both_ways = COUNTING.replace("[3, -1, 2]", "[2, -2, 1, -1]")
    assert grade("breadth-first", both_ways + search)["verdict"] != "pass"
