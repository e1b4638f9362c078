"""A CSV file, as spreadsheets and people save it, as rows of named cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import read_text

Row = tuple[int, list[str]]  # a line number and its cells
_SPACES = re.compile(r"[^\S\n]+|\u200b")


def read_table(
    path: Any, encoding: str | None, columns: dict[str, str]
) -> tuple[list[Row], list[str] | None]:
    """The data rows, with cells in the order of `columns`, and the header if there is one.

    `columns` gives the usual headings of each column. Without them, columns go by position.
    """
    rows = _rows(path, unicodedata.normalize("NFC", read_text(path, encoding)))
    for index, (line, cells) in enumerate(rows[:20]):
        headings = [re.split(r"\W+|_", cell.casefold().lstrip("# "))[0] for cell in cells]
        places = [_place(headings, usual.split()) for usual in columns.values()]
        if None not in places[:2] and not any(map(is_numeric, cells)):
            return _arranged(path, line, cells, places, rows[index + 1 :]), cells
    rows = [row for row in rows if not row[1][0].startswith("#")]
    width = max((len(cells) for _, cells in rows[-20:]), default=0)
    while rows and len(rows[0][1]) == 1 < width:  # a title
        del rows[0]
    for line, cells in rows:
        if len(cells) > len(columns):
            raise InputError(
                f"{path}:{line}: {len(cells)} columns; add a header ({', '.join(columns)}), "
                "and quote any cell that holds the separator"
            )
    return [(line, cells + [""] * (len(columns) - len(cells))) for line, cells in rows], None


def tidy(cell: str) -> str:
    """Runs of spaces of any kind count as one, and at either end as none."""
    return cell if cell.isalnum() else _SPACES.sub(" ", cell).strip()


def _rows(path: Any, text: str) -> list[Row]:
    def split(sample: str, delimiter: str) -> Any:
        return csv.reader(io.StringIO(sample), delimiter=delimiter, skipinitialspace=True)

    try:
        # A comma comes last, since it may be the decimal mark.
        delimiter = max(";\t|,", key=lambda d: sum(len(r) > 1 for r in split(text[:5000], d)))
        reader = split(text, delimiter)
        rows = [(reader.line_num, [*map(tidy, cells)]) for cells in reader]
    except csv.Error as error:
        raise InputError(f"{path}: {error}; is a quote left open?") from None
    for _, cells in rows:
        while cells and not cells[-1]:
            cells.pop()
    return [row for row in rows if row[1] and row[1] != ["sep="]]


def _place(headings: list[str], usual: list[str]) -> int | None:
    return next((headings.index(name) for name in usual if name in headings), None)


def _arranged(
    path: Any, line: int, header: list[str], places: list[int | None], rows: list[Row]
) -> list[Row]:
    rows = [row for row in rows if row[1] != header and not row[1][0].startswith("#")]
    if len(places) > 2 and places[2] is None:  # the figures may be under a heading of their own
        spare = [
            place
            for place, heading in enumerate(header)
            if heading and place not in places
            if any(is_numeric(cell) for _, cells in rows[:20] for cell in cells[place : place + 1])
        ]
        if len(spare) > 1:
            names = " and ".join(header[place] for place in spare)
            raise InputError(f"{path}:{line}: {names} both hold numbers; name one of them cost")
        places[2] = spare[0] if spare else None
    for number, cells in rows:
        if len(cells) > len(header):
            raise InputError(
                f"{path}:{number}: {len(cells)} cells under {len(header)} headings; "
                "quote any cell that holds the separator"
            )
    return [
        (number, ["" if place is None or place >= len(cells) else cells[place] for place in places])
        for number, cells in rows
    ]


_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?", re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([ '.,])\d{3}(\1\d{3})*(?!\1)([.,]\d+)?")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def is_numeric(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _GROUPED.fullmatch(cell))


def read_numbers(path: Any, what: str, cells: Iterable[tuple[int, str]]) -> list[float]:
    """A column of numbers, none negative, with either decimal mark."""
    cells = list(cells)
    plain = (cell for _, cell in cells if not cell.isdigit() and not _EITHER_WAY.fullmatch(cell))
    marks = {mark for cell in plain for mark in re.findall(r"([.,])(?:\d{1,2}|\d{4,})$", cell)}
    return [_number(f"{path}:{line}: the {what}", cell, marks) for line, cell in cells]


def _number(subject: str, cell: str, decimal_marks: set[str]) -> float:
    if not cell:
        raise InputError(f"{subject} is missing")
    digits = cell.replace("−", "-")
    if _EITHER_WAY.fullmatch(digits):
        mark = digits[-4]
        if (decimal_marks or {"."}) != {mark}:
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
