"""Prolog work with costs apart from its moves, an estimate of its own, or a query in a comment."""

import pytest

EXERCISE = """
version = 1
[[part]]
kind = "model"
reference = "tolls.pl"
[[part]]
kind = "search"
algorithm = "a-star"
[[part]]
kind = "heuristic"
problem = "tolls.pl"
"""
# A walk along 0 to 9, in which it costs more to arrive at some places than at others.
REFERENCE = """
start(p(0)). goal(p(9)).
move(p(A), p(B), C) :-
    member(D, [1, 2, -1]), B is A + D, between(0, 9, B), nth0(B, [2,4,2,7,3,2,6,2,5,2], C).
"""
HOP = "hop(p(A), p(B)) :- member(D, [1, 2, -1]), B is A + D, between(0, 9, B).\n"
TOLL = "toll(p(B), C) :- nth0(B, [2,4,2,7,3,2,6,2,5,2], C).\n"
FARE = "fare(_, p(B), C) :- nth0(B, [2,4,2,7,3,2,6,2,5,2], C).\n"
LEFT = "left(p(A), H) :- H is 9 - A.\n"
SUM = "total([_], 0).\ntotal([B,A|P], G) :- toll(B, C), total([A|P], Rest), G is Rest + C.\n"


def a_star(sums="toll(M, C), G1 is G + C, left(M, H), F is G1 + H"):
    return rf"""
best([_-G-[p(9)|P]|_], [p(9)|P], G) :- !.
best([_-G-[N|P]|Rest], Path, Cost) :-
    findall(F-G1-[M,N|P], (hop(N, M), \+ member(M, P), {sums}), New),
    append(Rest, New, All), msort(All, Queue), best(Queue, Path, Cost).
astar(Path, Cost) :- best([0-0-[p(0)]], Path, Cost).
"""


BY_PATH = a_star("total([M,N|P], G1), left(M, H), F is G1 + H")
DEPTH_FIRST = r"""
walk([T|P], T, [T|P]).
walk([N|P], T, Path) :- hop(N, M), \+ member(M, P), walk([M,N|P], T, Path).
"""


@pytest.fixture
def marks(check, write):
    """The rows of the model, the A* and the heuristic."""
    write("tolls.pl", REFERENCE)
    return lambda text: check(write("lab.toml", EXERCISE), text)["parts"]


def verdicts(rows):
    return [row["verdict"] for row in rows]


@pytest.mark.parametrize(
    "text",
    [
        TOLL + SUM + BY_PATH,
        FARE + SUM.replace("toll(B", "fare(A, B") + BY_PATH,
        TOLL + a_star("toll(M, C), G1 is C + G, left(M, H), F is H + G1"),
    ],
    ids=["of a state, by the path", "of a move, by the path", "of a state, on the way"],
)
def test_costs_apart_from_the_moves_pass(marks, text):
    assert verdicts(marks(HOP + LEFT + text)) == ["pass"] * 3


def test_a_wrong_cost_fails_the_model_and_not_the_search(marks):
    model, search, _heuristic = marks(HOP + LEFT + TOLL.replace("7", "8") + SUM + BY_PATH)
    assert verdicts([model, search]) == ["fail", "pass"]
    assert "The costs differ" in model["hint"]


def test_a_search_that_adds_up_costs_and_goes_by_its_estimate_fails(marks):
    greedy = a_star("total([M,N|P], G1), left(M, F)")
    assert verdicts(marks(HOP + LEFT + TOLL + SUM + greedy)) == ["pass", "fail", "pass"]


PRINTS_THE_SUM = DEPTH_FIRST + "main :- walk([p(0)], p(9), Path), total(Path, G), print(G).\n"


def test_costs_count_if_only_the_caller_adds_them_up(marks):
    assert marks(HOP + TOLL + SUM + PRINTS_THE_SUM)[0]["verdict"] == "pass"


@pytest.mark.parametrize(
    "costs",
    [
        TOLL + SUM.replace("toll(B", "toll(A"),
        TOLL + SUM.replace("Rest + C", "Rest + 2 * C"),
        TOLL + "toll(p(3), 1).\n" + SUM,
    ],
    ids=["of the state that is left", "doubled", "two for one move"],
)
def test_figures_that_are_not_seen_to_be_the_costs_decide_nothing(marks, costs):
    assert marks(HOP + costs + PRINTS_THE_SUM)[0]["verdict"] == "review"


@pytest.mark.parametrize(
    ("formula", "fault"), [("3 * (9 - A)", "not admissible"), ("0 * A", "0 for every state")]
)
def test_a_faulty_estimate_under_its_own_name_fails(marks, formula, fault):
    *_, heuristic = marks(HOP + TOLL + SUM + LEFT.replace("9 - A", formula) + BY_PATH)
    assert (heuristic["verdict"], heuristic["entry"]) == ("fail", "left/2")
    assert fault in heuristic["message"]


def test_an_admissible_helper_does_not_pass_for_the_estimate(marks):
    tripled = LEFT.replace("left", "gap") + "left(S, H) :- gap(S, Gap), H is 3 * Gap.\n"
    *_, heuristic = marks(HOP + TOLL + SUM + tripled + BY_PATH)
    assert (heuristic["verdict"], heuristic["entry"]) == ("fail", "left/2")


def test_an_early_goal_test_does_not_pass_where_the_last_move_is_a_cheapest(marks):
    early = "best([_-_-[N|P]|_], [p(9),N|P], G) :- hop(N, p(9)), !, total([p(9),N|P], G)."
    assert marks(HOP + LEFT + TOLL + SUM + early + BY_PATH)[1]["verdict"] != "pass"


def test_a_number_that_the_search_scales_down_is_not_its_estimate(marks):
    scaled = BY_PATH.replace("G1 + H", "G1 + H / 3")
    *_, heuristic = marks(HOP + TOLL + SUM + LEFT.replace("9 - A", "3 * (9 - A)") + scaled)
    assert heuristic["verdict"] == "review"


COSTED_WALK = r"""
leg(N, M, C) :- hop(N, M), toll(M, C).
walk(T, T, P, P).
walk(N, T, P, Path) :- leg(N, M, _), \+ member(M, P), walk(M, T, [M|P], Path).
way(S, T, Path) :- walk(S, T, [S], Path).
"""


@pytest.mark.parametrize(
    ("query", "verdict"),
    [
        ("% ?- way(p(0), p(9), Path).", "pass"),
        ("/* Run it so:\n?- way(p(0), p(9), Path), print(Path)\n*/", "pass"),
        (":- way(p(0), p(9), Path), print(Path).", "pass"),
        ("% For example, ?- way(p(0), p(4), Path).", "review"),
    ],
)
def test_a_query_may_pass_a_model_but_not_fail_it(marks, query, verdict):
    assert marks(HOP + TOLL + COSTED_WALK + query)[0]["verdict"] == verdict


def test_solve_reads_a_commented_query_and_runs_nothing_else_of_it(cli, write, tmp_path):
    trace = (tmp_path / "trace").as_posix()
    query = f"% ?- tell('{trace}'), told, way(p(0), p(9), Path)."
    done = cli("solve", write("work.pl", HOP + TOLL + COSTED_WALK + query), "--json")
    assert len(done.json["answers"][0]["path"]) == 6
    assert not (tmp_path / "trace").exists()
