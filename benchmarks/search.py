"""Searches through the Python interface."""

from functools import partial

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
    race("a-star, 30 random 8-puzzles, a board", depths, on_all(peers.ours), rivals, per=30)

    for title, task in [
        ("a 300×300 maze", inputs.maze(seed, 300)),
        ("a 100,000-arc graph", inputs.roads(seed, 100_000)),
    ]:
        rivals = {name: partial(search, task) for name, search in peers.PEERS.items()}
        built = rivals["networkx, graph ready-made"] = peers.with_a_built_networkx_graph(task)
        race(f"a-star, {title}", built(), partial(peers.ours, task), rivals)

    for board, moves in KORF.items():
        ours, rival = partial(_ida_star, board), partial(_sliding_puzzle, board)
        race(f"ida-star, Korf's {moves} moves", moves, ours, {"slidingpuzzle A*": rival}, rounds=3)


def _ida_star(board):
    return solve(load_problem("puzzle", start=board), "ida-star").cost


def _sliding_puzzle(board):
    """Its goal has the blank last: the same puzzle, turned half round and renumbered."""
    turned = slidingpuzzle.from_iter(4, 4, [-tile % 16 for tile in reversed(board)])
    return len(slidingpuzzle.search(turned, "a*").solution)
