"""A maze: from S to G. A state is (row, column)."""

MAZE = [
    "S..#......",
    ".#.#.####.",
    ".#...#....",
    ".####.#.##",
    "......#..G",
]
CELLS = {(r, c): mark for r, row in enumerate(MAZE) for c, mark in enumerate(row) if mark != "#"}
start, goal = (next(cell for cell in CELLS if CELLS[cell] == mark) for mark in "SG")


def is_goal(cell):
    return cell == goal


def successors(cell):
    row, column = cell
    for step in [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]:
        if step in CELLS:
            yield step, 1


def heuristic(cell):
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])
