import signal

import pytest

from pyswip_bridge.search import alarm

EACH_KIND = pytest.mark.parametrize("every", [alarm.every, alarm.by_thread])


class Loop:
    """It is stopped once, and only from within, however late a busy machine lets it begin."""

    is_spinning = False

    def spin(self):
        self.is_spinning = True
        while True:
            pass

    def stop(self):
        if self.is_spinning:
            self.is_spinning = False
            raise TimeoutError


@EACH_KIND
def test_it_ends_a_loop_and_leaves_no_handler(every):
    before, loop = signal.getsignal(signal.SIGTERM), Loop()
    with pytest.raises(TimeoutError), every(0.01, loop.stop):
        loop.spin()
    assert signal.getsignal(signal.SIGTERM) == before


@EACH_KIND
def test_the_outer_one_goes_on_after_an_inner_one(every):
    loop = Loop()

    def work():
        with every(60, lambda: None):
            pass
        loop.spin()

    with pytest.raises(TimeoutError), every(0.2, loop.stop):
        work()
