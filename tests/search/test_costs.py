from pyswip_bridge import Problem, solve
from pyswip_bridge.search.costs import MOST_MOVES, path_costs


def test_a_cheaper_arc_far_down_the_moves_counts_if_they_are_known_to_end():
    moves = [("b", 5), *[("c", 1)] * MOST_MOVES, ("b", 2)]
    problem = Problem("a", lambda _: moves, "b".__eq__)
    assert path_costs(problem, problem.successors, may_be_endless=False)(["a", "b"]) == 2
    assert solve(problem, "a-star").cost == 2
