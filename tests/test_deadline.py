import math

from pyswip_bridge.deadline import Deadline


def test_it_goes_by_the_clock_that_it_is_given():
    now = 100
    deadline = Deadline(5, clock=lambda: now)
    now = 103
    assert (deadline.seconds_spent(), deadline.seconds_left()) == (3, 2)
    assert not deadline.has_passed()
    now = 106
    assert (deadline.seconds_left(), deadline.has_passed()) == (-1, True)


def test_none_is_no_limit():
    assert (Deadline(None).seconds_left(), Deadline(None).has_passed()) == (math.inf, False)
