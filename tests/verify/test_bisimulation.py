"""The partition against its definition, on seeded random graphs."""

import random
from collections import Counter
from math import inf

import pytest

from pyswip_bridge import Problem
from pyswip_bridge.search.walk import ProblemWalk, StateGraph
from pyswip_bridge.verify.bisimulation import Partition, partners_of
from pyswip_bridge.verify.pairing import meetings


def random_problem(chance):
    size = chance.randint(2, 5)
    moves = [
        [(chance.randrange(size), chance.choice([1, 1, 1, 2])) for _ in range(chance.randint(1, 2))]
        for _ in range(size)
    ]
    return Problem(0, moves.__getitem__, lambda state: state == size - 1)


def walked(problem, most=1000):
    walk = ProblemWalk(problem, past_goals=False)
    walk.extend(most)
    return walk


def behaviour(graph, state, depth, counting):
    """The tree of moves from a state, down to that depth."""
    moves = graph.moves(state) if depth else []
    below = Counter((cost, behaviour(graph, to, depth - 1, counting)) for to, cost in moves)
    return state in graph.goals, frozenset(below.items() if counting else below)


@pytest.mark.parametrize("counting", [False, True])
def test_two_states_part_at_the_depth_at_which_their_trees_do(counting):
    chance, rounds = random.Random(1), Counter()
    for _ in range(400):
        one, other = (walked(random_problem(chance)) for _ in range(2))
        parted = (
            depth
            for depth in range(len(one.states) + len(other.states))
            if behaviour(one, 0, depth, counting) != behaviour(other, 0, depth, counting)
        )
        partition = Partition(one, other, counting=counting)
        assert partition.parting_round(0, 0) == next(parted, inf)
        rounds[partition.parting_round(0, 0)] += 1
        if counting:  # pairing by the partition finds the difference, and finds none otherwise
            differing = (m for m in meetings(one, other, partition.parting_round) if m.differs)
            assert any(differing) == partition.starts_differ
    assert {1, 2, inf} <= rounds.keys()


def test_a_part_of_a_graph_never_differs_from_the_whole():
    chance = random.Random(2)
    for _ in range(200):
        problem = random_problem(chance)
        part = walked(problem, chance.randint(1, 3))
        assert not Partition(part, walked(problem), counting=True).starts_differ


def test_a_state_that_is_not_explored_is_like_none_that_is():
    endless = Problem(0, lambda state: [(state + 1, 1)], lambda _state: False)
    partition = Partition(walked(endless, 3), walked(endless, 3), counting=True)
    assert [partition.are_alike(3, state) for state in range(4)] == [False, False, False, True]


def graph_of(moves, goal):
    return walked(Problem(0, lambda state: [(to, 1) for to in moves[state]], goal.__eq__))


def test_each_state_gets_the_partner_that_behaves_like_it():
    one = graph_of([[1, 2], [3], [1], []], goal=3)
    other = graph_of([[1, 2], [2], [3], []], goal=3)
    partition = Partition(one, other, counting=True)
    assert partners_of(one, other, partition) == [0, 2, 1, 3]
    assert [partition.are_alike(state, 1) for state in range(4)] == [False, False, True, False]


@pytest.mark.parametrize(
    ("one", "other", "only_repeats"),
    [
        ([[1], [3], [], []], [[1, 2], [3], [3], []], True),
        ([[1, 2], [3], [3], []], [[1], [3], [], []], False),
        ([[1, 2], [3], [3], []], [[1, 2], [3], [3], []], True),
    ],
)
def test_which_graph_only_repeats_the_others_moves(one, other, only_repeats):
    partition = Partition(graph_of(one, goal=3), graph_of(other, goal=3), counting=False)
    assert partition.other_only_repeats_moves() == only_repeats


def test_repeats_say_nothing_if_like_states_of_the_first_graph_differ_by_them():
    grid = graph_of([[1, 2], [3, 4], [3], [5], [5], []], goal=5)
    assert not Partition(grid, grid, counting=False).other_only_repeats_moves()


def test_a_lost_move_is_no_repeat_however_many_moves_are_added_elsewhere():
    one = graph_of([[1, 2], [3], [3], [5], [], []], goal=5)
    other = graph_of([[1], [2, 3, 4], [5], [5], [5], []], goal=5)
    assert not Partition(one, other, counting=False).other_only_repeats_moves()


def test_of_two_like_states_each_keeps_the_partner_that_it_has():
    one = graph_of([[1, 2], [3], [1, 4], [], [3]], goal=3)
    other = graph_of([[1, 2], [3], [4, 1], [], [3]], goal=3)
    assert partners_of(one, other, Partition(one, other, counting=True)) == [0, 1, 2, 3, 4]


def test_a_stored_part_of_a_graph_is_not_asked_for_moves_that_it_lacks():
    part = StateGraph([0, 1], [[(1, 1)]], set())
    assert not Partition(part, graph_of([[1], []], goal=1), counting=True).starts_differ
