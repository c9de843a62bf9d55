"""A score sheet as it was read, with the account of what was left out."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.engine.names import clean_name
from core.files.grid import Grid, GridPlace, Row
from core.files.reading import (
    Choice,
    Choices,
    Question,
    named,
    some,
)
from core.files.sheet.cells import Account
from core.files.sheet.rows import SheetRow
from core.language import Text
from core.language.text import message


@dataclass(frozen=True)
class PaperSheet:
    grid: Grid  # upright
    header: Row
    columns: Sequence[int]  # of the players
    players: Sequence[str]
    rows: tuple[SheetRow, ...]
    accounts: dict[GridPlace, Account]  # of the other rows and columns
    has_running_totals: bool
    question: Question | None = None

    def settled_players(self) -> tuple[str, ...]:
        if self.question:
            raise self.question.refusal()
        return tuple(map(clean_name, self.players))

    def row_in_file(self, row: SheetRow, seat: int) -> int | None:
        return self.grid.in_file(GridPlace(row.number, self.columns[seat])).row

    @property
    def roles(self) -> dict[str, list[str]]:
        """Each column that says who held a role, by its header."""
        rows = {row.number: row for row in self.grid.rows}
        columns = (at.column or 0 for at, it in self.accounts.items() if it.reason == "role")
        return {
            self.header.cell(at).casefold(): [rows[row.number].cell(at) for row in self.rows]
            for at in columns
        }

    @property
    def taken(self) -> set[GridPlace]:
        numbers = (self.header.number, *(row.number for row in self.rows))
        return {GridPlace(number, column) for number in numbers for column in self.columns}

    @property
    def left_out(self) -> dict[GridPlace, Text]:
        explained = {
            at: it
            for at, it in self.accounts.items()
            if not it.is_doubt and it.reason not in ("label", "role")
        }
        return {
            place: self.words(f"left_out_{each.reason}", place) for place, each in explained.items()
        }

    @property
    def notes(self) -> tuple[Text, ...]:
        """What was assumed, and what was left out that is no plain label."""
        assumed = {
            "assumed_turned": self.grid.is_turned,
            "assumed_running": self.has_running_totals,
        }
        quiet = (Account("no_turn"), Account("picked"))
        said = [text for place, text in self.left_out.items() if self.accounts[place] not in quiet]
        return (*(message(f"sheet.{key}") for key, is_so in assumed.items() if is_so), *said)

    def toggled(self, choices: Choices, place: GridPlace) -> Choices:
        """Take a row or column that is left out, or leave it out. A name stands for its column."""
        is_skipped = self.accounts.get(GridPlace(None, place.column)) == Account("picked")
        is_column = (
            place.row in (None, self.header.number) or is_skipped
        ) and place.column is not None
        line = GridPlace(None, place.column) if is_column else GridPlace(place.row, None)
        choice: Choice = "skip" if any(line in cell.with_lines() for cell in self.taken) else "take"
        return choices.choosing(choice, str(self.grid.in_file(line)))

    def words(self, key: str, place: GridPlace) -> Text:
        """Fill in a message about a row or a column."""
        if place.column is None:
            row = next(row for row in self.grid.rows if row.number == place.row)
            title, cells = (
                next(iter(row.filled.values())),
                [row.cell(at) or "–" for at in self.columns],
            )
        else:
            body = (row for row in self.grid.rows if row.number > self.header.number)
            title, cells = (
                self.header.cell(place.column),
                [row.cell(place.column) or "–" for row in body],
            )
        points = some([*map(str, self.accounts[place].points)], limit=8)
        return message(
            f"sheet.{key}",
            where=named(place, self.grid),
            title=title[:40],
            cells=some(cells, limit=8),
            points=points,
        )
