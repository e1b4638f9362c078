"""A CSV file, as spreadsheets and people save it, as rows of named cells."""

import csv
import io
import re
import unicodedata
from collections import Counter
from typing import Any, NamedTuple

from pyswip_bridge.errors import InputError
from pyswip_bridge.files import read_text
from pyswip_bridge.language import _, plural
from pyswip_bridge.readers.csv_numbers import is_numeric

Row = tuple[int, list[str]]  # a line number and its cells
_SPACES = re.compile(r"[^\S\n]+|\u200b")
_NUMBERING = {"", "id", "no", "n", "nr", "num", "number", "index", "row", "номер"}
_DELIMITERS = "\t;|,"  # a tie goes to the first
_ROWS_SAMPLED = 20  # more than any title takes, and enough to show what a column holds
_SAMPLE_SIZE = 5000  # characters, which is plenty to show the separator
_QUOTED = re.compile(r'(?<![^\n,;\t| ])("[^"]*")+')  # an inch mark inside a cell opens no quote
_PADDING = re.compile(r"(?<=[,;|])\t+")
_COMMA_IN_A_CELL = re.compile(r", |(?<=\d),(?=\d)")  # as in "Paris, Texas" and 1,5
_FIGURE = re.compile(r"\W?\d")


class Table(NamedTuple):
    rows: list[Row]  # with cells in the order of the columns that were asked for
    headings: list[str | None] | None  # of those columns, if there is a header
    delimiter: str


def read_table(path: Any, encoding: str | None, columns: dict[str, str]) -> Table:
    """The file's table.

    `columns` gives the usual headings of each column. Without them, columns go by position.
    """
    rows, delimiter = _rows(path, unicodedata.normalize("NFC", read_text(path, encoding)))
    for index, (line, cells) in enumerate(rows[:_ROWS_SAMPLED]):
        places = [_place(cells, usual.split()) for usual in columns.values()]
        if None not in places[:2] and _is_header(rows, index):
            body = _without_comments([row for row in rows[index + 1 :] if row[1] != cells])
            if len(places) > 2 and places[2] is None:
                places[2] = _figures_place(f"{path}:{line}", cells, places, body)
            headings = [None if place is None else cells[place] for place in places]
            return Table(_arranged(path, cells, places, body), headings, delimiter)
    rows = _without_comments(rows)
    width = max((len(cells) for _, cells in rows[-_ROWS_SAMPLED:]), default=0)
    while rows and len(rows[0][1]) == 1 < width:  # a title
        del rows[0]
    for line, cells in rows:
        if len(cells) > len(columns):
            raise InputError(
                f"{path}:{line}: "
                + plural(
                    "{count} column; add a header ({headings}), and quote any cell that holds the "
                    "separator",
                    "{count} columns; add a header ({headings}), and quote any cell that holds the "
                    "separator",
                    len(cells),
                    headings=", ".join(columns),
                )
            )
    padded = [(line, cells + [""] * (len(columns) - len(cells))) for line, cells in rows]
    return Table(padded, None, delimiter)


def tidy(cell: str) -> str:
    """The text with each run of spaces of any kind made one, and with none at its ends."""
    return cell if cell.isalnum() else _SPACES.sub(" ", cell).strip()


def _rows(path: Any, text: str) -> tuple[list[Row], str]:
    if "\0" in text:
        raise InputError(
            _("{path} holds a NUL character, so it is no text; save it as CSV", path=path)
        )
    delimiter = _delimiter(text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [*map(tidy, cells)]) for cells in reader]
    except csv.Error as error:
        raise InputError(
            _("{path}: {error}; is a quote left open?", path=path, error=error)
        ) from None
    for _line, cells in rows:
        while cells and not cells[-1]:
            cells.pop()
    return [row for row in rows if row[1] and row[1] != ["sep="]], delimiter


def _delimiter(text: str) -> str:
    """The separator that most lines seem to have. In a tie, data wins over the title above it.

    csv.Sniffer is no use here: a title or a decimal comma misleads it.
    """
    sample = _PADDING.sub("", _QUOTED.sub("cell", text[:_SAMPLE_SIZE]))
    lines = [line.strip() for line in reversed(sample.splitlines())]
    lines = [line for line in lines if not line.startswith("#")] or lines
    votes = Counter(filter(None, map(_delimiter_of_line, lines)))
    return max(votes, key=votes.__getitem__, default=",")


def _delimiter_of_line(line: str) -> str | None:
    """The commonest one in the line, or None if the line has only one cell."""
    present = [each for each in _DELIMITERS if each in line]
    return max(present, key=_COMMA_IN_A_CELL.sub("", line).count, default=None)


def _without_comments(rows: list[Row]) -> list[Row]:
    """The rows that are data. One that starts with #1 is, if another cell holds that name too."""
    names = {cell for _line, cells in rows for cell in cells[1:] if cell.startswith("#")} - {"#"}
    return [row for row in rows if not row[1][0].startswith("#") or row[1][0] in names]


def _first_word(heading: str) -> str:
    return re.split(r"\W+|_", heading.casefold().lstrip("# "))[0]


def _place(cells: list[str], usual: list[str]) -> int | None:
    words = [*map(_first_word, cells)]
    return next((words.index(name) for name in usual if name in words), None)


def _is_header(rows: list[Row], index: int) -> bool:
    """Whether the row is a header, and not an arc.

    A graph may have nodes named start and end; then they, or those above, turn up again.
    """
    header = rows[index][1]
    above = {cell for _, cells in rows[:index] if len(cells) > 1 for cell in cells[:2]}
    below = {cell for _, cells in rows[index + 1 :] if cells != header for cell in cells[:2]}
    is_data = (above | below) & {*header[:2]} or above & below
    return not (is_data - {""} or any(map(is_numeric, header)))


def _figures_place(
    where: str, header: list[str], places: list[int | None], rows: list[Row]
) -> int | None:
    """The one other column that holds figures, if there is one. Row numbers are none."""
    spare = [
        place
        for place, heading in enumerate(header)
        if place not in places and _first_word(heading) not in _NUMBERING
        if any(
            _FIGURE.match(cell)
            for _, cells in rows[:_ROWS_SAMPLED]
            for cell in cells[place : place + 1]
        )
    ]
    if len(spare) > 1:
        one, other = (header[place] for place in spare[:2])
        raise InputError(
            f"{where}: "
            + _("{one} and {other} both hold numbers; name one of them cost", one=one, other=other)
        )
    return spare[0] if spare else None


def _arranged(path: Any, header: list[str], places: list[int | None], rows: list[Row]) -> list[Row]:
    for number, cells in rows:
        if len(cells) > len(header):
            raise InputError(
                f"{path}:{number}: "
                + plural(
                    "{count} cell under {headings} headings; quote any cell that holds the "
                    "separator",
                    "{count} cells under {headings} headings; quote any cell that holds the "
                    "separator",
                    len(cells),
                    headings=len(header),
                )
            )
    return [
        (number, ["" if place is None or place >= len(cells) else cells[place] for place in places])
        for number, cells in rows
    ]
