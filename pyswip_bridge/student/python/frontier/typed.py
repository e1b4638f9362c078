"""What is typed for a file that asks for its problem. Only a run that then searches counts."""

from collections.abc import Iterator

# Two jugs, with an amount, a goal, or a start and a goal; and missionaries, cannibals and seats.
_NUMBERS = ("4\n3\n2\n0\n", "4 3\n2 0\n", "4 3 2\n", "4\n3\n0\n0\n2\n0\n", "3\n3\n2\n")
# It has dead ends, and two ways from 0 to 6. There are as many edges as nodes, so that 8 answers
# either question.
_GRAPH = {"0": "12", "1": "34", "2": "5", "3": "", "4": "7", "5": "6", "6": "", "7": "5"}
# A start for each of the two usual goals, a few moves from it, with that goal.
_BOARDS = ("123746580" + "123456780", "283164705" + "123804765")
_BLANKS = ("0", "_", "-1")


def sample_inputs(*, takes_numbers: bool) -> Iterator[str]:
    """The usual ways to type the problems of coursework."""
    yield from _NUMBERS
    for lines in _graphs():
        yield "\n".join([*lines, "0", "6", ""])
    for digits in _BOARDS:
        if not takes_numbers:  # or else it may make a table with that many rows
            yield f"{digits[:9]}\n{digits[9:]}\n"
        for lines in _boards(digits):
            yield "\n".join([*lines, ""])


def _boards(digits: str) -> Iterator[list[str]]:
    """The tiles by rows, by boards or one by one, with or without the size before them."""
    for blank in _BLANKS:
        tiles = [blank if digit == "0" else digit for digit in digits]
        for size, width in [([], 3), ([], 9), ([], 1), (["3"], 3), (["9"], 1)]:
            yield [*size, *(" ".join(tiles[n : n + width]) for n in range(0, len(tiles), width))]


def _graphs() -> Iterator[list[str]]:
    """The graph as its edges, with or without weights, as lists of neighbours, or as a matrix."""
    edges = [f"{node} {to}" for node, onward in _GRAPH.items() for to in onward]
    for sizes in (["8"], ["8", "8"], ["8 8"]):
        yield [*sizes, *edges]
        yield [*sizes, *(f"{edge} 1" for edge in edges)]
    yield ["8", *(line for node, onward in _GRAPH.items() for line in (node, " ".join(onward)))]
    yield ["8", *(line for onward in _GRAPH.values() for line in (str(len(onward)), *onward))]
    yield ["8", *(" ".join(str(int(to in onward)) for to in _GRAPH) for onward in _GRAPH.values())]
