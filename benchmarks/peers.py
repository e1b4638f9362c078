"""A* in each library, given the same callbacks. Each function returns the path's cost."""

from functools import lru_cache
from itertools import pairwise

import astar
import networkx as nx
import polysearch
import simpleai.search
from py_search import base, informed

from benchmarks.inputs import breadth_first
from pyswip_bridge import Problem, solve


def ours(task):
    problem = Problem(task.start, task.successors, task.goal.__eq__, task.heuristic)
    return solve(problem, "a-star").cost


def _moves_by_target(task):
    """For libraries that ask for a move's target and cost in separate calls."""
    return lru_cache(maxsize=1)(lambda state: dict(task.successors(state)))


def _cost(task, path):
    return sum(dict(task.successors(a))[b] for a, b in pairwise(path))


def with_polysearch(task):
    moves, costs = _moves_by_target(task), {}

    class Adapter(polysearch.interfaces.StateSpaceProblem):
        def initial_state(self):
            return task.start

        def goal_check(self, state):
            self.state = state
            return state == task.goal

        def operators(self):
            return moves(self.state)

        def apply_operator(self, operator, state):
            if not is_uniform:
                costs[state, operator] = moves(state)[operator]
            return operator

        def cost(self, one, other):
            return 1 if is_uniform else costs[one, other]

    is_uniform = set(moves(task.start).values()) == {1}
    return _cost(task, polysearch.a_star_search(Adapter(), task.heuristic))


def with_py_search(task):
    class Adapter(base.Problem):
        def node_value(self, node):
            return node.cost() + task.heuristic(node.state)

        def successors(self, node):
            for state, cost in task.successors(node.state):
                yield base.Node(state, node, None, node.cost() + cost)

    return next(informed.best_first_search(Adapter(task.start, task.goal), backward=False)).cost()


def with_networkx(task):
    class Adjacency:
        def __getitem__(self, state):
            return dict(task.successors(state))

    class Implicit(nx.DiGraph):
        def __contains__(self, _):
            return True

    graph = Implicit()
    graph._adj = Adjacency()
    path = nx.astar_path(
        graph, task.start, task.goal, lambda s, _: task.heuristic(s), lambda a, b, c: c
    )
    return _cost(task, path)


def networkx_graph(task):
    graph = nx.DiGraph()
    states = breadth_first(task.start, task.successors)
    graph.add_weighted_edges_from((a, b, cost) for a in states for b, cost in task.successors(a))
    return graph


def with_networkx_on(graph, task):
    return nx.astar_path_length(graph, task.start, task.goal, lambda s, _: task.heuristic(s))


def with_astar(task):
    moves = _moves_by_target(task)
    path = astar.find_path(
        task.start,
        task.goal,
        moves,
        heuristic_cost_estimate_fnct=lambda state, _: task.heuristic(state),
        distance_between_fnct=lambda one, other: moves(one)[other],
    )
    return _cost(task, path)


def with_simpleai(task):
    class Adapter(simpleai.search.SearchProblem):
        actions = staticmethod(task.successors)
        heuristic = staticmethod(task.heuristic)
        is_goal = staticmethod(task.goal.__eq__)

        def result(self, state, action):
            return action[0]

        def cost(self, state, action, other):
            return action[1]

    return simpleai.search.astar(Adapter(task.start), graph_search=True).cost


PEERS = {
    "polysearch": with_polysearch,
    "py-search": with_py_search,
    "networkx": with_networkx,
    "astar": with_astar,
    "simpleai": with_simpleai,
}
