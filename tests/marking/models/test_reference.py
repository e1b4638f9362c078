"""A handout stores the teacher's graph, and marks as the teacher's file does."""

import json
from pathlib import Path

import pytest

from pyswip_bridge import InputError, load_problem
from pyswip_bridge.marking.exercise import find_exercise
from pyswip_bridge.marking.models.reference import restored, walked
from pyswip_bridge.marking.part import Wishes

HERE = Path(__file__).parent
LAB = HERE.with_name("coursework") / "lab"
EXERCISE = f"""version = 1
[[part]]
kind = "model"
reference = '{LAB / "crossing.pl"}'
[[part]]
kind = "heuristic"
problem = '{LAB / "crossing.pl"}'
"""


def test_both_parts_share_one_walk_of_the_teachers_model(write):
    parts = find_exercise(str(write("lab.toml", EXERCISE))).parts
    for part in parts:
        part.prepare(Wishes())
    assert parts[0].teachers is parts[1].teachers


def test_stored_parts_give_the_same_rows(cli, write):
    original, lines = write("lab.toml", EXERCISE), ["version = 1"]
    for part in find_exercise(str(original)).parts:
        part.prepare(Wishes())
        keys = {"kind": part.name} | part.handout()
        lines += ["[[part]]", *(f"{key} = {json.dumps(value)}" for key, value in keys.items())]
    assert "crossing" not in "".join(lines)
    files = [
        *HERE.glob("model_*.pl"),
        HERE / "own_functor.pl",
        write("bare.pl", "h(s(M,C,_), H) :- H is M+C."),
    ]
    stored = cli("check", write("handout.toml", "\n".join(lines)), *files, "--json").json
    assert stored == cli("check", original, *files, "--json").json


def test_a_handout_says_that_it_lacks_the_teachers_clauses(check, write):
    stored = walked(load_problem(LAB / "crossing.pl")).stored()
    handout = write("h.toml", f'version = 2\n[[part]]\nkind = "heuristic"\nstored = "{stored}"')
    row = check(handout, "h(S, 1) :- \\+ цель(S).")
    assert (row["verdict"], "it calls цель/1" in row["message"]) == ("review", True)


@pytest.mark.parametrize("asks_for_model", [False, True])
@pytest.mark.parametrize(
    "heuristic",
    [
        "h(S, H) :- ( goal(S) -> H = 0 ; H = 1 ).",
        ":- dynamic goal/1. h(S, 0) :- goal(S), !. h(_, 1).",
        ":- dynamic goal/1. h(S, H) :- goal(G), H is G - S.",
        "h(S, H) :- catch(far(S, H), _, H = 9).",
        "h(S, H) :- last([S, 9], H).",
    ],
)
def test_a_handout_gives_the_teachers_verdict_or_none(cli, check, write, heuristic, asks_for_model):
    write(
        "line.pl",
        "start(0). goal(2). move(0, 1). move(1, 2). far(S, H) :- H is 2 - S.\n"
        "last([S|_], H) :- far(S, H).",
    )
    parts = '[[part]]\nkind = "heuristic"\nproblem = "line.pl"\n'
    if asks_for_model:
        parts += '[[part]]\nkind = "model"\nreference = "line.pl"\n'
    exercise = write("lab.toml", f"version = 1\n{parts}")
    cli("check", exercise, "--handout", handout := exercise.with_name("handout.toml"))
    rows = (check(each, heuristic) for each in (exercise, handout))
    teachers, own = (row.get("parts", [row])[0]["verdict"] for row in rows)
    if asks_for_model or "last" in heuristic:
        assert own == teachers != "pass"
    else:
        assert (teachers, own) == ("pass", "review")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.pl", "start(a-[1, 1.0]). goal('B c'). s(a-_, f([]), 1r3). s(f(_), 'B c', 0.5)."),
        (
            "p.py",
            "start = (frozenset('ab'), None)\nis_goal = lambda state: state == 'z'\n"
            "def successors(state): return [('z', 2)]",
        ),
    ],
)
def test_states_and_costs_are_stored_as_they_are(write, name, text):
    before = walked(load_problem(write(name, text)))
    after = restored(before.stored())
    assert vars(after.graph) == vars(before.graph)


@pytest.mark.parametrize("text", ["", "no", "eJyrrgUAAXUA+Q=="])
def test_a_damaged_graph_is_refused(text):
    with pytest.raises(InputError, match="damaged"):
        restored(text)
