"""An inference limit must spoil nothing outside the goal that it stops."""

from pathlib import Path

import pytest

from pyswip_bridge import Program
from pyswip_bridge.readers import prolog

COLLECTING = "repeat, findall(_X, bagof(_Y, member(_Y, [1, 2]), _X), _), fail"


@pytest.mark.parametrize(
    "endless", [COLLECTING, f"repeat, once_within(({COLLECTING}), 23, _), fail"]
)
def test_a_findall_round_the_goal_keeps_its_answers_wherever_the_limit_strikes(endless):
    with Program(process=True) as program:
        module = program.attach(Path(prolog.__file__).with_name("inference_limit.pl"))
        limited = f"once_within(({endless}), _Limit, inference_limit_exceeded)"
        goal = f"'{module}':findall(_Limit, (between(1, 300, _Limit), {limited}), Limits)"
        assert program.once(goal)["Limits"] == [*range(1, 301)]


def test_a_limit_that_strikes_after_a_read_is_not_raised():
    with Program(process=True) as program:
        program.consult_text("left :- left, fail.")
        module = program.attach(Path(prolog.__file__).with_name("inference_limit.pl"))
        program.once('open_string("a.", _Stream), read(_Stream, _)')
        found = program.once(f"'{module}':once_within(user:left, 1000, How)", timeout=60)
        assert found["How"] == "inference_limit_exceeded"
