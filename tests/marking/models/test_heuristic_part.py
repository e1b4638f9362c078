"""A heuristic is judged on its author's model, or on the teacher's if the file has none."""

from pathlib import Path

import pytest

HERE = Path(__file__).parent
LAB = HERE.with_name("coursework") / "lab"
REFERENCE = LAB / "crossing.pl"
OWN = (HERE / "own_functor.pl").read_text("utf-8")
MODEL = OWN[: OWN.index("h(state")]
# It counts those who have crossed, so on the teacher's states its heuristic would overestimate.
MIRRORED = """
start = (0, 0, "left")
def is_goal(state): return state == (3, 3, "right")
def successors(state):
    m, c, side = state
    way = 1 if side == "left" else -1
    for a, b in [(0, 1), (0, 2), (1, 0), (1, 1), (2, 0)]:
        x, y = m + way * a, c + way * b
        if 0 <= x <= 3 and 0 <= y <= 3 and x in (0, 3, y):
            yield (x, y, "right" if side == "left" else "left"), 1
def h(state): return (6 - state[0] - state[1]) / 2
"""


@pytest.mark.parametrize(
    ("text", "verdict", "words"),
    [
        (OWN, "pass", "admissible and consistent"),
        (MIRRORED, "pass", "admissible and consistent"),
        (OWN.replace("h(state", "оценка(state"), "pass", "оценка/2"),
        (MODEL + "h(state(M,_,_), state(G,_,_), H) :- H is (M-G)/2.", "pass", "h/3"),
        (MODEL + "far(state(M,_,_), state(G,_,_), H) :- H is (M-G)/2.", "pass", "far/3"),
        (OWN.replace("(M+C)/2", "M+C"), "fail", "overestimates"),
        (OWN.replace("(M+C)/2", "-M-C"), "fail", "negative"),
        (MODEL + "h(_, 0).", "fail", "0 for every state"),
        (MODEL + "h(s(M,_,_), H) :- H is M/2.", "fail", "no answer for any state"),
        (MODEL + "people(state(M,C,_), H) :- H is M+C.", "review", "name it h"),
        (MODEL, "fail", "the heuristic is missing"),
        (MODEL + "h(State, H) :- fail.", "fail", "the heuristic is missing"),
        (MIRRORED + "def h(state): ...", "fail", "the heuristic is missing"),
        ((HERE / "model_is_a_counter.pl").read_text(), "fail", "the heuristic is missing"),
        (MIRRORED.replace("/ 2", "/ state[0]"), "error", "line 11"),
        ("start(0). goal(-1). s(X, Y) :- Y is X + 1. h(_, 1).", "review", "has more than that"),
        ("start(a). goal(c). s(a, b). s(c, b). h(a, 1).", "review", "reaches no goal"),
        ("h(s(M,C,_), H) :- H is (M+C)/2.", "pass", "admissible"),
        ("h(S, 1) :- \\+ цель(S).", "pass", "admissible"),
        ("h(state(M,C,_), H) :- H is (M+C)/2.", "review", "cannot read the reference's states"),
        ("def h(state): return state.people", "review", "cannot read the reference's states"),
        ("h(State, H) :- fail.", "fail", "the heuristic is missing"),
    ],
    ids=range(22),
)
def test_a_heuristic(check, text, verdict, words):
    row = check("heuristic", text, "--problem", REFERENCE)
    said = f"{row['entry']} {row['message']} {row['hint']}"
    assert (row["verdict"], words in said) == (verdict, True), row


def test_one_heuristic_has_one_rank_however_the_states_are_written(check):
    texts = [OWN, MIRRORED, "h(s(M,C,_), H) :- H is (M+C)/2."]
    counts = {check("heuristic", text, "--problem", REFERENCE)["expansions"] for text in texts}
    assert (len(counts), None in counts) == (1, False)


def test_a_heuristic_for_another_model_has_no_rank(check):
    row = check("heuristic", "start(a). goal(b). s(a, b). h(a, 1).", "--problem", REFERENCE)
    assert (row["verdict"], row["expansions"]) == ("pass", None)


def test_the_starter_shows_a_state(cli):
    assert "s(3,3,left)" in cli("check", "heuristic", "--problem", REFERENCE, "--task").out


def test_heuristics_are_judged_and_ranked(cli, write):
    texts = {
        "exact.py": "def h(s): return abs(s[0] - 4) + abs(s[1] - 4)",
        "half.pl": "heuristic([X, _], H) :- H is abs(X - 4).",
        "jumpy.py": "def h(s): return 6 * (s == (1, 1))",
        "over.py": "def h(s): return 2 * abs(s[0] - 4)",
        "crash.pl": "h([X, _], H) :- H is 1 / X.",
        "zero.py": "def h(s): return 0",
    }
    grid = write(
        "grid.py",
        """
        start, is_goal = (0, 0), (4, 4).__eq__
        def successors(s):
            near = [(s[0] + x, s[1] + y) for x, y in [(0, 1), (1, 0), (0, -1), (-1, 0)]]
            return [(n, 1) for n in near if 0 <= min(n) and max(n) <= 4]
        """,
    )
    paths = [write(name, text) for name, text in texts.items()]
    rows = cli("check", "heuristic", *paths, "--problem", grid, "--json").json["results"]
    assert [(row["verdict"], row["rank"]) for row in rows] == [
        *[("pass", 1), ("pass", 2), ("pass", 3)],
        *[("fail", None), ("error", None), ("fail", None)],
    ]
    assert "not consistent" in rows[2]["message"]
    assert [rows[3][key] for key in ("case", "expected", "got")] == ["(3, 4)", "h ≤ 1", "h = 2"]


def test_a_heuristic_of_the_puzzle_may_use_its_goal(check):
    text = (HERE.with_name("coursework") / "my_heuristic.pl").read_text("utf-8")
    row = check("heuristic", text, "--problem", "puzzle")
    assert (row["verdict"], row["message"]) == ("pass", "admissible and consistent")


def test_an_estimate_inside_the_search_is_not_called_missing(check, write):
    exercise = f"""version = 1
        [[part]]
        kind = "heuristic"
        problem = '{REFERENCE}'
        [[part]]
        kind = "search"
        algorithm = "a-star\""""
    search = """
def a_star():
    waiting = [(0, 0, [start])]
    while waiting:
        waiting.sort()
        _, g, path = waiting.pop(0)
        if is_goal(path[-1]):
            return path
        for to, cost in successors(path[-1]):
            if to not in path:
                waiting.append((g + cost + (6 - to[0] - to[1]) / 2, g + cost, [*path, to]))
print(a_star())
"""
    model = MIRRORED[: MIRRORED.index("def h")]
    crashing = search.replace("[*path, to]", "path + to")
    texts = [model + search, model + crashing, model]
    rows = [check(write("lab.toml", exercise), text) for text in texts]
    assert [row["parts"][0]["verdict"] for row in rows] == ["review", "review", "fail"]


@pytest.mark.parametrize(("name", "entry"), [("guess", None), ("h", "h")])
def test_a_file_that_waits_for_the_keyboard_is_told_so(check, name, entry):
    """Its heuristic is not missing, and is not wrong for overestimating on the teacher's states."""
    text = f"""
def onward(state): return [(state[0] + 1, state[1] + 1, "right")]
def {name}(state): return (6 - state[0] - state[1]) / 2
def search(state):
    return [state] if state[0] == 3 else [state, *search(min(onward(state), key={name}))]
print(search((int(input("How many have crossed? ")), 0, "left")))
"""
    row = check(LAB / "crossing.toml", text)["parts"][-1]
    assert (row["verdict"], row["entry"]) == ("review", entry)
    assert "waits for the keyboard" in row["hint"]


@pytest.mark.parametrize("has_a_model", [True, False])
@pytest.mark.parametrize(("times", "verdict"), [(1, "pass"), (2, "fail")])
def test_a_python_heuristic_may_take_the_goal(check, write, has_a_model, times, verdict):
    model = (
        "start = 0\ndef is_goal(n): return n == 4\n"
        "def successors(n): return [(m, 1) for m in (n - 1, n + 1) if 0 <= m <= 4]\n"
    )
    text = model * has_a_model + f"def heuristic(n, goal): return {times} * (goal - n)"
    assert check("heuristic", text, "--problem", write("line.py", model))["verdict"] == verdict


def test_a_heuristic_for_states_that_were_not_read_is_not_failed_on_the_teachers(cli, write):
    write("line.pl", "старт(0). цель(3). после(N, M) :- N < 3, M is N + 1.")
    exercise = write(
        "lab.toml",
        'version = 1\n[[part]]\nkind = "model"\nreference = "line.pl"\n'
        '[[part]]\nkind = "heuristic"\nproblem = "line.pl"',
    )
    counting_from_one = """
        def h(n):
            return 4 - n
        def walk(path):
            return path if path[-1] == 4 else walk(path + [path[-1] + 1])
        print(walk([1]))
        """
    (row,) = cli("check", exercise, write("work.py", counting_from_one), "--json").json["results"]
    assert [part["verdict"] for part in row["parts"]] == ["review", "review"]


def test_a_heuristic_is_not_failed_from_a_start_that_its_file_cannot_read(check, write):
    moves = "после([{0}|Rest], Rest). цель([]).\n"
    model = write("row.pl", "старт([x, x]). " + moves.format("x"))
    count = "h([], 0). h([o|T], H) :- !, h(T, N), H is N + 1. h([_|T], H) :- h(T, H)."
    text = moves.format("o") + count
    assert check("heuristic", text, "--problem", model)["verdict"] == "review"
