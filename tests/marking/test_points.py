"""From marks to points, ranks, and the worst mark of a row."""

import pytest

from pyswip_bridge.marking.exercise import Exercise
from pyswip_bridge.marking.grade import Grade, Grader, points_of, ranks
from pyswip_bridge.marking.hand_ins import HandIn
from pyswip_bridge.marking.part import Mark, Wishes
from pyswip_bridge.marking.picture_part import PicturePart
from pyswip_bridge.student.submission import Text, Verdict


def grade_of(*marks):
    return Grade(HandIn("lab.pl", []), [*marks], [])


@pytest.mark.parametrize(
    ("verdict", "points"),
    [("pass", 2.5), ("review", None), ("fail", 0), ("limit", 0), ("error", 0)],
)
def test_only_a_pass_earns_points_and_a_review_leaves_them_open(verdict, points):
    assert points_of(PicturePart(points=2.5), Mark(Verdict(verdict))) == points
    assert points_of(PicturePart(), Mark(Verdict(verdict))) is None


@pytest.mark.parametrize(
    ("verdicts", "worst"),
    [("pass fail", "fail"), ("error limit fail", "error"), ("error review pass", "review")],
)
def test_a_review_holds_up_a_row_and_otherwise_the_worst_mark_stands(verdicts, worst):
    assert grade_of(*(Mark(Verdict(each)) for each in verdicts.split())).worst.verdict == worst


def test_equal_heuristics_share_a_rank():
    grades = [grade_of(Mark(Verdict.PASS, expansions=count)) for count in (9, 4, None, 4, 0)]
    assert ranks(grades, 0) == [4, 2, None, 2, 1]


class MarkedByName(PicturePart):
    """A file named fail.found.pl fails with an entry, and one named fail.pl without."""

    def mark(self, submission, texts, wishes):
        verdict, *entry, _suffix = texts[0].name.split(".")
        return Mark(Verdict(verdict), entry=entry[0] if entry else None)


def graded(*hand_ins):
    grader = Grader(Exercise([MarkedByName()]), Wishes(), seconds=30)
    return grader.grade_all([*hand_ins], lambda: None)


def program(*names):
    return [Text(name, "fact.") for name in names]


def test_of_several_programs_the_one_that_says_most_is_marked():
    names = ["fail.pl", "review.pl", "fail.found.pl", "pass.pl"]
    grades = graded(*(HandIn("", [*map(program, names[:count])]) for count in (2, 3, 4)))
    assert [grade.file for grade in grades] == names[1:]


def test_nobody_passes_on_a_loaded_file_that_passes_by_itself():
    loaded = ["pass.found.pl", "fail.found.pl", "fail.pl"]
    grades = graded(
        *(HandIn(f"pass.{name}", [program(f"pass.{name}", name)]) for name in loaded),
        *(HandIn(name, [program(name)], may_be_a_helper=True) for name in loaded),
    )
    assert [grade.worst.verdict for grade in grades] == ["review", "pass", "pass", "pass", "fail"]
