"""A puzzle board as people type it, and as the manual's list of places."""

import re
from functools import cache
from math import isqrt
from typing import Any

from pyswip_bridge.bridge.terms import Term, prolog_text
from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _
from pyswip_bridge.native.problems.puzzle import Board

# The manual writes C(X,Y) too, and a Russian keyboard gives a Cyrillic с.
_PLACE = re.compile(r"[cCсС]\s*\(\s*(\d)\s*,\s*(\d)\s*\)")
_SEPARATORS = r"[\s,;/|\\\[\]()]+"


def read_board(given: Any) -> Board:
    text = (given if isinstance(given, str) else prolog_text(given)).strip().removesuffix(".")
    if places := _PLACE.findall(text):
        return _from_typed_places([Term("c", int(x), int(y)) for x, y in places])
    words = re.split(_SEPARATORS, text.replace("_", "0"))
    words = [word for word in words if word]
    if strange := [word for word in words if not (word.isascii() and word.isdigit())]:
        raise InputError(
            _(
                "{word} is no tile; type its rows as 216/408/753, with 0 or _ for the blank",
                word=repr(strange[0]),
            )
        )
    tiles = [int(word) for word in (words if len(words) > 9 else "".join(words))]
    size = 16 if len(tiles) > 12 else 9
    if faults := _faults(tiles, size):
        raise InputError(
            _(
                "in the board {board}, {faults}; "
                "type its rows as 216/408/753, with 0 or _ for the blank",
                board=f"{text!r:.60}",
                faults=", ".join(faults[:4]),
            )
        )
    return tuple(tiles)


def _faults(tiles: list[int], size: int) -> list[str]:
    names = [_("0 (the blank)"), *range(1, size)]
    return [
        *(_("tile {tile} is repeated", tile=names[n]) for n in range(size) if tiles.count(n) > 1),
        *(_("there is no tile {tile}", tile=n) for n in sorted(set(tiles)) if n >= size),
        *(_("tile {tile} is missing", tile=names[n]) for n in range(size) if n not in tiles),
    ]


def _from_typed_places(places: list[Term]) -> Board:
    if len(places) not in (9, 16):
        raise InputError(_("a board lists 9 or 16 places, not {count}", count=len(places)))
    for tile, place in enumerate(places):
        if not all(1 <= coordinate <= isqrt(len(places)) for coordinate in place.args):
            raise InputError(_("tile {tile} is off the board, at {place}", tile=tile, place=place))
        if (first := places.index(place)) != tile:
            raise InputError(
                _("tiles {one} and {other} are both at {place}", one=first, other=tile, place=place)
            )
    return from_places(places)


def to_places(board: Board) -> list[Term]:
    places = _places(isqrt(len(board)))
    return [places[board.index(tile)] for tile in range(len(board))]


@cache
def _places(side: int) -> list[Term]:
    return [Term("c", cell % side + 1, side - cell // side) for cell in range(side * side)]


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
