"""The layout that both games' score sheets share: players across, turns or rounds down."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from core.files.table import Grid, Row, column_letter, read_tables
from core.language import in_every_language
from core.names import clean_name
from core.refusal import Refusal

_LABEL = re.compile(r"((turn|round)s?|턴|라운드)? ?(no\.?|nr\.?|number|#|번호)?|차례|회차")
_TOTAL = re.compile(r"((grand )?totals?|sum|합 ?계|총점|총계)( points| score)? ?:?")
_REMARKS = re.compile(r"notes?|comments?|remarks?|비고|메모")
_CAPTION = re.compile(r"^#.|:$|: |\d[-./]\d")  # a comment, "Date:" or a date: no player's name


@dataclass(frozen=True)
class SheetRow:
    number: int  # in the file, as the user's spreadsheet shows it
    label: str
    cells: tuple[str, ...]  # one a player, "" where empty


@dataclass(frozen=True)
class PaperSheet:
    players: tuple[str, ...]  # in seat order
    rows: tuple[SheetRow, ...]


@dataclass(frozen=True)
class _Layout:
    table: Grid
    header: Row
    label_column: int | None
    has_entries: bool

    @property
    def evidence(self) -> tuple[bool, bool]:
        return self.has_entries, self.label_column is not None


def is_numbers(cell: str) -> bool:
    return re.fullmatch(r"\d\d?([ +,]+\d\d?)*", cell) is not None


def read_sheet(
    content: bytes, filename: str, is_entry: Callable[[str], bool] = is_numbers
) -> PaperSheet:
    """Read a sheet's players and rows.

    Rows with only a label are kept, except at the end; a last row of totals is dropped. `is_entry`
    knows a game's cells, which tells a header without a label from the title above it.
    """
    layouts = [
        layout for table in read_tables(content, filename) if (layout := _layout(table, is_entry))
    ]
    if not layouts:
        raise Refusal("sheet.no_header")
    best = max(layouts, key=lambda layout: layout.evidence)
    rivals = [layout.table.name for layout in layouts if layout.evidence == best.evidence]
    if len(rivals) > 1 and best.has_entries:
        raise Refusal("sheet.several", sheets=", ".join(rivals))
    return _read(best)


def _layout(table: Grid, is_entry: Callable[[str], bool]) -> _Layout | None:
    def holds_entries(row: Row) -> bool:
        return 2 * sum(is_entry(_plain(cell)) for cell in row.filled.values()) > len(row.filled)

    wide = [row for row in table.rows if len(row.filled) > 1]
    start = next((index for index, row in enumerate(wide) if holds_entries(row)), len(wide))
    has_entries = start < len(wide)
    # Players may go by numbers, so a labelled header can itself look like entries.
    labelled = [row for row in wide[: start + 1] if _label_column(row) is not None]
    if labelled:
        header = max(labelled, key=lambda row: len(row.filled))
        return _Layout(table, header, _label_column(header), has_entries)
    if not start:
        return None
    return _Layout(table, _unlabelled_header(wide[:start]), None, has_entries)


def _label_column(header: Row) -> int | None:
    column, first = next(iter(header.filled.items()))
    is_label = _LABEL.fullmatch(first.casefold()) or _is_printed(first, "print.turn", "print.round")
    return column if is_label else None


def _is_printed(cell: str, *keys: str) -> bool:
    """Whether a cell holds one of these words of the printed sheets, in any language."""
    return any(
        cell.casefold() == word.casefold() for key in keys for word in in_every_language(key)
    )


def _unlabelled_header(above_entries: Sequence[Row]) -> Row:
    """The widest row of names. Among equals, the first after the last gap."""
    named = [row for row in above_entries if not any(map(_CAPTION.search, row.cells))]
    candidates = named or above_entries
    width = max(len(row.filled) for row in candidates)
    widest = {row.number: row for row in candidates if len(row.filled) == width}
    return widest[max(number for number in widest if number - 1 not in widest)]


def _read(layout: _Layout) -> PaperSheet:
    header = layout.header
    seats = {
        column: name
        for column, name in header.filled.items()
        if column != layout.label_column and not _REMARKS.fullmatch(name.casefold())
    }
    if not seats:
        raise Refusal("sheet.no_header")
    first_seat = min(seats)
    body = _body(layout.table, header, first_seat)
    label = first_seat - 1 if layout.label_column is None else layout.label_column
    return PaperSheet(
        tuple(clean_name(name) for name in seats.values()),
        tuple(
            SheetRow(
                row.number,
                row.cell(label) if label >= 0 else "",
                tuple(_plain(row.cell(column)) for column in seats),
            )
            for row in body
        ),
    )


def _body(table: Grid, header: Row, first_seat: int) -> list[Row]:
    def is_total(row: Row) -> bool:
        labels = row.cells[: first_seat + 1]
        return any(_TOTAL.fullmatch(c.casefold()) or _is_printed(c, "print.total") for c in labels)

    # The header comes again at the top of each printed page.
    body = [
        row
        for row in table.rows
        if row.number > header.number
        and (row.cells != header.cells or is_numbers(header.cells[first_seat]))
    ]
    while body and (len(body[-1].cells) <= first_seat or is_total(body[-1])):
        body.pop()
    if not body:
        raise Refusal("sheet.no_rows", row=header.number)
    for row in body:
        if is_total(row):
            raise Refusal("sheet.total_not_last", row=row.number)
        for column, cell in row.filled.items():
            if column > first_seat and not header.cell(column):
                letter = column_letter(column)
                raise Refusal("sheet.no_player", row=row.number, column=letter, cell=cell[:40])
    return body


def _plain(cell: str) -> str:
    """Strip what keyboards and number formats add: full-width digits, or the .0 of 7.0."""
    return re.sub(r"^'?(\d+)([.,]0+)?$", r"\1", unicodedata.normalize("NFKC", cell))
