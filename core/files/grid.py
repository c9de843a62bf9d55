"""The one reader for users' tables: bytes in, grids of text cells out.

The kind of file is told from its content, since exports are often misnamed. Every cell stays
text, so a pupil called NA or True is not mistaken for a value.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.files.delimited import decode, split
from core.files.file_rows import FileRow
from core.files.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS, MEGABYTE
from core.files.opening import kind_of, opened_rows

_MARKUP = re.compile(r"\s*<(!doctype|!--|\?xml|html|head|meta|body|table|style|div)", re.IGNORECASE)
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
    unseen: frozenset[GridPlace] = frozenset()  # the cells that are hidden or struck out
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
        unseen = frozenset(map(_across, self.unseen))
        return replace(self, rows=rows, separator="", unseen=unseen, is_turned=not self.is_turned)

    def letter(self, column: int) -> str:
        """A column's letter, or in a turned grid its row's number in the file."""
        return str(self.in_file(GridPlace(None, column)))

    def in_file(self, place: GridPlace) -> GridPlace:
        """Find a place of this grid in the file, or the other way round."""
        return _across(place) if self.is_turned else place


def _across(place: GridPlace) -> GridPlace:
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
        return _collect(opened_rows(content, kind), "scanned" if kind == "pdf" else "empty")
    text, found = decode(content, encoding)
    if _MARKUP.match(text):
        separator, tables = "", _collect(opened_rows(text.encode(), "html"), "not_a_table")
    else:
        separator, rows = split(text)
        tables = _collect((FileRow("", *row) for row in rows), "empty")
    is_plain = encoding or content.isascii() or found.lower().startswith("utf")
    guessed = None if is_plain else found
    return tuple(replace(table, separator=separator, guessed_encoding=guessed) for table in tables)


def _collect(rows: Iterable[FileRow], if_empty: str) -> tuple[Grid, ...]:
    sheets: dict[str, tuple[list[Row], set[GridPlace]]] = {}
    row_count = cell_count = 0
    for sheet, number, raw, unseen in rows:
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
        found, marked = sheets.setdefault(sheet, ([], set()))
        found.append(Row(number, tuple(map(tidy, raw))))
        marked.update(GridPlace(number, column) for column in unseen)
    if not sheets:
        raise Refusal(f"table.{if_empty}")
    return tuple(
        Grid(tidy(name), tuple(found), unseen=frozenset(marked))
        for name, (found, marked) in sheets.items()
    )
