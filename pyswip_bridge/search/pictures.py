"""A state as a picture in text."""

from pyswip_bridge.native.show_blocks import picture as stacks_picture
from pyswip_bridge.search.problem import Problem, State


def picture(problem: Problem, state: State) -> list[str]:
    """A state as lines of equal width."""
    match problem.look:
        case "board":
            side = 3 if len(state) == 9 else 4
            cells = [f"{tile or '.':>{side - 2}}" for tile in state]
            lines = [" ".join(cells[start : start + side]) for start in range(0, len(cells), side)]
        case "stacks":
            lines = stacks_picture(state)
        case "queens":
            columns = [*reversed(state), *[0] * (8 - len(state))]
            lines = [" ".join(".Q"[y == row] for y in columns) for row in range(8, 0, -1)]
        case _:
            lines = [problem.label(state)]
    width = max(map(len, lines))
    return [line.ljust(width) for line in lines]
