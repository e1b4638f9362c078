"""A search that is tied to its own states: what it takes to pass, and which faults are found."""

import pytest

from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.submission import Ended, Verdict

# A walker on a board pays more for some steps than for others. Every search below looks inside a
# state in its own body, so it cannot be given our graphs.
BOARD = """
step(at(X, Y), east, at(Z, Y), Cost) :- X < 3, Z is X + 1, Cost is 1 + (X * 3 + Y * 5) mod 7.
step(at(X, Y), north, at(X, Z), Cost) :- Y < 3, Z is Y + 1, Cost is 1 + (X * 5 + Y * 2) mod 4.
step(at(X, Y), west, at(Z, Y), 2) :- X > 0, Z is X - 1.
away(at(X, Y), H) :- H is 6 - X - Y.
"""
ANY_METHOD = """
walk(Way, Steps) :- loop(Way, [node(at(0, 0), 0, [])], [], Steps).
loop(_, [node(at(X, Y), _, Steps)|_], _, Steps) :- X + Y =:= 6, !.
loop(Way, [node(At, _, _)|Open], Closed, Steps) :-
    memberchk(At, Closed), !, loop(Way, Open, Closed, Steps).
loop(Way, [node(At, G, Done)|Open], Closed, Steps) :-
    findall(node(To, Sum, [Step|Done]), (step(At, Step, To, Cost), Sum is G + Cost), New),
    join(Way, New, Open, All),
    loop(Way, All, [At|Closed], Steps).
join(stack, New, Open, All) :- append(New, Open, All).
join(line, New, Open, All) :- append(Open, New, All).
join(sorted, New, Open, All) :-
    KEEP, append(Open, Kept, Both), map_list_to_pairs(rank, Both, Pairs),
    keysort(Pairs, Sorted), pairs_values(Sorted, All).
rank(node(At, G, _), F) :- away(At, H), F is RANK.
main :- forall(member(Way, [stack, line, sorted]), (walk(Way, Steps), print(Steps), nl)).
"""
FIRST_WAY = "findall(N, (member(N, New), arg(1, N, A), \\+ member(node(A, _, _), Open)), Kept)"


def board(keep="Kept = New", rank="G + H"):
    return BOARD + ANY_METHOD.replace("KEEP", keep).replace("RANK", rank)


@pytest.mark.parametrize("method", ["depth-first", "breadth-first", "a-star"])
def test_a_search_that_takes_its_method_and_gives_moves(grade, method):
    row = grade(method, board())
    assert row["verdict"] == "pass", row
    assert "on its own problem" in row["message"]


def test_a_star_that_keeps_the_first_way_fails(grade):
    row = grade("a-star", board(keep=FIRST_WAY))
    assert row["verdict"] == "fail", row
    assert "keeps the first way" in row["hint"]


def test_greedy_does_not_pass_for_a_star(grade):
    assert grade("a-star", board(rank="H"))["verdict"] in ("fail", "review")
    assert grade("greedy", board(rank="H"))["verdict"] == "pass"


def test_a_method_that_may_be_an_argument_is_not_called_missing(grade):
    text = """
    arc(a, b). arc(b, c). goal(c).
    find(Way, Start, Path) :- loop(Way, [[Start]], Path).
    loop(_, [[Node|Path]|_], [Node|Path]) :- goal(Node).
    loop(Way, [[Node|Path]|Open], Found) :-
        findall([Next, Node|Path], (arc(Node, Next), \\+ member(Next, [Node|Path])), New),
        join(Way, New, Open, All), loop(Way, All, Found).
    join(stack, New, Open, All) :- append(New, Open, All).
    join(line, New, Open, All) :- append(Open, New, All).
    """
    row = grade("breadth-first", text)
    assert row["verdict"] == "review", row
    assert "may take its method as an argument" in row["message"]


RING = """
next(at(X), at(Y)) :- member(Step, [1, 2, -1]), Y is X + Step, between(-1, 8, Y).
roam(at(X), _, [at(X)]) :- X =:= 8.
roam(At, Seen, [At|Path]) :- next(At, To), CHECK, roam(To, [To|Seen], Path).
main :- roam(at(0), [at(0)], Path), print(Path).
"""


def test_depth_first_that_is_lucky_on_its_own_problem_fails(grade):
    row = grade("depth-first", RING.replace("CHECK", "true"))
    assert (row["verdict"], row["got"]) == ("fail", "a search that does not end")
    assert grade("depth-first", RING.replace("CHECK", "\\+ member(To, Seen)"))["verdict"] == "pass"


def test_a_problem_with_no_choice_does_not_settle_a_search(grade):
    text = RING.replace("[1, 2, -1]", "[4]")
    assert (
        grade("depth-first", text.replace("CHECK", "\\+ member(To, Seen)"))["verdict"] == "review"
    )


POUR = """
pour(fill(big), jugs(_, B), jugs(5, B)).
pour(drain(small), jugs(A, _), jugs(A, 0)).
"""


@pytest.mark.parametrize(
    "search",
    [
        # It gives its moves, whose names it spells out.
        """way(Goal, Goal, _, []).
        way(At, Goal, Seen, [fill(J)|Moves]) :-
            pour(fill(J), At, To), CHECK, way(To, Goal, [To|Seen], Moves).""",
        # Its goal stands in the head of a clause.
        """way(jugs(4, B), _, [jugs(4, B)]).
        way(At, Seen, [At|Path]) :- pour(_, At, To), CHECK, way(To, [To|Seen], Path).""",
        # It spells out each state.
        """way(jugs(A, B), jugs(A, B), _, [jugs(A, B)]).
        way(jugs(A, B), Goal, Seen, [jugs(A, B)|Path]) :-
            pour(_, jugs(A, B), To), CHECK, way(To, Goal, [To|Seen], Path).""",
        # Its move is told the size of a jug.
        """top_up(Size, jugs(_, B), jugs(Size, B)).
        way(_, Goal, Goal, _, [Goal]).
        way(Size, At, Goal, Seen, [At|Path]) :-
            top_up(Size, At, To), CHECK, way(Size, To, Goal, [To|Seen], Path).""",
    ],
    ids=["moves", "goal", "states", "parameter"],
)
def test_a_search_with_no_demonstration_is_given_our_graphs(grade, search):
    row = grade("depth-first", POUR + search.replace("CHECK", "\\+ member(To, Seen)"))
    assert row["verdict"] == "pass", row
    assert grade("depth-first", POUR + search.replace("CHECK", "true"))["verdict"] == "fail"


def test_a_search_that_gives_no_path_fails(grade):
    text = "arc(a, b). linked(X, X). linked(X, Z) :- arc(X, Y), linked(Y, Z)."
    row = grade("depth-first", text)
    assert (row["verdict"], "does not give one" in row["message"]) == ("fail", True)


def test_a_goal_of_ours_that_gives_no_answer_costs_one_review():
    submission = PrologSubmission()
    try:
        with pytest.raises(Ended) as ended:
            submission.ask("fail")
    finally:
        submission.close()
    assert ended.value.verdict is Verdict.REVIEW


def test_a_heuristic_beside_the_move_is_not_taken_for_a_guard(grade):
    text = """
    road(a, b, 2). road(b, c, 3). h(a, 4). h(b, 3). h(c, 0).
    astar(Start, Path) :- Goal = c, queue([(0, [Start], 0)], Goal, Path).
    queue([(_, [Goal|Rest], _)|_], Goal, [Goal|Rest]) :- !.
    queue([(_, [At|Rest], G)|Open], Goal, Path) :-
        findall((F, [To, At|Rest], Sum),
                (road(At, To, D), \\+ member(To, [At|Rest]), Sum is G + D, h(To, H), F is Sum + H),
                New),
        append(Open, New, All), sort(All, Sorted), queue(Sorted, Goal, Path).
    """
    assert grade("a-star", text)["verdict"] == "pass"


# The two branches meet only at the goal, so no state has a second way to it.
FORK = """
next(at(X), at(Y)) :- member(Step, [-1, 1]), Y is (X + Step) mod 15.
away(at(X), H) :- H is abs(7 - X) // 2.
astar([_-[at(X)|Path]|_], _, [at(X)|Path]) :- X =:= 7, !.
astar([_-[At|Path]|Open], Seen, Found) :-
    length([At|Path], G),
    findall(F-[To, At|Path], (next(At, To), \\+ member(To, Seen), away(To, H), F is G + H), New),
    findall(To, member(_-[To|_], New), Made), append(MARKED, Seen, Known),
    append(Open, New, All), keysort(All, Sorted), astar(Sorted, Known, Found).
main :- astar([0-[at(0)]], [at(0)], Path), print(Path).
"""


@pytest.mark.parametrize(("marked", "verdict"), [("[At]", "pass"), ("Made", "fail")])
def test_a_star_on_a_problem_with_one_way_to_each_state(grade, marked, verdict):
    row = grade("a-star", FORK.replace("MARKED", marked))
    assert row["verdict"] == verdict, row
