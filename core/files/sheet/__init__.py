"""The layout that both games' score sheets share: a column a player, a row a turn or round."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from core.engine.names import clean_name
from core.engine.refusal import Refusal
from core.files.grid import Grid, GridPlace, Row, column_letter
from core.files.reading import (
    Choices,
    Option,
    Picks,
    Question,
    Reading,
    chosen_sheets,
    named,
    some,
    take_or_skip,
)
from core.files.sheet.columns import LABEL, Columns
from core.files.sheet.header import (
    WIDEST,
    count_entries,
    find_header,
    holds_entries,
    is_labelled,
    lies_on_its_side,
    may_end_in_names,
)
from core.files.sheet.model import LineVerdict, SheetRules, is_total_word, plain
from core.files.sheet.reshape import reshaped
from core.files.sheet.rows import NO_TURN, RunningSums, SheetRow, as_hands, keeps_running_totals
from core.language import Text
from core.language.text import Typed, message

__all__ = ["PaperSheet", "SheetRow", "SheetRules", "sheet_from"]


@dataclass(frozen=True)
class PaperSheet(Reading):
    seats: Mapping[int, str]  # each player's name by their column, in seat order
    rows: tuple[SheetRow, ...]  # those that are scored
    has_running_totals: bool

    def settled_players(self) -> tuple[str, ...]:
        """The players' names. Refuses a sheet that has a doubt left, or cannot be scored."""
        if self.question:
            raise self.question.refusal()
        if not self.seats:
            raise Refusal("sheet.no_header")
        if not self.rows:
            raise Refusal("sheet.no_rows", row=self.header_row)
        for column, name in self.seats.items():
            if not name:
                row = next((row for row in self.grid.rows if row.cell(column)), self.grid.rows[0])
                at = self.grid.in_file(GridPlace(row.number, column))
                letter, cell = column_letter(at.column or 0), row.cell(column)[:40]
                raise Refusal("sheet.no_player", row=at.row, column=letter, cell=cell)
        return tuple(map(clean_name, self.seats.values()))

    def toggled(self, choices: Choices, place: GridPlace) -> Choices:
        """A name or a cell beside the scores stands for its column, and any other for its row."""
        if None not in place:
            is_beside = place.column not in self.seats and place.column != 0
            is_column = place.row == self.header_row or is_beside
            place = GridPlace(None, place.column) if is_column else GridPlace(place.row, None)
        return super().toggled(choices, place)

    def row_in_file(self, row: SheetRow, seat: int) -> int | None:
        return self.grid.in_file(GridPlace(row.number, list(self.seats)[seat])).row


@dataclass(frozen=True)
class _Table:
    grid: Grid
    header: Row
    body: list[Row]
    reshaping: Text | Question | None
    may_be_turned: bool
    evidence: tuple[bool, bool]  # that this is the score sheet, among a workbook's


def sheet_from(tables: Sequence[Grid], scoring: SheetRules, choices: Choices) -> PaperSheet:
    """Find a sheet's players and rows. Rows with only a label are kept, except at the end."""
    candidates = chosen_sheets(tables, choices.sheet)
    found = [table for grid in candidates if (table := _table(grid, scoring, choices))]
    if not found:
        raise Refusal("sheet.no_header")
    table = max(found, key=lambda each: each.evidence)
    grid, picks = table.grid, Picks(choices, table.grid)
    columns = _columns(table, scoring, picks)
    seats = {at: table.header.cell(at) for at, verdict in columns.items() if verdict is None}
    rows = _rows(table, columns, list(seats))
    is_running = choices.cells == "totals" if choices.cells else keeps_running_totals(rows, scoring)
    rows = as_hands(rows) if is_running and rows else rows
    picked = {row.number: picks.of(GridPlace(row.number, None)) for row in rows}
    verdicts = RunningSums(rows, list(seats.values()), scoring).verdicts(picked)
    scored = [row for row in rows if verdicts[row.number] is None]
    while scored and not any(scored[-1].cells):
        verdicts[scored.pop().number] = NO_TURN
    judged = {GridPlace(None, at): verdict for at, verdict in columns.items() if verdict}
    judged |= {GridPlace(number, None): verdict for number, verdict in verdicts.items() if verdict}
    said = {place: _say(table, place, verdict, list(seats)) for place, verdict in judged.items()}
    doubts = (
        take_or_skip(said[at], grid, [at], "turn" if at.row else "player")
        for at, verdict in judged.items()
        if verdict.is_doubt
    )
    questions = [*_questions(table, found), *_names_at_the_end(table, columns), *doubts]
    if is_running is None:
        questions.insert(sum(not q.places or not q.places[0].row for q in questions), _RUNNING)
    quiet = {at for at, verdict in judged.items() if _goes_unsaid(table, at, verdict, rows)}
    taken_rows = [table.header.number, *(row.number for row in scored)]
    notes: list[Text] = [message("sheet.assumed_turned")] * grid.is_turned
    notes += [table.reshaping] if isinstance(table.reshaping, Text) else []
    notes += [message("sheet.assumed_running")] * bool(is_running)
    return PaperSheet(
        grid=grid,
        header_row=table.header.number,
        taken=frozenset(GridPlace(number, at) for number in taken_rows for at in seats),
        left_out=said,
        notes=(*notes, *[text for at, text in said.items() if at not in quiet][:12]),
        question=next(iter(questions), None),
        sheets=tuple(each.name for each in tables),
        seats=seats,
        rows=tuple(scored),
        has_running_totals=bool(is_running),
    )


def _table(grid: Grid, scoring: SheetRules, choices: Choices) -> _Table | None:
    (grid, reshaping), layout = reshaped(grid, scoring, choices), choices.layout
    is_turned = layout == "turned" if layout else lies_on_its_side(grid, scoring)
    grid = grid.turned() if is_turned else grid
    if (header := find_header(grid, scoring)) is None:
        return None
    if grid.width > WIDEST:
        raise Refusal("sheet.too_wide", limit=WIDEST)
    # The header comes again at the top of each printed page.
    is_numbers = holds_entries(header, scoring)
    below = (row for row in grid.rows if row.number > header.number)
    body = [row for row in below if row.cells != header.cells or is_numbers]
    has_entries = any(count_entries(row, scoring) > 1 for row in body[:50])
    return _Table(
        grid, header, body, reshaping, is_turned is None, (has_entries, is_labelled(header))
    )


def _columns(table: _Table, scoring: SheetRules, picks: Picks) -> dict[int, LineVerdict | None]:
    verdicts = Columns(table.header, table.body, scoring).verdicts()
    for at in range(table.grid.width):
        picked = picks.of(GridPlace(None, at))
        if picked is False:
            is_first = all(verdicts[left] for left in verdicts if left < at)
            verdicts[at] = LABEL if is_first else LineVerdict("picked")
        elif picked or (at not in verdicts and any(row.cell(at) for row in table.body[60:])):
            verdicts[at] = None
    return dict(sorted(verdicts.items()))


def _rows(
    table: _Table, columns: Mapping[int, LineVerdict | None], seats: Sequence[int]
) -> list[SheetRow]:
    labels = [at for at, verdict in columns.items() if verdict == LABEL]
    margin = [at for at in columns if seats and at < seats[0]]

    def label(row: Row) -> str:
        called_total = (row.cell(at) for at in margin if is_total_word(row.cell(at)))
        own = (row.cell(at) for at in [*reversed(labels), *margin] if row.cell(at))
        return plain(next(called_total, "") or next(own, ""))

    rows = [
        SheetRow(row.number, label(row), tuple(plain(row.cell(at)) for at in seats))
        for row in table.body
    ]
    while rows and not any(rows[-1].cells):
        rows.pop()
    return rows


def _say(table: _Table, place: GridPlace, verdict: LineVerdict, seats: Sequence[int]) -> Text:
    """Put a verdict into words, as a note or as a question."""
    if place.column is None:
        row = next(row for row in table.body if row.number == place.row)
        cells, title = [row.cell(at) for at in seats], next(iter(row.filled.values()))
    else:
        cells = [cell for row in table.body[:6] if (cell := row.cell(place.column))]
        title = table.header.cell(place.column) or "".join(cells[:1])
    return message(
        f"sheet.{'ask' if verdict.is_doubt else 'left_out'}_{verdict.reason}",
        where=named(place, table.grid),
        title=some([title]),
        cells=some(cells, limit=8) or "–",
        points=", ".join(map(str, verdict.points)),
    )


def _goes_unsaid(
    table: _Table, place: GridPlace, verdict: LineVerdict, rows: Sequence[SheetRow]
) -> bool:
    """Whether a verdict is no news: it is asked, or the user's own, or about a plain label."""
    if verdict == NO_TURN:
        return not any(any(row.cells) for row in rows if row.number == place.row)
    is_plain_label = verdict == LABEL and (
        is_labelled(table.header) or not table.header.cell(place.column or 0)
    )
    return verdict.is_doubt or verdict.reason == "picked" or is_plain_label


_RUNNING = Question(
    message("sheet.ask_running"),
    (
        Option("cells", "hands", message("sheet.cells_hands")),
        Option("cells", "totals", message("sheet.cells_totals")),
    ),
)


def _questions(table: _Table, found: Sequence[_Table]) -> Iterator[Question]:
    """Ask what must be settled before any row or column: which sheet, and which way up."""
    rivals = [each.grid.name for each in found if each.evidence == table.evidence]
    if len(rivals) > 1 and table.evidence[0]:
        answers = tuple(Option("sheet", name, Typed(name)) for name in rivals)
        yield Question(message("sheet.ask_sheet", sheets=some(rivals)), answers)
    if isinstance(table.reshaping, Question):
        yield table.reshaping
    if table.may_be_turned:
        across = list(table.header.filled.values())
        words = ([it for it in row.filled.values() if not it.isdigit()] for row in table.body)
        down = [cell for row in words for cell in row[:1]]
        answers = (
            Option("layout", "as-is", message("sheet.names_across", names=some(across[-3:]))),
            Option("layout", "turned", message("sheet.names_down", names=some(down[:3]))),
        )
        yield Question(message("sheet.ask_layout"), answers)


def _names_at_the_end(
    table: _Table, columns: Mapping[int, LineVerdict | None]
) -> Iterator[Question]:
    """Ask about a last column that may hold the players. Such a sheet cannot be turned."""
    last = GridPlace(None, max(table.header.filled))
    is_left_out = columns.get(last.column or 0) not in (None, LineVerdict("picked"))
    if is_left_out and may_end_in_names(table.header, table.body):
        text = message("sheet.ask_names_last", where=named(last, table.grid))
        _, skip = take_or_skip(text, table.grid, [last], "player").answers
        yield Question(text, (skip,), (last,))
