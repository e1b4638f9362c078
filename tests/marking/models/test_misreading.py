"""No mark rests on a reading of a Prolog model that the file's own search contradicts."""

from pathlib import Path

import pytest

JUGS = Path(__file__).parents[3] / "examples" / "jugs.pl"
FILLS = """
start(j(0,0)). goal(j(2,_)).
move(j(_,B), j(4,B)). move(j(A,_), j(A,3)). move(j(_,B), j(0,B)). move(j(A,_), j(A,0)).
"""
POURS = """
move(j(A,B), j(C,D)) :- T is min(A,3-B), C is A-T, D is B+T.
move(j(A,B), j(C,D)) :- T is min(B,4-A), C is A+T, D is B-T.
"""
SPILLS = "move(j(4,B), j(3,B)).\n"


def breadth_first(new_paths):
    return f"""
bfs([[S|P]|_], [S|P]) :- goal(S).
bfs([[S|P]|Rest], Path) :- {new_paths}, append(Rest, New, Queue), bfs(Queue, Path).
main(Path) :- start(S), bfs([[S]], Path).
"""


PLAIN = breadth_first(r"findall([N,S|P], (move(S,N), \+ member(N,[S|P])), New)")
IN_TWO_LISTS = breadth_first(
    r"""findall([N,S|P], (move(S,N), \+ member(N,[S|P])), One),
        findall([N,S|P], (other(S,N), \+ member(N,[S|P])), Two), append(One, Two, New)"""
)
FILTERING = breadth_first(
    r"""findall(N, move(S,N), All), ( S = j(4,B) -> delete(All, j(3,B), Ns) ; Ns = All ),
        findall([N,S|P], (member(N,Ns), \+ member(N,[S|P])), New)"""
)


def as_other(moves):
    return moves.replace("move(", "other(")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FILLS + as_other(POURS) + IN_TWO_LISTS, "it moves from j(4,0) to j(1,3)"),
        (FILLS + POURS + as_other(SPILLS) + IN_TWO_LISTS, "it moves from j(4,0) to j(3,0)"),
        (FILLS + POURS + SPILLS + FILTERING, "does not take the path j(0,0) → j(4,0) → j(3,0)"),
    ],
    ids=["right moves are missed", "a wrong move is missed", "a filter is missed"],
)
def test_a_misread_model_is_left_for_review(check, text, cause):
    row = check(JUGS, text)
    assert row["verdict"] == "review"
    assert cause in row["message"]


def test_a_heuristic_is_not_judged_on_a_misread_model(check):
    heuristic = "h(j(2,_), 0) :- !. h(_, 1)."
    text = FILLS + POURS + as_other(SPILLS) + IN_TWO_LISTS + heuristic
    row = check("heuristic", text, "--problem", JUGS)
    assert (row["verdict"], "does not bear out" in row["hint"]) == ("review", True)


@pytest.mark.parametrize(("moves", "verdict"), [(POURS, "pass"), (POURS + SPILLS, "fail")])
@pytest.mark.parametrize(
    "search",
    [
        PLAIN,
        PLAIN.replace("append(Rest", "apend(Rest"),
        """go(S, _, [S]) :- goal(S).
           go(S, D, [S|P]) :- D > 0, move(S, N), E is D - 1, go(N, E, P).
           main :- go(j(0,0), 6, P), print(P), halt.""",
    ],
    ids=["plain", "broken", "limited"],
)
def test_a_search_that_has_no_objection_leaves_the_mark(check, search, moves, verdict):
    assert check(JUGS, FILLS + moves + search)["verdict"] == verdict


@pytest.mark.parametrize("place", ["bfs([[S]], Path)", "append(Rest"])
def test_a_search_is_played_back_inside_the_sandbox(check, tmp_path, place):
    folder = tmp_path / "made"
    makes = f"format('~@', [make_directory('{folder.as_posix()}')]), "
    check(JUGS, FILLS + POURS + PLAIN.replace(place, makes + place))
    assert not folder.exists()


def test_an_error_in_a_model_is_given_with_its_line(check):
    unknown = check(JUGS, FILLS + "move(S, N) :-\n    poor(S, N).")
    assert (unknown["verdict"], unknown["message"]) == ("error", "line 5: unknown predicate poor/2")
    raised = check(JUGS, FILLS + "move(j(4,B), j(C,B)) :-\n    C is 4 // B.")
    assert raised["message"].startswith("at j(4,0): line 5: ")


@pytest.mark.parametrize(
    "spelling",
    [
        "start(S) :- first(S). goal(S) :- last(S). move(S, T) :- step_to(S, T).",
        "start(x-S) :- first(S). goal(_-S) :- last(S). move(_-S, x-T) :- step_to(S, T).",
        """start(x-S) :- first(S). goal(_-S) :- last(S).
           move(_-S, Action-T) :- step_to(S, T), member(Action, [x, y]).""",
    ],
)
def test_a_forbidden_move_to_a_mirror_image_does_not_pass(check, spelling):
    """From j(1,3), the forbidden j(3,3) behaves just as the allowed j(1,0) does."""
    rules = FILLS + POURS
    rules = rules.replace("start(", "first(").replace("goal(", "last(").replace("move(", "step_to(")
    assert check(JUGS, rules + spelling)["verdict"] == "pass"
    row = check(JUGS, f"{rules} step_to(j(1,B), j(3,B)). {spelling}")
    assert row["verdict"] in ("fail", "review")
    assert row["case"]


TOLL_ROAD = "start(0). goal(4). move(S, T, C) :- between(1, 2, D), T is S + D, T =< 4, C is D * D."
STEPS = """
step(at(S), at(T), Toll) :- between(1, 2, D), T is S + D, T =< 4, Toll is D * D.
start(at(0)). goal(at(4)).
go(S, _, [S]) :- goal(S).
go(S, Seen, [S|P]) :- step(S, N, _), \\+ member(N, Seen), go(N, [N|Seen], P).
"""


@pytest.mark.parametrize(
    ("reference", "text", "verdict"),
    [
        (TOLL_ROAD, STEPS, "pass"),
        (TOLL_ROAD, STEPS.replace("D * D", "D"), "fail"),
        (TOLL_ROAD, STEPS.replace("Toll) :-", "toll(Toll)) :-"), "review"),
        (TOLL_ROAD.replace("D * D", "1"), STEPS, "pass"),
        (TOLL_ROAD.replace("D * D", "1"), TOLL_ROAD, "review"),
    ],
    ids=["passed over", "wrong", "not read", "not asked for", "perhaps a label"],
)
def test_a_number_that_a_move_gives_is_its_cost_if_the_task_has_costs(
    check, write, reference, text, verdict
):
    assert check(write("road.pl", reference), text)["verdict"] == verdict


CHEAPEST_FIRST = """
main(Path, Cost) :- start(S), cheapest([0-[S]], Path, Cost).
cheapest([G-[S|P]|_], [S|P], G) :- goal(S).
cheapest([G-[S|P]|Rest], Path, Cost) :-
    findall(Sum-[N,S|P], (step(S, N, X), Sum is G + PRICE), New),
    append(Rest, New, All), keysort(All, Queue), cheapest(Queue, Path, Cost).
"""


@pytest.mark.parametrize(
    ("number", "price", "verdict"),
    [
        ("D * D", "X", "pass"),
        ("D", "X", "fail"),
        ("D", "X * X", "review"),
        ("D * D", "X * X", "review"),
    ],
)
def test_a_cost_is_played_back_too(check, write, number, price, verdict):
    moves = STEPS[: STEPS.index("go(S, _")].replace("D * D", number)
    row = check(write("road.pl", TOLL_ROAD), moves + CHEAPEST_FIRST.replace("PRICE", price))
    assert row["verdict"] == verdict, row
    assert verdict != "review" or "another cost" in row["message"]


SUMMED_LATER = """
start(at(0)). goal(at(4)).
step(at(S), at(T), D) :- between(1, 2, D), T is S + D, T =< 4.
go(S, []) :- goal(S).
go(S, [D|P]) :- step(S, N, D), go(N, P).
total([], 0). total([D|R], C) :- total(R, Rest), C is Rest + PRICE.
main(P, C) :- start(S), go(S, P), AFTER.
"""


@pytest.mark.parametrize("after", ["total(P, C)", "write(P), nl, reverse(P, R), total(R, C)"])
@pytest.mark.parametrize(("price", "verdict"), [("D * D", "review"), ("D", "fail")])
def test_a_cost_that_is_added_up_after_the_search(check, write, after, price, verdict):
    text = SUMMED_LATER.replace("PRICE", price).replace("AFTER", after)
    row = check(write("road.pl", TOLL_ROAD), text)
    assert row["verdict"] == verdict, row


def best_first(estimate):
    return f"""
main(Path) :- start(S), best([0-[S]], Path).
best([_-[S|P]|_], [S|P]) :- goal(S), !.
best([_-[S|P]|Rest], Path) :-
    findall(F-[N,S|P], (move(S,N), \\+ member(N,[S|P]), {estimate}, length(P,G), F is G+H), New),
    append(Rest, New, All), keysort(All, Queue), best(Queue, Path).
"""


@pytest.mark.parametrize(
    ("heuristic", "call", "verdict"),
    [
        ("h(Want, j(A,_), H) :- H is min(1, abs(A - Want)).", "h(2, N, H)", "pass"),
        ("h(j(A,_), j(Want,_), H) :- H is min(1, abs(A - Want)).", "h(N, j(2,_), H)", "pass"),
        ("h(j(A,_), j(Want,_), H) :- H is 9 * abs(A - Want).", "h(N, j(2,_), H)", "fail"),
        ("hop(j(A,_), H) :- H is min(1, abs(A - 2)).", "hop(N, H)", "pass"),
        ("h(A, H) :- H is min(1, abs(A - 2)).", "arg(1, N, A), h(A, H)", "review"),
    ],
)
def test_a_heuristic_is_called_as_the_files_search_calls_it(check, heuristic, call, verdict):
    row = check("heuristic", FILLS + POURS + heuristic + best_first(call), "--problem", JUGS)
    assert (row["verdict"], row["entry"][0]) == (verdict, "h"), row


def test_an_estimate_is_no_part_of_a_move_and_not_its_cost(check, write):
    search = best_first("far(N, H)").replace("move(S,N)", "step(S,N,_)")
    text = STEPS[: STEPS.index("go(S, _")] + "far(at(S), H) :- H is 4 - S." + search
    row = check(write("road.pl", TOLL_ROAD), text)
    assert (row["verdict"], row["entry"]) == ("pass", "step(State,Next,Cost)")
