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
