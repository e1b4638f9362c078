"""What is typed for a file that asks for its problem. Only a run that then searches counts."""

from collections.abc import Iterator

_BOARDS = "1 2 3 7 4 6 5 8 0  1 2 3 4 5 6 7 8 0"  # six moves apart, and A* meets a dead end
_BLANKS = ("0", "_", "-1")
# It has a cycle, dead ends and ways of several lengths from 0 to 6. There are as many edges as
# nodes, so that 8 answers either question.
_EDGES = ("0 1", "0 2", "1 3", "1 4", "2 5", "4 7", "7 5", "5 6")


def sample_inputs() -> Iterator[str]:
    """The usual ways to type two jugs and an amount, a graph, or two boards of the 8-puzzle."""
    yield from ("4\n3\n2\n0\n", "4 3\n2 0\n", "4 3 2\n")
    for sizes in (["8"], ["8", "8"], ["8 8"]):
        for weight in ("", " 1"):
            yield "\n".join([*sizes, *(edge + weight for edge in _EDGES), "0", "6", ""])
    for blank in _BLANKS:
        tiles = _BOARDS.replace("0", blank).split()
        for width in (3, 9, 1):
            lines = (" ".join(tiles[n : n + width]) for n in range(0, len(tiles), width))
            yield "\n".join([*lines, ""])
