"""Every kind of walk gives the same graph."""

from itertools import count

import pytest

from pyswip_bridge import InputError, LimitReached, Problem, load_problem
from pyswip_bridge.readers.prolog.walk import PrologWalk, walk_of
from pyswip_bridge.search.limits import Budget
from pyswip_bridge.search.walk import ProblemWalk

RULES = "start(a). goal(c). s(a,b,1). s(a,a,1). s(a,b,1). s(b,c,2). s(b,a,1). s(c,d,1)."


@pytest.mark.parametrize("kind", [walk_of, ProblemWalk])
@pytest.mark.parametrize("past_goals", [False, True])
def test_a_walk_numbers_the_states_from_the_start(write, kind, past_goals):
    walk = kind(load_problem(write("p.pl", RULES)), past_goals=past_goals)
    assert isinstance(walk, PrologWalk) == (kind is walk_of)
    walk.extend(1)
    assert (walk.arcs, walk.is_whole) == ([[(1, 1), (0, 1), (1, 1)]], False)
    assert (walk.moves(0), walk.moves(1)) == ([(1, 1)], [(2, 2), (0, 1)])
    walk.extend()
    assert ("".join(walk.states), walk.goals) == ("abcd" if past_goals else "abc", {2})
    assert (walk.depths()[:3], walk.is_whole) == ([0, 1, 2], True)


@pytest.mark.parametrize("kind", [walk_of, ProblemWalk])
def test_a_walk_keeps_to_its_budget(write, kind):
    problem = load_problem(write("p.pl", "start(0). goal(9). s(X, Y) :- Y is X + 1."))
    walk = kind(problem, Budget(5, None))
    with pytest.raises(LimitReached, match="5 expansions"):
        walk.extend()
    assert len(walk.arcs) == 5


def test_endless_moves_end_a_walk():
    walk = ProblemWalk(Problem(0, lambda _state: ((n, 1) for n in count()), bool))
    with pytest.raises(LimitReached, match="0 has over 100,000 moves"):
        walk.extend()


def test_a_walk_names_a_state_that_cannot_be_hashed():
    walk = ProblemWalk(Problem(0, lambda state: [([state], 1)], lambda _state: False))
    with pytest.raises(InputError, match=r"hashable.*\[0\]"):
        walk.extend()
