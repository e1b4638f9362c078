"""When two small graphs are one model, and what shows it when they are not."""

import pytest

from pyswip_bridge import Problem, Term
from pyswip_bridge.marking.models.comparison import Agreement, Evidence, compare_models, most_states
from pyswip_bridge.marking.models.reference import walked
from pyswip_bridge.marking.models.submitted import SubmittedModel
from pyswip_bridge.search.walk import ProblemWalk


def problem(arcs):
    """From words such as sa, or sa2 if it costs 2. The first begins at the start; g is a goal."""
    words = arcs.split()

    def successors(state):
        return [(word[1], int(word[2:] or 1)) for word in words if word[0] == state]

    return Problem(arcs[0], successors, lambda state: state in "gG")


def compared(teachers, students):
    model = SubmittedModel(ProblemWalk(students, past_goals=False), str, "successors")
    return compare_models(walked(teachers), model)


def line(length, goal):
    return Problem(0, lambda n: [(n + 1, 1)] if n < length else [], goal.__eq__)


@pytest.mark.parametrize(
    ("teachers", "students", "agreement"),
    [
        ("sa ag", "SA AG", Agreement.SAME),
        ("sa ag", "sa aa ag ag gs", Agreement.SAME),
        ("sa sa4 ag", "sa ag", Agreement.DEARER_MOVES),
        ("sa sa4 ag", "sa4 ag", Agreement.DIFFERENT),
        ("sa ag", "sa ab bg", Agreement.DIFFERENT),
        ("sa ag", "sa ag2", Agreement.DIFFERENT),
        ("sa ag", "sa ag as", Agreement.DIFFERENT),
        ("sa ag", "SA AG SG", Agreement.DIFFERENT),
        ("sa ag", "sa ab", Agreement.DIFFERENT),
        ("sa ag", "sa ag ax", Agreement.DEAD_ENDS),
        ("sa ag", "SA AG SX XY", Agreement.DEAD_ENDS),
        ("sa ag ax", "sa ag", Agreement.DIFFERENT),
        ("sa ag sx xy", "sa ag sz", Agreement.DIFFERENT),
        ("sa ag sx", "sa ag sx xy sz zg", Agreement.DIFFERENT),
        ("sa ab", "sa ab sx", Agreement.DIFFERENT),
        ("sa ag", "SA SB AG BG", Agreement.FINER),
        ("sa ab bg", "SA SC AB CD BG DG", Agreement.FINER),
        ("sa ab bg", "SA AB AC BG CG", Agreement.FINER),
        ("sa ag", "sa sb ag bg", Agreement.DIFFERENT),
        ("sa sb ac bd cg dg", "SA SB AC AD BD CG DG", Agreement.FINER),
        ("sa sb ag bg", "SA AG", Agreement.OTHER_COUNTS),
        ("sa sb ag bg", "sa ag", Agreement.OTHER_COUNTS),
        ("sa sb ac bd ce df eg fg", "SA SB AC AD BD CE DF EG FG", Agreement.OTHER_COUNTS),
        ("sa ag", "SA AB BB AG BG", Agreement.RELABELLING),
        ("sa ag", "SA AB BB AG BG2", Agreement.DIFFERENT),
    ],
)
def test_the_agreement_of_two_models(teachers, students, agreement):
    assert compared(problem(teachers), problem(students)).agreement is agreement


@pytest.mark.parametrize(
    ("students", "evidence"), [("sa ab bg ag", Evidence.SPELLING), ("SA AB BG AG", Evidence.NONE)]
)
def test_an_extra_move_is_found_where_it_is(students, evidence):
    meeting, found = compared(problem("sa ab bg"), problem(students)).difference
    assert (found, meeting.pair.one, meeting.pair.other) == (evidence, 1, 1)
    assert (len(meeting.moves.only_in_one), len(meeting.moves.only_in_other)) == (0, 1)


@pytest.mark.parametrize("goal_is_near", ["sg", "sa ag"])
def test_spelling_finds_a_difference_that_lies_far_beyond_the_goal(goal_is_near):
    teachers = f"{goal_is_near} sb bc cd de"
    meeting, evidence = compared(problem(teachers), problem(f"{teachers} ef")).difference
    assert (evidence, len(meeting.pair.way())) == (Evidence.SPELLING, len("sbcde"))


def test_a_part_that_both_write_alike_tells_which_move_is_extra():
    def with_a_label(arcs, label):
        plain = problem(arcs)
        return Problem(
            (label, "s"),
            lambda state: [((label, to), cost) for to, cost in plain.successors(state[1])],
            lambda state: state[1] == "g",
        )

    found = compared(with_a_label("sa ab bg", "left"), with_a_label("sa ab bg ag", "west"))
    assert found.difference.evidence is Evidence.LIKENESS
    assert found.difference.meeting.moves.only_in_other == [(3, 1)]


@pytest.mark.parametrize(("goal", "agreement"), [(600, Agreement.SAME), (599, Agreement.DIFFERENT)])
def test_a_model_is_walked_on_past_the_first_look(goal, agreement):
    assert compared(line(600, 600), line(600, goal)).agreement is agreement


def test_an_endless_model_is_never_the_same_as_a_finite_one():
    assert compared(problem("sa as"), line(10**9, -1)).agreement is Agreement.UNFINISHED


@pytest.mark.parametrize("terms_first", [True, False])
def test_a_term_and_a_tuple_that_leads_with_its_name_are_written_alike(terms_first):
    def spelled(arcs, spell):
        plain, names = problem(arcs), {spell(name): name for name in "sabg"}
        return Problem(
            spell("s"),
            lambda state: [(spell(to), cost) for to, cost in plain.successors(names[state])],
            lambda state: names[state] == "g",
        )

    spellings = [lambda name: (Term("at", name, 0), 1), lambda name: (("at", name, 0), 1)]
    one, other = spellings if terms_first else spellings[::-1]
    found = compared(spelled("sa ab bg", one), spelled("sa ab bg ag", other))
    assert found.difference.evidence is Evidence.SPELLING


@pytest.mark.parametrize(
    ("teachers", "students", "is_by_spelling"),
    [
        ("sa sb ag", "sa ag", True),
        ("sa ag", "sb bx", False),
        ("sa sb ag bg", "sa sx ag", True),
        ("sa ag", "ss", True),
    ],
)
def test_starts_that_are_written_alike_show_nothing_alone(teachers, students, is_by_spelling):
    found = compared(problem(teachers), problem(students)).difference
    assert (found.evidence is Evidence.SPELLING) == is_by_spelling


@pytest.mark.parametrize(("states", "allowed"), [(3, 10_000), (2000, 20_000)])
def test_a_model_may_have_ten_states_for_each_of_the_teachers(states, allowed):
    assert most_states(walked(line(states - 1, goal=states - 1))) == allowed
