"""The 8- and 15-puzzles. A board is its tiles, row by row; 0 is the blank."""

from collections.abc import Callable
from functools import cache
from itertools import combinations, pairwise
from math import isqrt

Board = tuple[int, ...]

GOAL: Board = (1, 2, 3, 8, 0, 4, 7, 6, 5)
STARTS: list[Board] = [
    (1, 3, 4, 8, 0, 2, 7, 6, 5),
    (2, 8, 3, 1, 6, 4, 7, 0, 5),
    (2, 1, 6, 4, 0, 8, 7, 5, 3),
]


def dist(cell: int, other: int, side: int) -> int:
    """dist/3. Cells are numbered row by row, `side` to a row."""
    dx = abs(cell % side - other % side)
    dy = abs(cell // side - other // side)
    return dx + dy


@cache
def beside(cell: int, size: int) -> list[int]:
    """The cells for which dist(H, F, 1) holds, on a board of `size` cells"""
    return [
        other for other in range(size) if dist(cell, other, isqrt(size)) == 1
    ]


def change(board: Board, blank: int, cell: int) -> Board:
    """change/4: the blank changes places with the tile in `cell`"""
    tiles = list(board)
    tiles[blank], tiles[cell] = tiles[cell], tiles[blank]
    return tuple(tiles)


def go(board: Board) -> list[tuple[Board, int]]:
    """go/3. As there, the tile with the lowest number moves first."""
    blank = board.index(0)
    moves = []
    for cell in sorted(beside(blank, len(board)), key=board.__getitem__):
        moves.append((change(board, blank, cell), 1))
    return moves


def manhattan_to(goal: Board) -> Callable[[Board], int]:
    """manhattan/3. The blank is not counted."""
    side, cells = isqrt(len(goal)), range(len(goal))
    # dist/3 is worked out once for each tile, from every cell to its home.
    away = [[0] * len(goal) for _tile in goal]
    for home, tile in enumerate(goal):
        if tile != 0:
            away[tile] = [dist(cell, home, side) for cell in cells]

    def distances(board: Board) -> int:
        """расстояния/3"""
        total = 0
        for cell, tile in enumerate(board):
            total += away[tile][cell]
        return total

    return distances


def misplaced_to(goal: Board) -> Callable[[Board], int]:
    """misplaced/3. The blank is not counted."""
    return lambda board: sum(
        tile != 0 and tile != wanted
        for tile, wanted in zip(board, goal, strict=True)
    )


def linear_conflict_to(goal: Board) -> Callable[[Board], int]:
    """linear_conflict/3"""
    side, distances = isqrt(len(goal)), manhattan_to(goal)
    rows = [slice(row * side, (row + 1) * side) for row in range(side)]
    columns = [slice(column, None, side) for column in range(side)]

    def linear_conflict(board: Board) -> int:
        leaving = 0
        for line in rows + columns:
            leaving += conflicts(board[line], goal[line])
        return distances(board) + 2 * leaving

    return linear_conflict


@cache
def conflicts(tiles: Board, wanted: Board) -> int:
    """линия/2: of a line's tiles, only those that belong in it count"""
    places = [wanted.index(tile) for tile in tiles if tile and tile in wanted]
    return must_leave(places, -1)


def must_leave(places: list[int], last: int) -> int:
    """уступят/3: the fewest to take out, so that the rest rise from `last`"""
    if not places:
        return 0
    if_it_leaves = 1 + must_leave(places[1:], last)
    if places[0] < last:
        return if_it_leaves
    return min(if_it_leaves, must_leave(places[1:], places[0]))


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
    """A move is one swap and one step of the blank, so the parities match."""
    places = [goal.index(tile) for tile in board]
    swaps = sum(first > second for first, second in combinations(places, 2))
    return (
        swaps % 2
        == dist(board.index(0), goal.index(0), isqrt(len(board))) % 2
    )
