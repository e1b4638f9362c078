"""A student's model against the teacher's, whatever its states look like."""

from pathlib import Path

import pytest

from pyswip_bridge.marking.models import reference

HERE = Path(__file__).parent
LAB = HERE.with_name("coursework") / "lab"
COURSEWORK = HERE.with_name("coursework")
REFERENCE = COURSEWORK / "crossing.pl"
CROSSING = REFERENCE.read_text()
IN_PYTHON = """
start = (3, 3, "l")
def is_goal(state): return state == (0, 0, "r")
def successors(state):
    m, c, side = state
    way = -1 if side == "l" else 1
    for a, b in [(0, 1), (0, 2), (1, 0), (1, 1), (2, 0)]:
        x, y = m + way * a, c + way * b
        if 0 <= x <= 3 and 0 <= y <= 3 and x in (0, 3, y):
            yield (x, y, "r" if side == "l" else "l"), 1
"""
BOTH_BANKS = """
start([3,3,left,0,0]). goal([0,0,right,3,3]).
load(0,1). load(0,2). load(1,1). load(1,0). load(2,0).
legal(C,M) :- C >= 0, M >= 0, (M >= C ; M = 0).
side(left, right, -1). side(right, left, 1).
move([C,M,B,C2,M2], [D,N,B2,D2,N2]) :- side(B, B2, K), load(X, Y),
    D is C+K*X, N is M+K*Y, D2 is C2-K*X, N2 is M2-K*Y, legal(D, N), legal(D2, N2).
"""
NAMED_PEOPLE = """
from itertools import combinations
everyone = frozenset("ABCxyz")
start = (everyone, True)
def is_goal(state): return not state[0]
def is_safe(bank): return sum(map(str.isupper, bank)) in (0, 3, sum(map(str.islower, bank)))
def successors(state):
    left, boat = state
    here = sorted(left if boat else everyone - left)
    for crew in [*combinations(here, 1), *combinations(here, 2)]:
        if is_safe(left ^ set(crew)):
            yield (left ^ frozenset(crew), not boat), 1
"""


def with_a_count(following):
    """The crossing, with one more number in each state."""
    moves = CROSSING.replace("start(", "first(").replace("goal(", "last(").replace("move(", "row(")
    return f"""{moves} start(S-0) :- first(S). goal(S-_) :- last(S).
        move(S-N, T-M) :- row(S, T), M is {following}."""


def grid(walls, state="(x, y)"):
    return f"""
start = (lambda x, y: {state})(0, 0)
cells = {{{state}: (x, y) for x in range(5) for y in range(5) if (x, y) not in {walls}}}
def is_goal(state): return cells[state] == (4, 4)
def successors(state):
    x, y = cells[state]
    return [(to, 1) for to, (a, b) in cells.items() if abs(a - x) + abs(b - y) == 1]
"""


def said(row):
    return " ".join(str(row[key]) for key in ("message", "hint", "case", "expected", "got"))


@pytest.mark.parametrize(
    "text",
    [
        CROSSING.replace("s(", "bank("),
        CROSSING.replace(",l)", ",west)"),
        CROSSING + "move(S, S).",
        CROSSING + "boat(1, 1).",
        CROSSING + "move(s(0,0,r), beyond).",
        IN_PYTHON,
        IN_PYTHON
        + "from pyswip_bridge import Problem\nproblem = Problem(start, successors, is_goal)",
        BOTH_BANKS,
        with_a_count("(N + 1) mod 3"),
        NAMED_PEOPLE,
    ],
    ids=range(10),
)
def test_a_right_model_passes_however_its_states_are_written(check, text):
    row = check(REFERENCE, text, "--successor", "move")
    assert (row["verdict"], "moves agree on 15 states" in said(row)) == ("pass", True), row


@pytest.mark.parametrize(
    ("text", "verdict", "words"),
    [
        ((HERE / "model_is_a_counter.pl").read_text(), "fail", "moves differs: 1, against 3"),
        (
            "start(0). goal(11). s(X,Y) :- Y is X+1. s(X,Y) :- X > 0, Y is X-1.",
            "fail",
            "1, against",
        ),
        ((HERE / "model_without_bounds.pl").read_text(), "fail", "forbids the move to s(3,4,l)"),
        (IN_PYTHON.replace('"l"', "0").replace(" and x in (0, 3, y)", ""), "fail", "(2, 3, 'r')"),
        (IN_PYTHON.replace(", (2, 0)]", "]"), "fail", "is missing"),
        (CROSSING.replace("goal(s(0,0,r))", "goal(s(0,_,r))"), "fail", "goal test differs"),
        ((COURSEWORK / "crossing_wrong.pl").read_text(), "fail", "9 moves, against 11"),
        ((COURSEWORK / "crossing_wrong.pl").read_text(), "fail", "forbids the move to s(2,1,r)"),
        ("старт(S) :- fail. после(S, N) :- fail. цель(S) :- fail.", "fail", "model is missing"),
        ("start = ...\ndef successors(s): ...\ndef is_goal(s): ...", "fail", "model is missing"),
        (CROSSING + "go(A, B) :- move(A, B), B \\= s(1,1,l).", "review", "--successor"),
        (CROSSING.replace("safe(M1,C1)", "shell(ls), safe(M1,C1)"), "error", "shell"),
        (CROSSING + "move(s(1,1,r), S) :- misspelt(S).", "error", "misspelt/1"),
        (CROSSING.replace(", safe(M1,C1)", ", saef(M1,C1)"), "error", "saef/2"),
        (CROSSING + "move(s(1,1,r), S) :- S is 1 // 0.", "error", "at s(1,1,r)"),
        (CROSSING + "move(s(1,1,r), S) :- repeat, S == 0.", "limit", "do not end"),
        (IN_PYTHON.replace("way = -1", "way = 1 // 0"), "error", "line 6"),
    ],
    ids=range(17),
)
def test_a_model_that_does_not_pass(check, text, verdict, words):
    row = check(REFERENCE, text)
    assert (row["verdict"], words in said(row)) == (verdict, True), row


def test_a_failure_shows_the_shortest_way_in_the_students_own_states(check):
    text = (
        (COURSEWORK / "crossing_wrong.pl").read_text().replace(",l)", ",w)").replace(",r)", ",e)")
    )
    row = check(REFERENCE, text)
    first, _second, last = row["case"].split(" → ")
    assert (first, last) == ("s(3,3,w)", "s(3,2,w)")
    assert row["expected"].startswith("at s(3,2,l): ")
    assert row["hint"] == "The reference seems to forbid the move to s(2,1,e)."


@pytest.mark.parametrize(
    ("moves", "verdict"),
    [
        ("s(x, y, 1). s(y, z, 0.3). s(x, z, 5).", "pass"),
        ("s(x, y, 1.0). s(y, z, C) :- C is 0.1 + 0.2. s(x, z, 5).", "pass"),
        ("s(x, y, 1). s(y, z, 0.3). s(x, z, 6).", "fail"),  # the best cost is the same
        ("s(x, y). s(y, z). s(x, z).", "fail"),
    ],
)
def test_costs_are_part_of_a_model(check, write, moves, verdict):
    teachers = write("roads.pl", "start(a). goal(c). s(a, b, 1). s(b, c, 0.3). s(a, c, 5).")
    row = check(teachers, f"start(x). goal(z). {moves}")
    assert (row["verdict"], "costs differ" in said(row)) == (verdict, verdict == "fail"), row


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (grid([(2, 2)], "f'{y}{x}'"), "pass"),
        (grid([]), "fail"),
        (grid([], "f'{y}{x}'"), "review"),
        ("start(0). goal(8). s(X,Y) :- Y is X+1. s(X,Y) :- X > 0, Y is X-1.", "review"),
    ],
    ids=range(4),
)
def test_in_a_grid_the_distance_to_the_goal_is_not_the_whole_model(check, write, text, verdict):
    assert check(write("grid.py", grid([(2, 2)])), text)["verdict"] == verdict


def test_a_model_that_tests_a_state_on_leaving_it_is_left_to_the_teacher(check):
    late = CROSSING.replace(", safe(M1,C1)", ", safe(M,C)")
    row = check(REFERENCE, late)
    assert (row["verdict"], "no goal can be reached" in row["message"]) == ("review", True)


@pytest.mark.parametrize(("load", "verdict"), [("лодка(2,0).", "pass"), ("", "fail")])
def test_a_model_that_follows_the_starter_is_decided(check, load, verdict):
    text = (LAB / "crossing.pl").read_text("utf-8").replace("лодка(2,0).", load)
    spare = "go(A, B) :- после(A, B), B \\= s(1,1,left)."
    assert check(REFERENCE, text + spare)["verdict"] == verdict


@pytest.mark.parametrize(("more", "verdict"), [("", "pass"), (', "spill": (a // 2, b)', "fail")])
def test_a_move_that_changes_only_the_last_action_changes_nothing(check, more, verdict):
    text = f"""
start = (0, 0, None)
def is_goal(state): return state[0] == 2
def successors(state):
    a, b, _last = state
    to_a, to_b = min(b, 4 - a), min(a, 3 - b)
    after = {{"fill a": (4, b), "fill b": (a, 3), "empty a": (0, b), "empty b": (a, 0),
             "to a": (a + to_a, b - to_a), "to b": (a - to_b, b + to_b){more}}}
    return [((*jugs, action), 1) for action, jugs in after.items()]
"""
    assert check(HERE.parents[2] / "examples" / "jugs.pl", text)["verdict"] == verdict


@pytest.mark.parametrize(
    ("middles", "verdict"),
    [
        ("[a,b], [c,d], [b,a]", "pass"),  # one of the teacher's states, in another order
        ("[a,b], [c,d], [e,f]", "fail"),
        ("[a,b]", "review"),  # it may have forgotten a move, or merged two symmetric ones
    ],
)
def test_more_or_fewer_moves_of_one_kind(check, write, middles, verdict):
    rules = "start(s). goal(g). s(s, X) :- member(X, [{}]). s([_,_], g)."
    teachers = write("diamond.pl", rules.format("[a,b], [c,d]"))
    assert check(teachers, rules.format(middles))["verdict"] == verdict


@pytest.mark.parametrize(("more", "verdict"), [("", "pass"), ("s(800, 3).", "fail")])
def test_states_far_from_the_start_are_compared(check, write, more, verdict):
    rules = "start(0). goal(900). s(X, Y) :- Y is X + 1. "
    row = check(write("line.pl", rules), rules + more)
    assert row["verdict"] == verdict
    assert not more or row["case"].startswith("0 → … → 773 → ")


def test_an_endless_model_is_not_passed(check):
    row = check(REFERENCE, with_a_count("N + 1"), "--successor", "move")
    assert (row["verdict"], "count of moves" in row["hint"]) == ("review", True)


def test_an_endless_reference_can_fail_a_model_but_not_pass_it(check, write, monkeypatch):
    monkeypatch.setattr(reference, "MAX_AUDITED_STATES", 300)
    rules = "start(1). goal(10). s(X, Y) :- Y is X + 1. s(X, Y) :- Y is X * {}."
    teachers = write("doubling.pl", rules.format(2))
    row = check(teachers, rules.format(2))
    assert (row["verdict"], "more than 300 states" in row["hint"]) == ("review", True)
    assert check(teachers, rules.format(3))["verdict"] == "fail"


def test_states_that_only_look_alike_are_not_paired_by_their_look(check, write):
    rules = """start(j(0,0)). goal(j({2})).
        s(j(A,B), j({0})) :- {1} < 2, C is {1} + 1. s(j(_,_), j({3}))."""
    teachers = write("reference.pl", rules.format("C,B", "A", "2,0", "0,1"))
    assert check(teachers, rules.format("A,C", "B", "0,2", "1,0"))["verdict"] == "pass"


def test_a_borrowed_start_fails_nobody_whose_states_mean_something_else(check):
    no_start = CROSSING.replace("start(s(3,3,l)).", "")
    assert check(REFERENCE, no_start)["verdict"] == "pass"
    mirrored = no_start.replace("-", "#").replace("M+A", "M-A").replace("C+B", "C-B")
    row = check(REFERENCE, mirrored.replace("#A", "+A").replace("#B", "+B").replace("#", "-"))
    assert (row["verdict"], "start" in row["message"]) == ("review", True)


def test_a_reference_with_no_start_takes_the_commands(check, write):
    rules = "goal(c). s(a, b). s(b, c)."
    assert check(write("reference.pl", rules), rules, "--start", "a")["verdict"] == "pass"


def test_a_start_for_the_students_is_not_forced_on_the_reference(check, write):
    teachers = write("reference.pl", "start(a). goal(c). s(a, b). s(b, c).")
    assert check(teachers, "goal(z). s(x, y). s(y, z).", "--start", "x")["verdict"] == "pass"


def test_a_python_reference(check, write):
    assert check(write("reference.py", IN_PYTHON), CROSSING)["verdict"] == "pass"


@pytest.mark.parametrize(
    ("cost", "head"), [(1, "Next)\nпосле(_, _)"), (2, "Next, Cost)\nпосле(_, _, _)")]
)
def test_the_starter_has_costs_if_the_reference_has(cli, write, cost, head):
    teachers = write("reference.pl", f"start(a). goal(b). s(a, b, {cost}).")
    assert f"после(State, {head}" in cli("check", teachers, "--task").out
