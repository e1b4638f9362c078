"""A puzzle board as people type it, and as the manual's list of places."""

import re
from math import isqrt
from typing import Any

from pyswip_bridge.bridge.terms import Term, prolog_text
from pyswip_bridge.errors import InputError
from pyswip_bridge.native.problems.puzzle import Board

# The manual writes C(X,Y) too, and a Russian keyboard gives a Cyrillic с.
_PLACE = re.compile(r"[cCсС]\s*\(\s*(\d)\s*,\s*(\d)\s*\)")
_SEPARATORS = r"[\s,;/|\\\[\]()]+"
_FORMS = "type its rows as 216/408/753, with 0 or _ for the blank"


def read_board(given: Any) -> Board:
    text = (given if isinstance(given, str) else prolog_text(given)).strip().removesuffix(".")
    if places := _PLACE.findall(text):
        return _from_typed_places([Term("c", int(x), int(y)) for x, y in places])
    words = re.split(_SEPARATORS, text.replace("_", "0"))
    words = [word for word in words if word]
    if strange := [word for word in words if not (word.isascii() and word.isdigit())]:
        raise InputError(f"{strange[0]!r} is no tile; {_FORMS}")
    tiles = [int(word) for word in (words if len(words) > 9 else "".join(words))]
    size = 16 if len(tiles) > 12 else 9
    faults = [f"tile {tile} is repeated" for tile in range(size) if tiles.count(tile) > 1]
    faults += [f"there is no tile {tile}" for tile in sorted(set(tiles)) if tile >= size]
    faults += [f"tile {tile} is missing" for tile in range(size) if tile not in tiles]
    if faults:
        shown = ", ".join(faults[:4]).replace("tile 0", "tile 0 (the blank)")
        raise InputError(f"in the board {text!r:.60}, {shown}; {_FORMS}")
    return tuple(tiles)


def _from_typed_places(places: list[Term]) -> Board:
    if len(places) not in (9, 16):
        raise InputError(f"a board lists 9 or 16 places, not {len(places)}")
    for tile, place in enumerate(places):
        if not all(1 <= coordinate <= isqrt(len(places)) for coordinate in place.args):
            raise InputError(f"tile {tile} is off the board, at {place}")
        if (first := places.index(place)) != tile:
            raise InputError(f"tiles {first} and {tile} are both at {place}")
    return from_places(places)


def to_places(board: Board) -> list[Term]:
    side = isqrt(len(board))
    cells = map(board.index, range(len(board)))
    return [Term("c", cell % side + 1, side - cell // side) for cell in cells]


def from_places(places: list[Term]) -> Board:
    side, board = isqrt(len(places)), [0] * len(places)
    for tile, place in enumerate(places):
        x, y = place.args
        board[(side - y) * side + x - 1] = tile
    return tuple(board)


def board_text(board: Board) -> str:
    side = isqrt(len(board))
    rows = (board[start : start + side] for start in range(0, len(board), side))
    return "/".join(("" if side == 3 else " ").join(map(str, row)) for row in rows)
