"""A heuristic for the puzzle: the number of tiles that are in the wrong row."""

GOAL = (1, 2, 3, 8, 0, 4, 7, 6, 5)


def h(board):
    return sum(cell // 3 != GOAL.index(tile) // 3 for cell, tile in enumerate(board) if tile)
