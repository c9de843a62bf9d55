"""The table groups (모둠) that a column of a class list gives."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.engine.names import MAX_LENGTH
from core.files.roster import Roster
from core.files.roster.entries import Candidate
from core.files.shapes import has_date
from core.files.words import column_kind, mentions

_WIDEST = 40  # columns that are looked at
_MOST_TABLES = 20


@dataclass(frozen=True)
class Grouping:
    title: str  # the column's header, or its letter
    is_likely: bool  # the header speaks of tables
    tables: dict[str, list[int]]  # by name, the members' places among the pupils


def groupings(roster: Roster, pupils: Sequence[Candidate | None]) -> Iterator[Grouping]:
    """Find the columns that divide the pupils into a few groups, unless known as something else."""
    alike: dict[str, list[int]] = {}  # lists that stand side by side repeat their headers
    for column in range(min(roster.grid.width, _WIDEST)):
        if not any(column in block for block in roster.blocks):
            title = roster.section.header.cell(column)[:40] or roster.grid.letter(column)
            alike.setdefault(title, []).append(column)
    for title, columns in alike.items():
        is_likely = mentions("tables", title)
        if is_likely or column_kind(title) is None:
            tables = _tables(
                [_cell(roster, it, columns) if it else "–" for it in pupils], is_likely
            )
            are_shared = 2 * len(tables) <= sum(map(len, tables.values()))
            are_names = not any(len(name) > MAX_LENGTH or has_date(name) for name in tables)
            if 1 < len(tables) <= _MOST_TABLES and are_shared and are_names:
                yield Grouping(title, is_likely, tables)


def _cell(roster: Roster, pupil: Candidate, columns: list[int]) -> str:
    """Read the column that belongs to the pupil's own list."""
    for block, column in zip(sorted(roster.blocks), columns, strict=False):
        if block == pupil.block:
            return pupil.row.cell(column)
    return pupil.row.cell(columns[0])


def _tables(cells: list[str], may_be_merged: bool) -> dict[str, list[int]]:
    written = list(filter(None, cells))
    if may_be_merged and len(set(written)) == len(written):  # only a cell's top row has its text
        for place in range(1, len(cells)):
            cells[place] = cells[place] or cells[place - 1]
    spellings: dict[str, str] = {}
    tables: dict[str, list[int]] = {}
    for place, cell in enumerate(cells):
        if re.search(r"\w", cell):
            tables.setdefault(spellings.setdefault(cell.casefold(), cell), []).append(place)
    in_order = sorted(tables, key=lambda name: [int(n) for n in re.findall(r"\d{1,9}", name)])
    return {name: tables[name] for name in in_order}
