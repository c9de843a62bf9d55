"""A score sheet. It gives a result only when every row and column is scored or explained."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from core.engine.refusal import Refusal
from core.files.grid import Grid, GridPlace, Row
from core.files.reading import (
    Choices,
    Option,
    Picks,
    Question,
    chosen_sheets,
    some,
)
from core.files.shapes import number_in
from core.files.sheet.cells import Account, SheetRules, counts, whole_numbers
from core.files.sheet.columns import account_for_columns
from core.files.sheet.layout import find_header, upright
from core.files.sheet.paper import PaperSheet
from core.files.sheet.questions import questions
from core.files.sheet.rows import Ledger, SheetRow, games, never_falls, steps_between
from core.language.text import message

__all__ = ["PaperSheet", "SheetRow", "SheetRules", "sheet_from"]

_WIDEST = 200
_TOTAL = Account("total")


def sheet_from(tables: Sequence[Grid], rules: SheetRules, choices: Choices) -> PaperSheet:
    sheets, found = chosen_sheets(tables, choices.sheet), []
    for grid in sheets[1:] and sheets:
        with suppress(Refusal):
            found += [grid] * bool(_read(grid, rules, Choices()))
    sheet = _read((found or sheets)[0], rules, choices)
    if len(found) < 2:
        return sheet
    answers = tuple(
        Option("sheet", each.name, message("sheet.title", title=each.name)) for each in found
    )
    return replace(
        sheet,
        question=Question(
            message("sheet.ask_sheet", sheets=some([each.name for each in found])), answers
        ),
    )


def _read(table: Grid, rules: SheetRules, choices: Choices) -> PaperSheet:
    grid, question = upright(table, rules, choices)
    if grid.width > _WIDEST:
        raise Refusal("sheet.too_wide", limit=_WIDEST)
    picks = Picks(choices, grid)
    skipped = {row.number for row in grid.rows if picks.of(GridPlace(row.number, None)) is False}
    rows = [row for row in grid.rows if row.number not in skipped]
    if (header := find_header(rows, rules)) is None:
        raise Refusal("sheet.no_header")
    body = [row for row in rows if row.number > header.number]
    by_column = account_for_columns(grid, header, _first_table(header, body, rules), rules, picks)
    columns = [at for at, account in by_column.items() if account is None]
    taken = {place.row for place in picks.taken if place.row}
    if not (parts := _games(header, body, by_column, rules, taken)):
        raise _no_rows(grid, header)
    names, *played = parts[0]
    ledger, is_unsure = _ledger(names, played, rules, choices.cells, taken)
    by_row = dict.fromkeys(skipped, Account("picked")) | ledger.accounts
    for number in {row.number for row in ledger.turns} - taken:
        if any(GridPlace(number, at) in grid.unseen for at in columns):
            by_row[number] = Account("unseen_row", is_doubt=True)
    accounts = {GridPlace(None, at): each for at, each in by_column.items() if each}
    accounts |= {GridPlace(number, None): by_row[number] for number in sorted(by_row)}
    turns = steps_between(ledger.turns) if ledger.is_running else ledger.turns
    sheet = PaperSheet(
        grid, header, columns, names.cells, tuple(turns), accounts, ledger.is_running
    )
    question = question or next(questions(sheet, parts, rules, is_unsure=is_unsure), None)
    if question is None:
        _check(sheet, body)
    return replace(sheet, question=question)


def _games(
    header: Row,
    body: Sequence[Row],
    by_column: Mapping[int, Account | None],
    rules: SheetRules,
    taken: set[int],
) -> list[list[SheetRow]]:
    """Give the rows of each game, its header first. Those whose headers were taken are one."""
    columns = [at for at, account in by_column.items() if account is None]
    leading = takewhile(by_column.get, by_column)
    labels = [at for at in leading if (it := by_column[at]) and it.reason in ("label", "counts")]
    # Of a date, a card's number and the turn's, the one that counts comes first.
    labels.sort(
        key=lambda at: (counts([it for row in body if number_in(it := row.cell(at))]), at),
        reverse=True,
    )

    def seated(row: Row) -> SheetRow:
        label = next(filter(None, map(row.cell, labels)), "")
        cells = [*map(row.cell, columns)]
        others = [cell for at, cell in row.filled.items() if at not in (*labels, *columns)]
        if row is not header and any(cells) and all(map(rules.is_text, filter(None, cells))):
            # A later header may have its names in other columns.
            cells = [cell or (others.pop(0) if others else "") for cell in cells]
        return SheetRow(row.number, label, tuple(cells))

    found = games([*map(seated, body)], seated(header), rules)
    parts = [part for part in found if any(any(row.cells) for row in part[1:])]
    if parts and all(
        it[0].number in taken and it[0].cells == parts[0][0].cells for it in parts[1:]
    ):
        return [[*parts[0], *(row for part in parts[1:] for row in _numbered_on(part[1:]))]]
    return parts


def _no_rows(grid: Grid, header: Row) -> Refusal:
    return Refusal("sheet.no_rows", row=grid.in_file(GridPlace(header.number, 0)).row)


def _first_table(header: Row, body: Sequence[Row], rules: SheetRules) -> Sequence[Row]:
    """Give the rows up to another header, by which the columns are judged."""
    own = [row for row in body if row.cells != header.cells]
    worded = (at for at, row in enumerate(own) if not any(map(rules.is_score, row.cells)))
    return own[: next((at for at in worded if at and len(own[at].filled) > 1), None)]


def _numbered_on(rows: Sequence[SheetRow]) -> list[SheetRow]:
    return [
        row._replace(label=str(1000 + row.number)) if row.label.isdecimal() else row for row in rows
    ]


def _ledger(
    names: SheetRow, rows: Sequence[SheetRow], rules: SheetRules, cells: str, taken: set[int]
) -> tuple[Ledger, bool]:
    """Read the rows as hands or as running totals, and tell whether it could be either."""

    def read(*, is_running: bool) -> Ledger:
        ledger = Ledger(rules, names.cells, is_running)
        ledger.read(rows, taken)
        return ledger

    hands = read(is_running=False)
    if rules.highest_hand is None or cells == "hands":
        return hands, False
    totals = read(is_running=True)
    has_labels = any(row.label for row in totals.turns)
    if (
        not has_labels and totals.turns[2:] and never_falls(totals.turns[::-1])
    ):  # the newest may be on top
        rows = rows[::-1]
        totals = read(is_running=True)
    if cells == "totals":
        return totals, False
    adds_up = _TOTAL in hands.accounts.values()
    if not never_falls(totals.turns) or (adds_up and has_labels and hands.turns[1:]):
        return hands, False
    written = [cell for row in hands.turns for cell in row.cells]
    highest = max(whole_numbers([*filter(None, written)]) or [0])
    if not adds_up and (highest > rules.highest_hand or _TOTAL in totals.accounts.values()):
        return totals, False
    # Two players' hands both rise from one round to the next in every fourth match.
    return hands, all(written) and len(written) > 4


def _check(sheet: PaperSheet, body: Sequence[Row]) -> None:
    """Refuse scores that have no player, and a sheet with too few of either."""
    numbers = {row.number for row in sheet.rows}
    for row in (row for row in body if row.number in numbers):
        for at, cell in row.filled.items():
            is_nameless = at in sheet.columns and not sheet.players[sheet.columns.index(at)]
            if is_nameless or (
                at not in sheet.columns and GridPlace(None, at) not in sheet.accounts
            ):
                place = sheet.grid.in_file(GridPlace(row.number, at))
                raise Refusal(
                    "sheet.no_player",
                    row=place.row,
                    cell=cell[:40],
                    column=GridPlace(None, place.column),
                )
    if len(sheet.columns) < 2:
        raise Refusal("sheet.no_header")
    if not sheet.rows:
        raise _no_rows(sheet.grid, sheet.header)
