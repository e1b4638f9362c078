"""Seeded problems, written apart from the package's own."""

import math
import random
from collections import deque
from typing import Any, NamedTuple

GOAL = (1, 2, 3, 8, 0, 4, 7, 6, 5)
NEIGHBOURS = [
    [n for n in range(9) if abs(n % 3 - c % 3) + abs(n // 3 - c // 3) == 1] for c in range(9)
]
AWAY = [
    [
        tile and abs(c % 3 - GOAL.index(tile) % 3) + abs(c // 3 - GOAL.index(tile) // 3)
        for tile in range(9)
    ]
    for c in range(9)
]


class Callbacks(NamedTuple):
    start: Any
    goal: Any
    successors: Any
    heuristic: Any


def slide(board):
    blank, moves = board.index(0), []
    for cell in NEIGHBOURS[blank]:
        tiles = list(board)
        tiles[blank], tiles[cell] = tiles[cell], 0
        moves.append((tuple(tiles), 1))
    return moves


def manhattan(board):
    return sum(map(list.__getitem__, AWAY, board))


def breadth_first(start=GOAL, successors=slide):
    depth, queue = {start: 0}, deque([start])
    while queue:
        state = queue.popleft()
        for child, _ in successors(state):
            if child not in depth:
                depth[child] = depth[state] + 1
                queue.append(child)
    return depth


def puzzles(seed, count):
    depth = breadth_first()
    boards = random.Random(seed).sample(sorted(depth), count)
    return [Callbacks(b, GOAL, slide, manhattan) for b in boards], [depth[b] for b in boards]


def maze(seed, side):
    """A quarter of the cells are walls. The goal is the reachable cell nearest the far corner."""
    chance = random.Random(seed)
    cells = {
        (r, c) for r in range(side) for c in range(side) if chance.random() > 0.25 or r + c < 9
    }

    def successors(cell):
        r, c = cell
        return [(n, 1) for n in ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)) if n in cells]

    row, column = goal = max(breadth_first((0, 0), successors), key=sum)
    return Callbacks(
        (0, 0), goal, successors, lambda cell: abs(cell[0] - row) + abs(cell[1] - column)
    )


def roads(seed, arcs):
    """Towns on a grid, with roads of random length to the four beside each."""
    chance, side = random.Random(seed), math.isqrt(arcs // 4) + 1
    moves = {
        r * side + c: [
            (y * side + x, chance.randint(10, 40))
            for y, x in ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1))
            if 0 <= y < side and 0 <= x < side
        ]
        for r in range(side)
        for c in range(side)
    }
    away = [10 * (2 * side - 2 - town // side - town % side) for town in moves]
    return Callbacks(0, side * side - 1, moves.__getitem__, away.__getitem__)
