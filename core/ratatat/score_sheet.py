"""A Rat-a-Tat Cat match that was kept on paper and typed into a spreadsheet."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache

from core.engine.names import told_apart
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.files.grid import read_grids
from core.files.reading import Choices
from core.files.shapes import has_date
from core.files.sheet import PaperSheet, SheetRow, SheetRules, sheet_from
from core.language import Text
from core.ratatat.cards import HAND_SIZE, WORST_HAND, points, read_hand, read_hands
from core.ratatat.commands import Start
from core.ratatat.sheet import Ending, Entry, ScoreSheet, blank_sheet, check_entry

MAX_ROUNDS = 500


@dataclass(frozen=True)
class MatchSheet:
    names: tuple[str, ...]
    sheet: ScoreSheet  # its players are positions in `names`
    notes: tuple[Text, ...] = ()

    def start(self, players: Sequence[PlayerId]) -> Start:
        """The command that saves this match, given a stored player for each name."""
        entries = tuple(
            Entry({players[seat]: hand for seat, hand in entry.hands.items()})
            for entry in self.sheet.entries
        )
        return Start(tuple(players), self.sheet.ending, entries=entries)


def read_match(
    content: bytes, filename: str, out_at: int | None = None, choices: Choices | None = None
) -> MatchSheet:
    choices = choices or Choices()
    tables = read_grids(content, filename, choices.encoding or None)
    return match_sheet(sheet_from(tables, MATCH_SCORING, choices), out_at)


def match_sheet(paper: PaperSheet, out_at: int | None) -> MatchSheet:
    players = paper.settled_players()
    if len(paper.rows) > MAX_ROUNDS:
        raise Refusal("ratatat.too_many_rounds", count=len(paper.rows), most=MAX_ROUNDS)
    ending = Ending("rounds", len(paper.rows)) if out_at is None else Ending("out_at", out_at)
    sheet = blank_sheet(range(len(players)), ending)
    names = dict(enumerate(told_apart(players)))

    @contextmanager
    def in_row(row: SheetRow) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            seat = refusal.details.get("player")
            number = paper.row_in_file(row, seat if isinstance(seat, int) else 0)
            raise Refusal("ratatat.in_row", row=number, problem=refusal.text(names)) from refusal

    entries = []
    for row in paper.rows:
        with in_row(row):
            entries.append(Entry(read_hands(dict(enumerate(row.cells)))))
    sheet = replace(sheet, entries=tuple(entries))
    for row, line in zip(paper.rows, sheet.lines, strict=True):
        with in_row(row):
            check_entry(sheet, line.entry, line.players)
    return MatchSheet(players, sheet, paper.notes)


@lru_cache(maxsize=1024)
def _points(cell: str) -> int | None:
    try:
        hand = read_hand(cell, 0)
    except Refusal:
        return None
    is_date = isinstance(hand, tuple) and len(hand) != HAND_SIZE and has_date(cell)
    return None if hand is None or is_date else points(hand)


MATCH_SCORING = SheetRules(
    is_score=lambda cell: _points(cell) is not None,
    points=lambda cells, _: [_points(cell) or 0 for cell in cells],
    highest_hand=WORST_HAND,
)
