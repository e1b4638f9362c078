"""The 8-puzzle and the 15-puzzle. A board is its tiles, row by row; 0 is the blank."""

from collections.abc import Callable
from itertools import combinations, pairwise
from math import isqrt
from operator import getitem, itemgetter

Board = tuple[int, ...]
Slide = Callable[[Board], Board]

GOAL: Board = (1, 2, 3, 8, 0, 4, 7, 6, 5)
STARTS: list[Board] = [
    (1, 3, 4, 8, 0, 2, 7, 6, 5),
    (2, 8, 3, 1, 6, 4, 7, 0, 5),
    (2, 1, 6, 4, 0, 8, 7, 5, 3),
]


def dist(cell: int, other: int, size: int) -> int:
    """dist/3, on a board of `size` cells"""
    side = isqrt(size)
    return abs(cell % side - other % side) + abs(cell // side - other // side)


def change(cell: int, other: int, size: int) -> Slide:
    """change/4: a function that exchanges two cells"""
    order = list(range(size))
    order[cell], order[other] = other, cell
    return itemgetter(*order)


def slides(blank: int, size: int) -> tuple[Slide, dict[int, Slide]]:
    """A function that picks the tiles beside the blank, and the move from each of their cells"""
    beside = [cell for cell in range(size) if dist(blank, cell, size) == 1]
    return itemgetter(*beside), {cell: change(blank, cell, size) for cell in beside}


SLIDES = {size: [slides(blank, size) for blank in range(size)] for size in (9, 16)}


def go(board: Board) -> list[tuple[Board, int]]:
    """go/3. As there, the tile with the lowest number moves first."""
    neighbours, slide_from = SLIDES[len(board)][board.index(0)]
    tiles, moves = [*neighbours(board)], []
    tiles.sort()
    for tile in tiles:
        moves.append((slide_from[board.index(tile)](board), 1))
    return moves


def manhattan_to(goal: Board) -> Callable[[Board], int]:
    """manhattan/2"""
    cells = range(len(goal))
    table = [[tile and dist(n, goal.index(tile), len(goal)) for tile in cells] for n in cells]
    return lambda board: sum(map(getitem, table, board))


manhattan = manhattan_to(GOAL)
RIM = (0, 1, 2, 5, 8, 7, 6, 3, 0)  # clockwise


def sequence(board: Board) -> int:
    """sequence/2. It overestimates."""
    penalty = 1 if board[4] else 0
    for cell, following in pairwise(RIM):
        if board[cell] and board[following] != board[cell] % 8 + 1:
            penalty += 2
    return manhattan(board) + 3 * penalty


def can_reach(board: Board, goal: Board) -> bool:
    """A move swaps two tiles and takes the blank one step, so these parities stay equal."""
    places = [goal.index(tile) for tile in board]
    swaps = sum(first > second for first, second in combinations(places, 2))
    return swaps % 2 == dist(board.index(0), goal.index(0), len(board)) % 2
