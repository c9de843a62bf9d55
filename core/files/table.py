"""The one reader for users' tables: bytes in, sheets of text cells out.

The kind of file is told from its content, since exports are often misnamed. Every cell stays
text, so a pupil called NA or True is not mistaken for a value.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from core.files.delimited import split
from core.files.encoding import decode
from core.files.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS, MEGABYTE
from core.files.markup import is_markup, markup_rows
from core.files.workbook import is_workbook, workbook_rows
from core.names import tidy
from core.refusal import Refusal

_DOCUMENTS_AND_PICTURES = (b"%PDF-", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b")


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


def read_file(path: Path) -> bytes:
    """A file's content, or just enough of a huge one for `read_tables` to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal("table.cannot_open", file=str(path), reason=error.strerror) from None


def read_tables(content: bytes, filename: str, encoding: str | None = None) -> tuple[Grid, ...]:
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
    if content.startswith(_DOCUMENTS_AND_PICTURES):
        raise Refusal("table.not_a_table")
    if is_workbook(content):
        return _collect(workbook_rows(content))
    text, guessed = decode(content, encoding)
    if is_markup(text):
        separator, tables = "", _collect(markup_rows(text))
    else:
        separator, rows = split(text)
        tables = _collect(("", number, cells) for number, cells in rows)
    return tuple(replace(table, separator=separator, guessed_encoding=guessed) for table in tables)


def _collect(rows: Iterable[tuple[str, int, list[str]]]) -> tuple[Grid, ...]:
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
        raise Refusal("table.empty")
    return tuple(Grid(tidy(name), tuple(found)) for name, found in sheets.items())
