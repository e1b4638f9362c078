import signal

import pytest

from pyswip_bridge.search import alarm

EACH_KIND = pytest.mark.parametrize("every", [alarm.every, alarm.by_thread])


def spin():
    while True:
        pass


def ring():
    raise TimeoutError


@EACH_KIND
def test_it_ends_a_loop_and_leaves_no_handler(every):
    before = signal.getsignal(signal.SIGTERM)
    with pytest.raises(TimeoutError), every(0.01, ring):
        spin()
    assert signal.getsignal(signal.SIGTERM) == before


@EACH_KIND
def test_the_outer_one_goes_on_after_an_inner_one(every):
    def work():
        with every(60, spin):
            pass
        spin()

    with pytest.raises(TimeoutError), every(0.2, ring):
        work()
