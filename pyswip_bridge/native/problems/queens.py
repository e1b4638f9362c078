"""Eight queens. A state lists the queens' rows, the latest column first."""

from collections.abc import Iterator

Queens = tuple[int, ...]


def is_goal(queens: Queens) -> bool:
    """цель/1"""
    return len(queens) == 8


def successors(queens: Queens) -> Iterator[tuple[Queens, int]]:
    """после/3"""
    for row in range(1, 9):
        if not attacks(row, queens):
            yield (row, *queens), 1


def attacks(row: int, queens: Queens) -> bool:
    """бьёт/2"""
    return any(
        abs(row - other) in (0, distance)
        for distance, other in enumerate(queens, 1)
    )
