"""Prolog searches as coursework has them. Each kind that can pass has faulty variants that fail."""

import pytest

from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.submission import Text

NEIGHBOURS = """
near(p, [ITEM]). h(p, 1). h(q, 0).
route(From, To, Way) :- best([0-0-[From]], To, Way).
best([_-_-[To|Back]|_], To, [To|Back]).
best([_-G-[At|Back]|Rest], To, Way) :-
    findall(F-Sum-[Next,At|Back],
            ( near(At, Items), member(SHAPE, Items), \\+ member(Next, [At|Back]),
              Sum is G + Cost, h(Next, H), F is RANK ),
            New),
    append(Rest, New, All), keysort(All, Sorted), best(Sorted, To, Way).
"""


@pytest.mark.parametrize(
    ("item", "shape"),
    [("(q, 4)", "(Next, Cost)"), ("4-q", "Cost-Next"), ("[q, 4]", "[Next, Cost]")],
)
def test_a_list_of_neighbours_with_costs(grade, item, shape):
    text = NEIGHBOURS.replace("ITEM", item).replace("SHAPE", shape)
    assert grade("a-star", text.replace("RANK", "Sum + H"))["verdict"] == "pass"
    assert grade("a-star", text.replace("RANK", "Cost + H"))["verdict"] == "fail"


def test_greedy_search_with_no_cycle_check_is_left_to_the_teacher(grade):
    text = NEIGHBOURS.replace("ITEM", "q-4").replace("SHAPE", "Next-Cost").replace("RANK", "H")
    assert grade("greedy", text)["verdict"] == "pass"
    unchecked = text.replace("\\+ member(Next, [At|Back])", "true")
    assert grade("greedy", unchecked.replace("F is H", "F is Sum + H"))["verdict"] == "fail"
    row = grade("greedy", unchecked)
    assert (row["verdict"], "round a cycle" in row["message"]) == ("review", True), row


GOAL_IN_THE_BODY = """
lane(mill, ford). lane(ford, castle).
spread([[At|Back]|_], [At|Back]) :- At = castle.
spread([[At|Back]|Rest], Way) :-
    findall([Next,At|Back], (lane(At, Next), \\+ member(Next, [At|Back])), New),
    append(Rest, New, Queue), spread(Queue, Way).
"""
WITHIN_DEPTH = """
pour(Size, jar(Now), jar(Then)) :- Then is (Now + 3) mod Size.
dive(_, Want, _, [jar(Want)|Back], [jar(Want)|Back]).
dive(Size, Want, Depth, [At|Back], Way) :-
    Depth > 0, Less is Depth - 1, pour(Size, At, Next), dive(Size, Want, Less, [Next,At|Back], Way).
deeper(Size, Want, Depth, Way) :- dive(Size, Want, Depth, [jar(0)], Way).
deeper(Size, Want, Depth, Way) :- More is Depth + 1, deeper(Size, Want, More, Way).
measure(Size, Want, Way) :- deeper(Size, Want, 0, Way).
"""
BESIDE_ANOTHER_SEARCH = """
hop(X, Y) :- member(Step, [1, 2]), Y is X + Step.
exactly(0, [To|Back], To, [To|Back]).
exactly(N, [At|Back], To, Way) :-
    N > 0, M is N - 1, hop(At, Next), exactly(M, [Next,At|Back], To, Way).
down([To|Back], To, [To|Back]).
down([At|Back], To, Way) :-
    hop(At, Next), \\+ member(Next, [At|Back]), down([Next,At|Back], To, Way).
both(From, To) :- down([From], To, _), between(0, 50, N), exactly(N, [From], To, _).
"""
MOVE_TO_A_LINE = """
lane(mill, ford).
walk(To, To, _, Moves) :- show(Moves).
walk(At, To, Seen, Moves) :-
    lane(At, Next), \\+ member(Next, Seen), walk(Next, To, [Next|Seen], [At-Next|Moves]).
show([]).
show([At-Next|Earlier]) :- show(Earlier), format("~w to ~w~n", [At, Next]).
"""
PARENT_IN_THE_NODE = """
lane(mill, ford).
spread([node(To, Parent)|_], To, node(To, Parent)).
spread([node(At, Parent)|Rest], To, Found) :-
    findall(node(Next, node(At, Parent)), lane(At, Next), New),
    append(Rest, New, Queue), spread(Queue, To, Found).
route(From, To, Found) :- spread([node(From, none)], To, Found).
"""
NO_PROBLEM = """
wander(To, To, _, [To]).
wander(At, To, Seen, [At|Way]) :-
    borders(At, Next), \\+ member(Next, [At|Seen]), wander(Next, To, [At|Seen], Way).
"""


@pytest.mark.parametrize(
    ("method", "text", "right", "wrong"),
    [
        ("breadth-first", GOAL_IN_THE_BODY, "Rest, New, Queue", "New, Rest, Queue"),
        ("iterative-deepening", WITHIN_DEPTH, "Depth + 1", "Depth + 3"),
        ("iterative-deepening", BESIDE_ANOTHER_SEARCH, "between(0, 50, N)", "member(N, [3, 1, 2])"),
        ("depth-first", MOVE_TO_A_LINE, "[Next|Seen]", "Seen"),
        ("depth-first", NO_PROBLEM, "[At|Seen], Way", "Seen, Way"),
        ("breadth-first", PARENT_IN_THE_NODE, "Rest, New, Queue", "New, Rest, Queue"),
    ],
    ids=["goal in the body", "own start", "counter", "printed moves", "no problem", "parents"],
)
def test_a_search_is_given_our_graphs(grade, method, text, right, wrong):
    row = grade(method, text)
    assert row["verdict"] == "pass", row
    row = grade(method, text.replace(right, wrong))
    assert row["verdict"] == "fail", row


@pytest.mark.parametrize(
    "meant", ["border(a, b).", "border(X, Y) :- Y is X + 1.", "borders(X, Y, 1) :- Y is X + 1."]
)
def test_a_misspelt_successor_is_not_supplied(grade, meant):
    row = grade("depth-first", NO_PROBLEM + meant)
    assert (row["verdict"], "borders/2" in row["message"]) == ("error", True), row


def test_a_missing_helper_is_not_taken_for_the_problem(grade):
    assert grade("depth-first", NO_PROBLEM.replace("member", "among"))["verdict"] != "pass"


ACTIONS = """
plan(Plan) :- first_state(At), best([0-node(At, 0, [])], [], Back), reverse(Back, Plan).
best([_-node(At, _, Back)|_], _, Back) :- last_state(At), !.
best([_-node(At, _, _)|Rest], Done, Plan) :- member(At, Done), !, best(Rest, Done, Plan).
best([_-node(At, G, Back)|Rest], Done, Plan) :-
    findall(Action, allowed(Action, At), Actions),
    children(Actions, node(At, G, Back), New),
    append(Rest, New, All), keysort(All, Queue), best(Queue, [At|Done], Plan).
children([], _, []).
children([Action|Actions], node(At, G, Back), [F-node(Next, Sum, [Action|Back])|New]) :-
    outcome(Action, At, Next), price(Action, Cost), Sum is G + Cost, h(Next, H), F is Sum + H,
    children(Actions, node(At, G, Back), New).
"""


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("", "", "pass"),
        ("price(Action, Cost)", "Cost = 1", "pass"),
        ("price(Action, Cost)", "fee(At, Next, Cost)", "pass"),
        ("(Action, At", "(At, Action", "pass"),
        ("F is Sum + H", "F is H", "fail"),
        ("Sum is G + Cost", "Sum is Cost", "fail"),
        ("keysort(All, Queue)", "Queue = All", "fail"),
        ("price(Action, Cost)", "price(At, Action, Next, Cost)", "review"),
        ("keysort(All, Queue)", "in_order(All, Queue)", "error"),
        ("append(Rest", "conc(Rest", "error"),
        ("price(Action, Cost)", "Cost = 1, \\+ among(Next, Back)", "error"),
        ("price(Action, Cost)", "Cost = 1, wirte(Next)", "error"),
    ],
)
def test_actions_that_are_left_to_another_file(grade, old, new, verdict):
    row = grade("a-star", ACTIONS.replace(old, new))
    assert row["verdict"] == verdict, row


MAZE = """
first_state(1-1). last_state(3-3). h(X-Y, H) :- H is 6 - X - Y. price(_, 1).
allowed(east, X-_) :- X < 3. allowed(north, _-Y) :- Y < 3. allowed(west, X-_) :- X > 1.
outcome(east, X-Y, Z-Y) :- Z is X + 1. outcome(north, X-Y, X-Z) :- Z is Y + 1.
outcome(west, X-Y, Z-Y) :- Z is X - 1.
"""


@pytest.mark.parametrize(("rank", "verdict"), [("Sum + H", "pass"), ("H", "fail")])
def test_the_files_own_actions_give_way_to_ours(grade, rank, verdict):
    row = grade("a-star", MAZE + ACTIONS.replace("Sum + H", rank))
    assert row["verdict"] == verdict, row


KINDS_OF_MOVE = """
left(A, B) :- append(X, [e,w|T], A), append(X, [w,e|T], B).
right(A, B) :- append(X, [b,e|T], A), append(X, [e,b|T], B).
prolong([X|T], [Y,X|T]) :- left(X, Y), \\+ member(Y, [X|T]).
prolong([X|T], [Z,X|T]) :- right(X, Z), \\+ member(Z, [X|T]).
dfs([X|T], X, [X|T]).
dfs(Way, To, Found) :- prolong(Way, Longer), dfs(Longer, To, Found).
bfs([[X|T]|_], X, [X|T]).
bfs([Way|Rest], To, Found) :-
    findall(Longer, prolong(Way, Longer), New), append(Rest, New, Queue), bfs(Queue, To, Found).
"""


@pytest.mark.parametrize(
    ("method", "right", "wrong"),
    [
        ("depth-first", "\\+ member(Y, [X|T])", "true"),
        ("depth-first", "\\+ member(Z, [X|T])", "true"),
        ("breadth-first", "Rest, New, Queue", "New, Rest, Queue"),
    ],
)
def test_each_kind_of_move_gets_a_share_of_ours(grade, method, right, wrong):
    assert grade(method, KINDS_OF_MOVE)["verdict"] == "pass"
    row = grade(method, KINDS_OF_MOVE.replace(right, wrong))
    assert row["verdict"] == "fail", row


@pytest.mark.parametrize(("rank", "verdict"), [("Sum + H", "pass"), ("Cost + H", "fail")])
def test_costs_in_a_table_of_their_own(grade, rank, verdict):
    text = NEIGHBOURS.replace("near(p, [ITEM])", "edge(p, q). toll(p, q, 4)").replace(
        "near(At, Items), member(SHAPE, Items)", "edge(At, Next), toll(At, Next, Cost)"
    )
    row = grade("a-star", text.replace("RANK", rank))
    assert row["verdict"] == verdict, row


OWN_MEMBERSHIP = """
hop(at(X), at(Y)) :- member(Step, [1, -1]), Y is X + Step.
among(at(X), [at(Y)|Rest]) :- X =:= Y ; among(at(X), Rest).
among_any(X, [Y|Rest]) :- X == Y ; among_any(X, Rest).
dfs([To|Back], To, [To|Back]).
dfs([At|Back], To, Way) :- hop(At, Next), \\+ CHECK, dfs([Next,At|Back], To, Way).
"""


@pytest.mark.parametrize(
    ("check", "verdict"),
    [
        ("among(Next, [At|Back])", "review"),
        ("among(Next, Back)", "review"),
        ("among_any(Next, [At|Back])", "pass"),
        ("among_any(Next, [At])", "fail"),
    ],
)
def test_a_cycle_check_that_cannot_read_our_nodes_is_not_called_missing(grade, check, verdict):
    row = grade("depth-first", OWN_MEMBERSHIP.replace("CHECK", check))
    assert row["verdict"] == verdict, row


def test_a_forgotten_helper_is_not_taken_for_the_heuristic(grade):
    text = GOAL_IN_THE_BODY.replace("lane(mill, ford). lane(ford, castle).", "")
    row = grade("breadth-first", text.replace("member", "among"))
    assert (row["verdict"], "among/2" in row["message"]) == ("error", True), row


def test_a_move_that_is_told_where_the_search_has_been_is_not_replaced(grade):
    text = NO_PROBLEM.replace("Next), \\+ member(Next, [At|Seen])", "Next, _, [At|Seen])")
    assert grade("depth-first", text)["verdict"] == "review"


VISITS = """
lane(a, b). lane(a, c). lane(c, d).
tour(To, To, Seen) :- AT_THE_END.
tour(At, To, Seen) :-
    write(visiting(At)), nl, lane(At, Next), \\+ member(Next, [At|Seen]), tour(Next, To, [At|Seen]).
"""


@pytest.mark.parametrize("demonstration", ["", "main :- tour(a, d, [])."])
def test_a_search_that_prints_only_its_visits_fails(grade, demonstration):
    row = grade("depth-first", VISITS.replace("AT_THE_END", "write(found)") + demonstration)
    assert (row["verdict"], "dead ends included" in row["hint"]) == ("fail", True), row


@pytest.mark.parametrize(
    ("ending", "more"),
    [
        ("forall(member(X, Seen), format('~w of ~w~n', [X, To]))", ""),
        ("assertz(way(Seen))", "show :- way(Way), write(Way)."),
    ],
    ids=["printed oddly", "stored"],
)
def test_a_path_that_may_be_there_is_not_called_missing(grade, ending, more):
    text = VISITS.replace("AT_THE_END", ending)
    assert grade("depth-first", text + more)["verdict"] in ("pass", "review")


ONE_WAY_AT_A_TIME = """
open(east, X-_) :- X < 2. open(north, _-Y) :- Y < 2. open(west, X-_) :- X > 0.
shift(east, X-Y, Z-Y) :- Z is X + 1. shift(north, X-Y, X-Z) :- Z is Y + 1.
shift(west, X-Y, Z-Y) :- Z is X - 1.
dive(_, [X-Y|Back], [X-Y|Back]) :- X + Y =:= 4.
dive(N, [At|Back], Way) :-
    N > 0, M is N - 1, open(Side, At), shift(Side, At, Next), dive(M, [Next,At|Back], Way).
main(Way) :- between(0, 9, N), dive(N, [0-0], Way).
"""


def runs_of(text):
    submission = PrologSubmission()
    try:
        submission.load([Text("work.pl", text)])
        return submission.run_in_place()
    finally:
        submission.close()


def test_asking_for_each_direction_in_turn_is_one_expansion():
    (run,) = runs_of(ONE_WAY_AT_A_TIME)
    assert [*map(str, run.expansions[:4])] == ["0-0", "0-0", "1-0", "0-1"]


def test_each_state_of_a_run_has_its_own_moves():
    (run,) = runs_of(VISITS.replace("AT_THE_END", "true") + "main :- tour(a, d, []).")
    moves = {
        str(state): {str(child) for child, _cost in found} for state, found in run.moves.items()
    }
    assert moves == {"a": {"b", "c"}, "b": set(), "c": {"d"}}


def test_files_that_a_rule_consults_and_files_in_a_subfolder_are_loaded(cli, tmp_path):
    (tmp_path / "lab" / "parts").mkdir(parents=True)
    (tmp_path / "lab" / "parts" / "all.pl").write_text(":- [lists_of_mine].")
    (tmp_path / "lab" / "parts" / "lists_of_mine.pl").write_text("among(X, L) :- member(X, L).")
    (tmp_path / "outside.pl").write_text("among(X, L) :- member(X, L).")
    main = tmp_path / "lab" / "main.pl"
    for loaded, verdict in [("parts/all", "pass"), ("../outside", "error")]:
        wrapper = f"borders(a, b). go(A, B, Way) :- consult('{loaded}'), wander(A, B, [], Way)."
        main.write_text(NO_PROBLEM.replace("member", "among") + wrapper)
        (row,) = cli("check", "depth-first", main, "--json").json["results"]
        assert row["verdict"] == verdict, row


WITH_ITS_COST = """
lane(a, b, 1). lane(b, c, 2). lane(a, c, 5).
longer([At|Back]:G, [Next,At|Back]:Sum) :-
    lane(At, Next, Cost), \\+ member(Next, [At|Back]), Sum is G + Cost.
down([To|Back]:G, To, [To|Back]:G).
down(Way, To, Found) :- longer(Way, Longer), down(Longer, To, Found).
main :- down([a]:0, c, Found), write(Found).
"""
FUEL = """
uses(field, 1). uses(forest, 3).
fuel([], 0).
fuel([Ground|Rest], Sum) :- uses(Ground, Here), fuel(Rest, Later), Sum is Here + Later.
"""


def test_a_path_that_grows_with_its_cost_is_no_state(grade):
    (run,) = runs_of(WITH_ITS_COST)
    assert [*map(str, run.answer)] == ["a", "b", "c"]
    assert grade("depth-first", WITH_ITS_COST)["verdict"] == "pass"
    assert grade("uniform-cost", WITH_ITS_COST)["verdict"] == "fail"


def test_searches_from_different_starts_are_not_one_run():
    more = "lane(z, a, 1). both :- down([a]:0, c, _), down([z]:0, c, _)."
    runs = runs_of(WITH_ITS_COST[: WITH_ITS_COST.index("main")] + more)
    assert ["".join(run.answer) for run in runs] == ["abc", "zabc"]


def test_a_sum_over_a_table_is_no_search(cli, write):
    searches = cli("explain", write("work.pl", WITH_ITS_COST + FUEL), "--json").json["searches"]
    assert [each["method"] for each in searches] == ["depth-first"]


ASSERTS_ITS_VISITS = """
:- dynamic been/1.
step(X, up, Y) :- X < 5, Y is X + 1.
step(X, down, Y) :- X > 0, Y is X - 1.
last_one(5).
note(X) :- \\+ been(X), assertz(been(X)).
is_new(X) :- \\+ been(X).
walk(X, []) :- last_one(X).
walk(X, [Move|Moves]) :- BODY, walk(Y, Moves).
route(X, Moves) :- retractall(been(_)), walk(X, Moves).
"""


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("step(X, Move, Y), note(Y)", "pass"),
        ("assertz(been(X)), step(X, Move, Y), is_new(Y)", "pass"),
        ("assertz(been(X)), step(X, Move, Y), \\+ been(Y)", "pass"),
        ("assertz(been(X)), step(X, Move, Y)", "fail"),
    ],
)
def test_a_cycle_check_in_the_database_stays_in_the_search(grade, body, verdict):
    assert grade("depth-first", ASSERTS_ITS_VISITS.replace("BODY", body))["verdict"] == verdict


def test_a_limit_that_is_left_to_an_absent_problem_is_no_error(grade):
    text = """
        deepen(From, To, Way) :- within(From, To, 1, Way).
        within(From, To, Depth, Way) :- dive(From, To, Depth, Way).
        within(From, To, Depth, Way) :- deepest(Most), Depth < Most, More is Depth + 1,
            within(From, To, More, Way).
        dive(To, To, _, [To]).
        dive(At, To, N, [At|Way]) :- N > 0, M is N - 1, borders(At, Next), dive(Next, To, M, Way).
    """
    row = grade("iterative-deepening", text)
    assert (row["verdict"], "deepest/1" in row["message"]) == ("review", True), row
