"""States and numbers as text."""

from pyswip_bridge.native.show_blocks import picture as stacks_picture
from pyswip_bridge.readers.book.boards import board_text
from pyswip_bridge.search.problem import Cost, Problem, State

_CONTROLS = {code: f"\\x{code:02x}" for code in [*range(32), *range(127, 160)]}


def printable(text: str) -> str:
    """Users' text must not be able to steer a terminal."""
    return text.translate(_CONTROLS)


def number(value: Cost) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def label(problem: Problem, state: State) -> str:
    """A state on one line."""
    if problem.look == "board":
        return board_text(state)
    return printable(str(state) if problem.look == "name" else problem.text(state))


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
            lines = [label(problem, state)]
    width = max(map(len, lines))
    return [line.ljust(width) for line in lines]
