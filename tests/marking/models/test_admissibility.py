"""The marks of tables of estimates, on a line of states whose distances are plain to see."""

from contextlib import closing

import pytest

from pyswip_bridge import Problem, load_problem
from pyswip_bridge.marking.models.admissibility import on_own_model, on_reference
from pyswip_bridge.marking.models.reference import restored, walked
from pyswip_bridge.marking.models.submitted import model_of
from pyswip_bridge.student.prolog.submission import PrologSubmission
from pyswip_bridge.student.python.submission import PythonSubmission
from pyswip_bridge.student.submission import Text

MOVES = "start(a).\nmove(a, b).\nmove(b, c).\nmove(c, g).\n"
MODEL = MOVES + "goal(g).\n"


@pytest.fixture(scope="module")
def submission():
    submission = PrologSubmission()
    yield submission
    submission.close()


def load(submission, text):
    texts = [Text("lab.pl", text)]
    submission.allow(30)
    submission.load(texts)
    return texts


def said(mark):
    return f"{mark.verdict}: {mark.message} {mark.hint} {mark.case} {mark.expected} {mark.got}"


@pytest.mark.parametrize(
    ("clauses", "start", "words", "estimates"),
    [
        ("h(a, 3). h(b, 2). h(c, 1).", "pass: admissible and consistent", "", [3, 2, 1, 0]),
        ("h(a, 3). h(b, 1).", "pass: admissible, but not", "a to b, h falls from 3", [3, 1, 0, 0]),
        ("h(b, 3). h(g, 0).", "fail: not admissible", "b h ≤ 2 h = 3", None),
        ("h(b, 9). h(c, 2).", "fail: not admissible", "c h ≤ 1 h = 2", None),
        ("h(a, 1). h(g, 1).", "fail: not admissible", "g h ≤ 0 h = 1", None),
        ("h(a, 1). h(c, -1).", "fail: an estimate is negative", "c h ≥ 0 h = -1", None),
        ("h(_, 0).", "fail: h is 0 for every state", "", None),
        ("h(z, 1).", "fail: h has no answer", "None a None", None),
        ("h(a, 1). h(b, far).", "error: at b: far is not a number", "", None),
        ("h(S, H) :- H is S + 1.", "error: at a:", "", None),
        ("", "fail: the heuristic is missing", "h(State, H)", None),
        ("guess(a, 9).", "review: not admissible", "name it h", None),
        ("guess(a, 9). rough(a, 1).", "pass: admissible", "", [1, 0, 0, 0]),
        ("h(a, g, 1).", "pass: admissible", "", [1, 0, 0, 0]),
    ],
)
def test_a_heuristic_on_its_own_model(submission, clauses, start, words, estimates):
    load(submission, MODEL + clauses)
    judgement = on_own_model(submission, model_of(submission))
    assert said(judgement.mark).startswith(start)
    assert words in said(judgement.mark)
    assert judgement.estimates == estimates


@pytest.mark.parametrize(
    ("text", "options", "start"),
    [
        (MODEL + "h(_, 0).", {"most_states": 2}, "review: no fault was found on 2 states"),
        (MOVES + "goal(z).\nh(a, 1).", {}, "review: its model reaches no goal"),
        (MODEL + "h(a, 1).", {"entry": "guess"}, "error: guess is not defined"),
        ("h(a, 1). " + MODEL, {"entry": "h/2"}, "pass"),
        (MODEL + "h(a, 1). guess(a, 9).", {"entry": "guess"}, "fail: not admissible"),
    ],
)
def test_a_part_of_a_model_no_goal_and_a_named_entry(submission, text, options, start):
    load(submission, text)
    assert said(on_own_model(submission, model_of(submission), **options).mark).startswith(start)


@pytest.mark.parametrize(
    ("clauses", "may_borrow", "start"),
    [
        ("h(a, 3).", False, "pass"),
        ("h(a, 4).", False, "fail"),
        ("h(a, g, 3).", False, "pass"),
        ("h(at(_), 1).", False, "review: h/2 cannot read the reference's states, such as a,"),
        ("h(S, H) :- H is S + 1.", False, "review: h/2 cannot read"),
        ("h(S, 1) :- move(S, _).", True, "pass"),
        ("h(S, 1) :- move(S, _).", False, "error"),
    ],
)
def test_a_heuristic_on_the_teachers_model(submission, write, clauses, may_borrow, start):
    reference = walked(load_problem(write("teacher.pl", MODEL)))
    texts = load(submission, clauses)
    mark = on_reference(submission, texts, reference, None, may_borrow=may_borrow).mark
    assert said(mark).startswith(start)
    assert bool(mark.hint) == (" is " in clauses)  # the error is passed on


def test_a_prolog_heuristic_is_given_a_python_models_states_as_terms(submission):
    moves = {("a", 1): [(("g", 0), 1)], ("g", 0): []}
    reference = walked(Problem(("a", 1), moves.get, ("g", 0).__eq__))
    texts = load(submission, "h([_, N], N).")
    judgement = on_reference(submission, texts, reference, None, may_borrow=False)
    assert judgement.estimates == [1, 0]


@pytest.mark.parametrize(
    ("clauses", "start"), [("h(a, 3).", "pass"), ("h(S, 1) :- move(S, _).", "review: it calls")]
)
def test_a_handout_has_no_clauses_to_lend(submission, write, clauses, start):
    reference = restored(walked(load_problem(write("teacher.pl", MODEL))).stored())
    mark = on_reference(
        submission, load(submission, clauses), reference, None, may_borrow=True
    ).mark
    assert said(mark).startswith(start)


def test_a_method_is_given_its_models_own_objects():
    text = """
from dataclasses import dataclass
@dataclass(frozen=True)
class Place:
    left: int
class Walk:
    initial = Place(2)
    def actions(self, place): return [1]
    def result(self, place, step): return Place(place.left - step)
    def goal_test(self, place): return place.left == 0
    def h(self, node): return node.state.left
problem = Walk()
"""
    with closing(PythonSubmission(is_model=True)) as submission:
        submission.allow(30)
        submission.load([Text("lab.py", text)])
        assert on_own_model(submission, model_of(submission)).estimates == [2, 1, 0]
