"""Finding the tables within a sheet, below their titles and headers."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from core.files.grid import Grid, Row
from core.files.roster.cells import Shape, bare, is_caption, is_name, is_value, shape
from core.files.roster.words import (
    NAME_KINDS,
    ColumnKind,
    column_kind,
    hinted_kind,
    is_one_of,
    mentions,
)
from core.files.shapes import counts

_NO_ROW = Row(0, ())
_SAMPLE_ROWS = 100
_MOST_KEYS = 6
_WIDEST = 200  # columns that are looked at


@dataclass(frozen=True)
class Section:
    table: Grid
    rows: tuple[Row, ...]
    header: Row = _NO_ROW
    above: Row = _NO_ROW  # the row over the header, which may group its columns

    @cached_property
    def width(self) -> int:
        return min(max(len(row.cells) for row in (self.header, *self.rows)), _WIDEST)

    @cached_property
    def kinds(self) -> dict[int, ColumnKind]:
        """What the header says of each column. "Name" under "Guardian" is an adult's."""
        kinds: dict[int, ColumnKind] = {}
        heading = ""
        is_grouped = mentions("pupils", " ".join(self.above.cells[:_WIDEST]))
        for column, cell in enumerate(self.header.cells[:_WIDEST]):
            heading = self.above.cell(column) or heading
            if is_grouped and column_kind(heading) == "adult" and not is_caption(heading):
                kinds[column] = "adult"
            elif kind := column_kind(cell):
                kinds[column] = kind
        return kinds

    @cached_property
    def columns_of_kind(self) -> dict[ColumnKind, list[int]]:
        found: dict[ColumnKind, list[int]] = defaultdict(list)
        for column, kind in self.kinds.items():
            found[kind].append(column)
        return found

    @cached_property
    def shapes(self) -> dict[int, Shape]:
        """What each column mostly holds."""
        samples = {column: self.sample(column)[:30] for column in range(self.width)}
        found = {column: Counter(map(shape, cells)) for column, cells in samples.items() if cells}
        return {column: shapes.most_common(1)[0][0] for column, shapes in found.items()}

    def key_columns(self, span: range, names: Collection[int]) -> dict[int, set[Shape]]:
        """Find the columns in which each pupil has a value of their own, with its shapes."""
        keys: dict[int, set[Shape]] = {}
        for column in span:
            usual, kind, cells = (
                self.shapes.get(column),
                self.kinds.get(column),
                self.sample(column),
            )
            if usual is None or column in names or kind not in (None, "id", "number", "other"):
                continue
            is_own = len(set(cells)) > 0.7 * len(cells)
            if usual in ("address", "date") and (is_own or kind == "id"):
                keys[column] = {usual}
            elif kind == "id":
                keys[column] = {usual, "number", "code"}
            elif usual in ("number", "code") and (kind == "number" or (not kind and is_own)):
                is_id = usual == "code" and not any(re.search(r"[.,%]", cell) for cell in cells)
                if kind or is_id or column < min(names):
                    keys[column] = {"number", "code"}
        return dict(list(keys.items())[:_MOST_KEYS])

    def is_counted(self, column: int) -> bool:
        """Whether a column has list numbers to its left."""
        return self.shapes.get(column - 1) == "number"

    def unexplained(self, names: Collection[int]) -> list[int]:
        """Find other columns of words that may go on with the list: the header does not say."""
        return [
            column
            for column, usual in self.shapes.items()
            if usual == "words" and column not in names and column not in self.kinds
            if len(cells := self.sample(column)) == len(set(cells))
            if self.header.cells and not self.header.cell(column) and len(cells) > 1
        ]

    def sample(self, column: int) -> list[str]:
        """A column's first cells, without the titles and footers that stand among list numbers."""
        rows = [row for row in self.rows[:_SAMPLE_ROWS] if row.cell(column)]
        full = [row.cells[column] for row in rows if len(row.filled) > 1]
        if 1 < len(full) < len(rows) and all(map(is_value, full)):
            return full
        return [row.cells[column] for row in rows]

    def title(self, column: int) -> str:
        """The column as a message names it."""
        header = self.header.cell(column)[:40]
        letter = self.table.letter(column)
        return f"{letter} ({header})" if header else letter


def sections(table: Grid) -> list[Section]:
    """Split a sheet at each different header that names a column of names, if there is any."""
    headed: dict[tuple[str, ...], tuple[Row, Row, list[Row]]] = {}
    rows: list[Row] = []
    starts = Counter(cells[0] for cells in {row.cells for row in table.rows})
    for above, row in zip((_NO_ROW, *table.rows), table.rows, strict=False):
        # A header that comes again, on a new page or for the next class, continues its table.
        # Within a table, "Student" is a role and "Child" a family name.
        follows = above.number == row.number - 1 and len(above.cells) == len(row.cells) > 1
        is_within = starts[row.cells[0]] > 2 or (bool(headed) and follows)
        may_start = _may_start(row, rows) and not (is_within and is_one_of("pupils", row.cells[0]))
        if row.cells in headed or (may_start and _heads_names(row, rows)):
            rows = headed.setdefault(row.cells, (row, above, []))[2]
        else:
            rows.append(row)
    found = [
        _below(Section(table, tuple(rows), header, above))
        for header, above, rows in headed.values()
        if rows
    ]
    if found:
        return found
    # What is left has no header, or is a header alone, or is one line: "Names, Mia, Noah".
    rest = [
        Row(row.number, ("", *row.cells[1:])) if row.cells in headed else row
        for row in table.rows
        if (row.cells not in headed or _known(row) == 1) and not _is_labelled_fact(row)
    ]
    return [_without_known_header(table, tuple(rest))]


def _may_start(row: Row, before: Sequence[Row]) -> bool:
    """Whether a row could be a header.

    Deep in a long table, only a row after a gap or a short line is worth a close look.
    """
    if len(before) < _SAMPLE_ROWS:
        return True
    return before[-1].number < row.number - 1 or 2 * len(before[-1].cells) <= len(row.cells)


def _is_labelled_fact(row: Row) -> bool:
    """Whether a row is a label with its value, such as `Teacher:`, `Ms Holloran`."""
    cells = list(row.filled.values())
    return len(cells) == 2 and cells[0].endswith(":") and not cells[1].endswith(":")


def _known(row: Row) -> int:
    """How many cells are header words. "Mother" and "Teacher" also fill pupils' rows."""
    return sum(column_kind(cell) not in (None, "adult") for cell in row.cells[:_WIDEST])


def _heads_names(row: Row, before: Sequence[Row]) -> bool:
    """Whether a row is a header over names.

    `before` holds the rows since the last header, or since the top.
    """
    named = [cell for cell in row.cells[:_WIDEST] if column_kind(cell) in NAME_KINDS]
    first, *others = row.filled.values()
    if not named or _is_labelled_fact(row):
        return False
    leading = row.cells[: row.cells.index(named[0])]
    if any(map(str.isdigit, leading)) or any("@" in cell for cell in others):
        return False
    if _known(row) > max(1, sum(is_one_of("pupils", cell) for cell in named)):
        return 2 * _known(row) > len(row.filled) or not _continues(row, before)
    if is_one_of("also_names", named[0]) or _continues(row, before):
        return False
    # "Student" is also a role, beside a pupil's name, and "Pupils, 28" is a total.
    if is_one_of("pupils", named[0]):
        return first == named[0] and not (others and all(map(str.isdigit, others)))
    return True


def _continues(row: Row, before: Sequence[Row]) -> bool:
    """Whether a row follows two of its own shape, so that a word like Child is a name."""
    return (
        len(before) > 1
        and before[-1].number == row.number - 1
        and all(
            len(each.cells) == len(row.cells) and is_name(each.cells[0]) for each in before[-2:]
        )
    )


def _below(section: Section) -> Section:
    """Make the section under a header.

    A lone "Names" over rows of several cells is a title, not their header.
    """
    if len(section.header.filled) > 1 or _usual_width(section.rows) == 1:
        return section
    return _without_known_header(section.table, section.rows)


def _usual_width(rows: tuple[Row, ...]) -> int:
    widths = Counter(len(row.filled) for row in rows)
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _without_known_header(table: Grid, rows: tuple[Row, ...]) -> Section:
    """Make a section of a sheet with no header that we know.

    A header in an unknown language still shows itself, as words over numbers or addresses.
    """
    width = _usual_width(rows)
    section = Section(table, rows)
    if width == 1:
        if len(rows) > 1 and all(row.cells[-1].isdigit() for row in rows[1:]):
            return Section(table, rows[1:], rows[0])
        return section
    for index, row in enumerate(rows[:10]):
        if len(row.filled) < width:
            continue
        rest = replace(section, rows=rows[index + 1 :], header=row)
        if rest.rows and _is_header(rest):
            return rest
        if any(is_name(bare(cell)) for cell in row.cells[:_WIDEST]):
            break
    return section


def _is_header(section: Section) -> bool:
    cells = section.header.filled
    if all(mentions("tables", cell) for cell in cells.values()) and counts([*cells.values()]):
        return True
    if any(is_value(cell) and not column_kind(cell) for cell in list(cells.values())[:1]):
        return False
    keys = ("date", "address", "code")
    if any(shape(cell) == section.shapes.get(at) in keys for at, cell in cells.items()):
        return False
    hints = {hinted_kind(cell) for cell in section.header.cells[:20]}
    if all(map(is_caption, cells.values())) or hints >= {"given", "family"}:  # Boys, Girls
        return True
    known = [column for column in section.kinds if cells.get(column) not in section.sample(column)]
    if any(section.kinds[column] not in ("adult", *NAME_KINDS) for column in known):
        return True
    return any(
        len(below := section.sample(column)) > 1
        and is_name(cell)
        and shape(cell) != "mark"
        and sum(map(_is_no_name, below)) >= 0.75 * len(below)
        for column, cell in list(cells.items())[:_WIDEST]
    )


def _is_no_name(cell: str) -> bool:
    return is_value(bare(cell, coded=True)) or shape(cell) in ("mark", "code")
