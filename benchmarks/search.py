"""Searches through the Python interface."""

from functools import partial
from time import process_time

import slidingpuzzle

from benchmarks import inputs, peers
from benchmarks.timing import race
from pyswip_bridge import load_problem, solve

KORF = {
    (14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15): 45,
    (0, 1, 9, 7, 11, 13, 5, 3, 14, 12, 4, 2, 8, 6, 10, 15): 42,
    (13, 8, 14, 3, 9, 1, 0, 7, 15, 5, 4, 10, 12, 2, 6, 11): 41,
}


def run(seed):
    tasks, depths = inputs.puzzles(seed, 30)

    def on_all(search):
        return lambda: [search(task) for task in tasks]

    rivals = {name: on_all(search) for name, search in peers.PEERS.items()}
    title = "a-star, 30 random 8-puzzles, a board"
    race(title, depths, on_all(peers.ours), rivals, per=30, clock=process_time)

    _on_a_graph("a 300×300 maze", inputs.maze(seed, 300))
    _on_a_graph("a 100,000-arc graph", inputs.roads(seed, 100_000), unable=["polysearch"])

    for board, moves in KORF.items():
        ours, rival = partial(_ida_star, board), partial(_sliding_puzzle, board)
        title = f"ida-star, Korf's {moves} moves"
        race(title, moves, ours, {"slidingpuzzle A*": rival}, rounds=3, clock=process_time)


def _on_a_graph(title, task, unable=()):
    """First through the same callbacks, and then on a graph that each side has loaded."""
    graph = peers.networkx_graph(task)
    on_the_graph = partial(peers.with_networkx_on, graph, task)
    cost = on_the_graph()

    rivals = {name: partial(search, task) for name, search in peers.PEERS.items()}
    ours = partial(peers.ours, task)
    race(f"a-star, {title}, by callbacks", cost, ours, rivals, unable=unable, clock=process_time)

    estimates = {node: task.heuristic(node) for node in graph}
    problem = load_problem(graph, start=task.start, goal=task.goal, heuristic=estimates)
    race(
        f"a-star, {title}, already loaded",
        cost,
        lambda: solve(problem, "a-star").cost,
        {
            "networkx": partial(
                peers.with_networkx_on, graph, task._replace(heuristic=estimates.get)
            )
        },
        clock=process_time,
    )


def _ida_star(board):
    return solve(load_problem("puzzle", start=board), "ida-star").cost


def _sliding_puzzle(board):
    """Its goal has the blank last: the same puzzle, turned half round and renumbered."""
    turned = slidingpuzzle.from_iter(4, 4, [-tile % 16 for tile in reversed(board)])
    return len(slidingpuzzle.search(turned, "a*").solution)
