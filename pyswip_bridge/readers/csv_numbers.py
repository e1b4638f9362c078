"""Numbers as spreadsheets write them."""

import re
from collections.abc import Iterable
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.language import _

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?", re.ASCII)
_MOST_DIGITS = 100  # with an exponent of two digits, a float still holds it
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([ '.,])\d{3}(\1\d{3})*(?!\1)([.,]\d+)?")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def is_numeric(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _GROUPED.fullmatch(cell))


def read_numbers(
    path: Any, what: str, cells: Iterable[tuple[int, str]], delimiter: str
) -> list[float]:
    """A column of numbers, none negative, with either decimal mark."""
    cells = list(cells)
    first_lines = {cell: line for line, cell in reversed(cells)}  # most figures come many times
    plain = (cell for cell in first_lines if not cell.isdigit() and not _EITHER_WAY.fullmatch(cell))
    marks = {mark for cell in plain for mark in re.findall(r"([.,])(?:\d{1,2}|\d{4,})$", cell)}
    if not marks and delimiter != ";":  # semicolons come from lands of the decimal comma
        marks = {"."}
    numbers = {}
    for cell in sorted(first_lines, key=first_lines.__getitem__):
        try:
            numbers[cell] = _number(what, cell, marks)
        except InputError as fault:
            raise InputError(f"{path}:{first_lines[cell]}: {fault}") from None
    return [numbers[cell] for _line, cell in cells]


def _number(what: str, cell: str, decimal_marks: set[str]) -> float:
    if not cell:
        raise InputError(_("{what} is missing", what=what))
    digits = cell.replace("−", "-")
    if _EITHER_WAY.fullmatch(digits):
        mark = digits[-4]
        if decimal_marks != {mark}:
            raise InputError(
                _(
                    "{what} {cell} may be a fraction or thousands; write {whole} or {cell}0",
                    what=what,
                    cell=cell,
                    whole=cell.replace(mark, ""),
                )
            )
    elif grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    if not _NUMBER.fullmatch(digits) or len(digits) > _MOST_DIGITS:
        raise InputError(_("{what} {cell} is not a number", what=what, cell=f"{cell!r:.40}"))
    number = int(digits) if digits.lstrip("+-").isdigit() else float(digits.replace(",", "."))
    if number < 0:
        raise InputError(_("{what} {cell} is negative", what=what, cell=cell))
    return number
