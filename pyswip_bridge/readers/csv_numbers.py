"""Numbers as spreadsheets write them."""

import re
from collections.abc import Iterable
from typing import Any

from pyswip_bridge.errors import InputError

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?", re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([ '.,])\d{3}(\1\d{3})*(?!\1)([.,]\d+)?")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def is_numeric(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _GROUPED.fullmatch(cell))


def read_numbers(
    path: Any, what: str, cells: Iterable[tuple[int, str]], delimiter: str
) -> list[float]:
    """A column of numbers, none negative, with either decimal mark."""
    cells = list(cells)
    plain = (cell for _, cell in cells if not cell.isdigit() and not _EITHER_WAY.fullmatch(cell))
    marks = {mark for cell in plain for mark in re.findall(r"([.,])(?:\d{1,2}|\d{4,})$", cell)}
    if not marks and delimiter != ";":  # semicolons come from lands of the decimal comma
        marks = {"."}
    return [_number(f"{path}:{line}: the {what}", cell, marks) for line, cell in cells]


def _number(subject: str, cell: str, decimal_marks: set[str]) -> float:
    if not cell:
        raise InputError(f"{subject} is missing")
    digits = cell.replace("−", "-")
    if _EITHER_WAY.fullmatch(digits):
        mark = digits[-4]
        if decimal_marks != {mark}:
            raise InputError(
                f"{subject} {cell} may be a fraction or thousands; "
                f"write {cell.replace(mark, '')} or {cell}0"
            )
    elif grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    if not _NUMBER.fullmatch(digits) or len(digits) > 100:
        raise InputError(f"{subject} {cell!r:.40} is not a number")
    number = int(digits) if digits.lstrip("+-").isdigit() else float(digits.replace(",", "."))
    if number < 0:
        raise InputError(f"{subject} {cell} is negative")
    return number
