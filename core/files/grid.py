"""The one reader for users' tables: bytes in, grids of text cells out.

The kind of file is told from its content, since exports are often misnamed. Every cell stays
text, so a pupil called NA or True is not mistaken for a value.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.files.delimited import split
from core.files.encoding import decode
from core.files.kinds import kind_of
from core.files.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS, MEGABYTE
from core.files.markup import is_markup, markup_rows
from core.files.workbook import workbook_rows

_LONGEST_TURNED = 200  # rows; they would become columns


class GridPlace(NamedTuple):
    """A cell, or with one part missing a whole row or column."""

    row: int | None  # from 1
    column: int | None  # from 0

    def __str__(self) -> str:
        return f"{'' if self.column is None else column_letter(self.column)}{self.row or ''}"

    def with_lines(self) -> tuple["GridPlace", ...]:
        """This place, and the row and the column that it lies in."""
        return self, GridPlace(self.row, None), GridPlace(None, self.column)


@dataclass(frozen=True)
class Row:
    number: int  # from 1, as the user's spreadsheet shows it
    cells: tuple[str, ...]  # tidied, and ending with the last that is filled

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @cached_property
    def filled(self) -> dict[int, str]:
        return {column: cell for column, cell in enumerate(self.cells) if cell}


@dataclass(frozen=True)
class Grid:
    """One sheet, without its empty rows."""

    name: str  # empty for a text file
    rows: tuple[Row, ...]
    separator: str = ""
    guessed_encoding: str | None = None
    is_turned: bool = False  # its rows are the file's columns

    @cached_property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)

    @property
    def can_turn(self) -> bool:
        return self.rows[-1].number <= _LONGEST_TURNED and self.width <= MAX_ROWS

    def turned(self) -> "Grid":
        """Swap rows and columns, without the titles above them."""
        if not self.can_turn:
            raise Refusal("reading.cannot_turn")
        columns: dict[int, list[str]] = {}
        for row in [*dropwhile(lambda row: len(row.filled) < 2, self.rows)] or self.rows:
            for column, cell in row.filled.items():
                cells = columns.setdefault(column, [])
                cells += [""] * (row.number - 1 - len(cells)) + [cell]
        rows = tuple(Row(column + 1, tuple(columns[column])) for column in sorted(columns))
        return replace(self, rows=rows, separator="", is_turned=not self.is_turned)

    def letter(self, column: int) -> str:
        """A column's letter, or in a turned grid its row's number in the file."""
        return str(self.in_file(GridPlace(None, column)))

    def in_file(self, place: GridPlace) -> GridPlace:
        """Find a place of this grid in the file, or the other way round."""
        if not self.is_turned:
            return place
        row, column = place
        return GridPlace(None if column is None else column + 1, None if row is None else row - 1)


def read_file(path: Path) -> bytes:
    """A file's content, or just enough of a huge one for `read_grids` to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal("table.cannot_open", file=str(path), reason=error.strerror) from None


def read_grids(content: bytes, filename: str, encoding: str | None = None) -> tuple[Grid, ...]:
    """The visible sheets that hold anything: at least one. `filename` is for the messages."""
    try:
        return _read(content, encoding)
    except Refusal as refusal:
        raise Refusal(refusal.code, file=tidy(filename), **refusal.details) from None


def column_letter(column: int) -> str:
    """A column's name in a spreadsheet: 0 is A, 26 is AA."""
    before, last = divmod(column, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def _read(content: bytes, encoding: str | None) -> tuple[Grid, ...]:
    if len(content) > MAX_BYTES:
        raise Refusal("table.too_large", limit=MAX_BYTES // MEGABYTE)
    if (kind := kind_of(content)) != "text":
        return _collect(
            workbook_rows(content, kind), "table.scanned" if kind == "pdf" else "table.empty"
        )
    text, guessed = decode(content, encoding)
    if is_markup(text):
        separator, tables = "", _collect(markup_rows(text))
    else:
        separator, rows = split(text)
        tables = _collect(("", number, cells) for number, cells in rows)
    return tuple(replace(table, separator=separator, guessed_encoding=guessed) for table in tables)


def _collect(
    rows: Iterable[tuple[str, int, list[str]]], if_empty: str = "table.empty"
) -> tuple[Grid, ...]:
    sheets: dict[str, list[Row]] = {}
    row_count = cell_count = 0
    for sheet, number, raw in rows:
        while raw and not (raw[-1] and tidy(raw[-1])):
            raw.pop()
        if not raw:
            continue
        row_count += 1
        cell_count += len(raw)
        if row_count > MAX_ROWS:
            raise Refusal("table.too_many_rows", limit=MAX_ROWS)
        if cell_count > MAX_CELLS:
            raise Refusal("table.too_many_cells")
        sheets.setdefault(sheet, []).append(Row(number, tuple(map(tidy, raw))))
    if not sheets:
        raise Refusal(if_empty)
    return tuple(Grid(tidy(name), tuple(found)) for name, found in sheets.items())
