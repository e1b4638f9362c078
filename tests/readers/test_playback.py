"""An answer is given only if the search that its problem was read out of accepts it."""

import shlex
from pathlib import Path

import pytest

from pyswip_bridge import ALGORITHMS, InputError, compare, load_problem, solutions, solve, trace

FILES = Path(__file__).parent / "playback"
ENGINES = pytest.mark.parametrize("engine", ["python", "prolog"])
BY_THE_DEPOT = ["yard", "depot", "shop"]
# The way by 2 is the shorter.
WORLD = "step(0, 1). step(0, 2). step(1, 3). step(2, 4). step(3, 4). step(3, 0).\n"
LONG_WAY = [0, 1, 3, 4]


def suggested(done):
    """The arguments of each command that a refusal suggests."""
    assert done.status == 2, done.out
    return [shlex.split(line)[1:] for line in done.err.splitlines() if "pyswip-bridge" in line]


def said(done):
    return " ".join(done.out.split())


@pytest.mark.parametrize(
    ("name", "options", "path"),
    [
        ("guard_by_h.pl", {}, "a c d z"),
        ("must_call_at.pl", {"goal": "shop"}, "yard depot shop"),
        ("talking_moves.pro", {}, "pot(dry,cold) pot(wet,cold) pot(wet,hot)"),
        (
            "two_coordinates.pl",
            {"start": "at(1,1)", "goal": "at(2,2)"},
            "crawl(1,1) crawl(1,2) crawl(2,2)",
        ),
    ],
)
def test_files_that_are_easily_misread(name, options, path):
    result = solve(load_problem(FILES / name, **options), "breadth-first")
    assert result.to_json()["answers"][0]["path"] == path.split()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_goes_on_to_an_accepted_answer_and_claims_nothing(algorithm):
    comparison = compare(load_problem(FILES / "must_call_at.pl"), algorithm, answers="all")
    assert (comparison.verdict, comparison.python.answers) == ("agree", [(BY_THE_DEPOT, 9)])
    assert comparison.python.guarantee is None


@ENGINES
def test_solutions_and_traces_are_played_back_too(engine):
    problem = load_problem(FILES / "must_call_at.pl")
    assert [path for path, _cost in solutions(problem, "a-star", engine)] == [BY_THE_DEPOT]
    steps = trace(problem, "breadth-first", engine)
    assert steps.result.path == BY_THE_DEPOT
    assert [(step.state, step.depth) for step in steps.steps if step.kind == "goal"] == [
        ("shop", 2)
    ]


def test_a_users_search_is_compared_with_a_listing_on_the_same_moves():
    listing = ALGORITHMS["depth-first"].python_file
    assert compare(load_problem(FILES / "must_call_at.pl"), "depth-first", program=listing)


CONDITIONS = {
    "in the last clause": """
        run :- way(0, [0]).
        way(4, V) :- member(3, V).
        way(A, V) :- step(A, B), \\+ member(B, V), way(B, [B|V]).""",
    "in the caller": """
        run(P) :- way(0, [0], P), member(3, P), write(P).
        way(4, V, V).
        way(A, V, P) :- step(A, B), \\+ member(B, V), way(B, [B|V], P).""",
    "inside a findall": """
        run(Ps) :- findall(P, (way(0, [0], P), member(3, P)), Ps).
        way(4, V, V).
        way(A, V, P) :- step(A, B), \\+ member(B, V), way(B, [B|V], P).""",
    "of a search that throws its answer": """
        run :- catch(way(0, [0]), found(P), write(P)).
        way(4, V) :- member(3, V), throw(found(V)).
        way(A, V) :- step(A, B), \\+ member(B, V), way(B, [B|V]).""",
    "of a queue": """
        run(P) :- wide([[0]], P).
        wide([[4|T]|_], [4|T]) :- length(T, 3).
        wide([[A|T]|Q], P) :- findall([B,A|T], (step(A, B), \\+ member(B, T)), New),
            append(Q, New, R), wide(R, P).""",
    "of a search that prints every answer": """
        run :- way(0, [0]).
        way(4, V) :- member(3, V), write(V), nl, fail.
        way(A, V) :- step(A, B), \\+ member(B, V), way(B, [B|V]).""",
    "of a search that has run already": """
        :- dynamic seen/1. :- initialization(run).
        run :- way(0).
        way(4) :- seen(3).
        way(A) :- assertz(seen(A)), step(A, B), \\+ seen(B), way(B).""",
    "as an exact depth": """
        run :- way(0, 3).
        way(4, 0).
        way(A, N) :- N > 0, M is N - 1, step(A, B), way(B, M).""",
}


@pytest.mark.parametrize("name", CONDITIONS)
def test_a_condition_on_the_whole_path(write, name):
    problem = load_problem(write("p.pl", WORLD + CONDITIONS[name]), goal=4)
    assert solve(problem, "breadth-first").path == LONG_WAY


def test_a_condition_holds_from_the_users_own_start(write):
    path = write("p.pl", WORLD + "step(9, 0)." + CONDITIONS["in the last clause"])
    assert solve(load_problem(path, start=9), "breadth-first").path == [9, *LONG_WAY]


def test_a_search_need_only_get_to_a_goal_that_it_cannot_be_given(write):
    path = write("p.pl", WORLD + CONDITIONS["in the last clause"])
    result = solve(load_problem(path, goal=2), "breadth-first")
    assert (result.path, result.guarantee) == ([0, 2], "fewest moves")


def test_when_every_path_is_rejected_the_way_out_works(cli, write):
    path = write("p.pl", WORLD + CONDITIONS["in the last clause"].replace("3, V", "7, V"))
    done = cli("solve", path)
    assert (done.status, "rejects all the 2 paths" in done.err) == (2, True)
    done = cli("solve", path, *shlex.split(done.err.partition("in full: ")[2]))
    assert (done.status, "0 → 2 → 4" in done.out, "was not consulted" in said(done)) == (
        0,
        True,
        True,
    )


def test_a_search_that_breaks_confirms_nothing(write):
    text = WORLD + CONDITIONS["in the last clause"].replace("member(3", "memebr(3")
    with pytest.raises(InputError, match=r"raises an error on our answer.*memebr/2"):
        solve(load_problem(write("p.pl", text)))


KEY = """
door(a, key). door(key, b). door(b, z). door(b, c). door(c, d). door(d, e).
may_enter(z, Seen) :- !, member(key, Seen).
may_enter(_, _).
run :- way(a, [a]).
way(z, _).
way(A, V) :- door(A, B), may_enter(B, V), way(B, [B|V]).
"""


def test_no_solution_is_not_claimed_if_the_search_has_a_move_that_we_lack(write):
    with pytest.raises(InputError, match="it moves from b to z, and we do not"):
        solve(load_problem(write("p.pl", KEY)))


def test_nor_is_fewest(write):
    path = write(
        "p.pl",
        KEY.replace("may_enter(z", "may_enter(c")
        .replace("(d, e)", "(c, z)")
        .replace("door(b, z).", "door(b, p). door(p, q). door(q, z)."),
    )
    result = solve(load_problem(path), "breadth-first")
    assert (len(result.path), result.guarantee) == (6, None)


def test_moves_without_costs_are_counted_and_nothing_is_called_cheapest(cli):
    options = ["--start", "quay", "--goal", "isle", "--algorithm", "a-star"]
    text = said(cli("solve", FILES / "fares_apart.pl", *options))
    assert "Each move was counted as 1. This path has the fewest moves." in text
    assert "cheapest" not in text


def test_what_is_suggested_keeps_the_guard(cli):
    (command,) = suggested(cli("solve", FILES / "open_pipes.pro"))
    assert cli(*command, "--json").json["answers"][0]["path"] == ["tank", "tub", "sink"]


def test_a_reading_that_the_search_rejects_is_not_suggested(cli, write):
    search = """fine(N) :- N =\\= 2.
        way(2) :- !, fail.
        way(4).
        way(A) :- step(A, B), way(B)."""
    commands = suggested(cli("solve", write("p.pl", WORLD + search), "--start=0", "--goal=4"))
    assert [command[-1] for command in commands] == ["step(State,Next),fine(Next)"]


def test_a_search_that_we_cannot_read_still_has_the_last_word(write):
    search = """run(P) :- way(0, 4, P).
        way(G, G, [G]).
        way(A, G, [A|P]) :- step(A, B), way(B, G, P), \\+ member(2, P)."""
    problem = load_problem(write("p.pl", WORLD + search), successor="step")
    assert solve(problem, "breadth-first").path == LONG_WAY


def test_a_reading_that_lacks_a_guard_is_not_suggested(cli, write):
    search = """:- dynamic open/1. fine(N) :- N =\\= 2.
        run :- repeat, retract(open(A)), step(A, B), fine(B), assertz(open(B)), B = 4."""
    commands = suggested(cli("solve", write("p.pl", WORLD + search), "--start=0", "--goal=4"))
    assert [command[-1] for command in commands] == ["step(State,Next),fine(Next)"]


def test_prologs_own_hooks_are_no_candidates(write):
    with pytest.raises(InputError, match=r"Candidates: hole/2\."):
        load_problem(write("p.pl", "hole(1, 4)."), start=1, goal=4, successor="hop")


def test_a_suggestion_settles_every_doubt_at_once(cli, write):
    path = write("p.pl", "start(0). start(1). goal(2). hop(0, 1). hop(1, 2).")
    commands = suggested(cli("solve", path))
    assert [cli(*command).status for command in commands] == [0, 0]


def test_a_goal_section_is_not_said_to_lack_a_start(cli):
    done = cli("solve", FILES / "buses.pro")
    assert (done.status, "goal section calls ride(mill,pier" in done.err) == (2, True)


@pytest.mark.parametrize("start", ["at(0,0)", "[0,0,0]", "home"])
def test_a_start_of_another_shape_is_refused(write, start):
    path = write("p.pl", f"start({start}). goal([1,0]). move([0,Y], [1,Y]).")
    with pytest.raises(InputError, match="another shape"):
        load_problem(path)


@ENGINES
@pytest.mark.parametrize("algorithm", ["depth-limited", "depth-limited-acyclic"])
@pytest.mark.parametrize(("depth", "is_blamed"), [(1, True), (2, False), (10, False)])
def test_a_depth_limit_is_blamed_only_if_it_hid_a_state(engine, algorithm, depth, is_blamed):
    result = solve(load_problem(FILES / "no_solution.pl"), algorithm, engine, max_depth=depth)
    assert (result.status, "a deeper one may exist" in result.reason) == ("no-solution", is_blamed)


def test_a_last_move_is_part_of_the_path(write):
    search = """way(A, B) :- step(A, B) ; step(B, A).
        way(A, C) :- ( step(A, B) ; step(B, A) ), way(B, C)."""
    assert solve(load_problem(write("p.pl", WORLD + search), start=4, goal=1)).cost == 2


def test_a_last_move_of_another_kind_is_not_taken_for_a_goal(write):
    search = """ferry(3, 9). run :- way(0, 9).
        way(A, B) :- ferry(A, B).
        way(A, C) :- step(A, B), way(B, C)."""
    path = write("p.pl", WORLD + search)
    with pytest.raises(InputError, match="last move of another kind"):
        load_problem(path)
    both = load_problem(path, successor="step(State,Next);ferry(State,Next)")
    assert solve(both).path == [0, 1, 3, 9]


@pytest.mark.parametrize("total", ["D is Km + T + E", "F is Km + E, D is F + T"])
def test_a_part_of_a_sum_is_not_taken_for_the_cost(write, total):
    text = f"""road(a, b, 1). road(b, c, 1). road(a, c, 5). toll(b, 9). toll(c, 0).
        way(G, G, _).
        way(A, G, E) :- road(A, B, Km), toll(B, T), {total}, way(B, G, D)."""
    with pytest.raises(InputError, match="adds up several figures"):
        load_problem(write("p.pl", text), start="a", goal="c")


def test_of_two_figures_neither_is_taken_for_the_cost(cli, write):
    text = """road(a, b, 1, 9). road(b, c, 1, 9). road(a, c, 5, 2).
        way(G, G, 0, 0).
        way(A, G, Km, Toll) :- road(A, B, K, T), way(B, G, K1, T1), Km is K + K1, Toll is T + T1."""
    done = cli("solve", write("p.pl", text), "--start=a", "--goal=c")
    costs = {cli(*command, "--json").json["answers"][0]["cost"] for command in suggested(done)}
    assert ("adds up several figures" in done.err, costs >= {2}) == (True, True)


@pytest.mark.parametrize(
    "clauses",
    [
        "start(0). goal(4). note(A, B) :- step(A, B), leave_a_mark.",
        "start(0) :- leave_a_mark. goal(4).",
        """run :- leave_a_mark, way(0, []).
        way(4, _) :- write(found), leave_a_mark, halt.
        way(A, V) :- step(A, B), \\+ member(B, V), way(B, [A|V]).""",
    ],
)
def test_what_reaches_outside_prolog_is_never_run_unasked(cli, write, tmp_path, clauses):
    mark = tmp_path / "mark"
    marking = f"\nleave_a_mark :- open('{mark.as_posix()}', write, File), close(File)."
    done = cli("solve", write("p.pl", WORLD + clauses + marking))
    assert (mark.exists(), done.status) == (False, 2 if "start(0) :-" in clauses else 0), done.err


ROADS = "road(a, b, 1). road(b, c, 1). road(a, c, 5). road(a, b, 9). toll(b, 9). toll(c, 0).\n"
ADDING = "\nway(A, G, D) :- road(A, B, Km), way(B, G, E), D is E + Km.\n"
SUMS = {
    "as read": ("way(G, G, 0)." + ADDING, {}, True),
    "with the dearer of two roads first": (
        ":- asserta(road(a, b, 7)). way(G, G, 0)." + ADDING,
        {},
        True,
    ),
    "that counts moves": (
        "way(G, G, 0). way(A, G, N) :- road(A, B, _), way(B, G, M), N is M + 1.",
        {"successor": "road(State,Next,Km),Cost is Km*3"},
        True,
    ),
    "with a fee at the goal": ("way(G, G, D) :- toll(G, T), D is T + 40." + ADDING, {}, False),
    "of which an option takes a part": (
        "way(G, G, 0)." + ADDING.replace("D is E + Km", "toll(B, T), D is E + Km + T"),
        {"successor": "road(State,Next,Cost)"},
        False,
    ),
}


@pytest.mark.parametrize("name", SUMS)
def test_a_cost_is_checked_against_the_searchs_own_sum(write, name):
    search, options, is_the_same = SUMS[name]
    text = f":- dynamic road/3. {ROADS}{search}\nrun :- way(a, c, _)."
    result = solve(load_problem(write("p.pl", text), goal="c", **options), "a-star")
    assert result.path == ["a", "b", "c"]
    assert (result.guarantee == "cheapest") == is_the_same
    assert ("another cost" not in result.note) == is_the_same


def test_a_goal_that_is_left_open_is_not_called_a_round_trip(write):
    text = """hop(at(A), at(B)) :- A < 5, B is A + 1.
        run :- way(at(0), at(N)), N > 2.
        way(G, G).
        way(A, G) :- hop(A, B), way(B, G)."""
    with pytest.raises(InputError, match=r"its goal, State=at\(_\), holds at the start"):
        load_problem(write("p.pl", text))


def test_a_goal_section_that_is_no_search_can_be_asked_as_it_is(cli):
    (command,) = suggested(cli("solve", FILES / "buses.pro"))
    answers = cli(*command, "--json").json["answers"]
    assert [sorted(answer.values()) for answer in answers] == [[0, 5], [1, 2]]
