"""A Rat-a-Tat Cat match that was kept on paper and typed into a spreadsheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.files.sheet import SheetRow, read_sheet
from core.names import told_apart
from core.ratatat.cards import read_hand, read_hands
from core.ratatat.commands import Start
from core.ratatat.sheet import Ending, Entry, ScoreSheet, blank_sheet, check_entry
from core.refusal import Refusal
from core.rules import PlayerId

MAX_ROUNDS = 500


@dataclass(frozen=True)
class PaperMatch:
    names: tuple[str, ...]
    sheet: ScoreSheet  # its players are positions in `names`

    def start(self, players: Sequence[PlayerId]) -> Start:
        """The command that saves this match, given a stored player for each name."""
        entries = tuple(
            Entry({players[seat]: hand for seat, hand in entry.hands.items()})
            for entry in self.sheet.entries
        )
        return Start(tuple(players), self.sheet.ending, entries=entries)


def read_match(content: bytes, filename: str, out_at: int | None = None) -> PaperMatch:
    paper = read_sheet(content, filename, _is_hand)
    if len(paper.rows) > MAX_ROUNDS:
        raise Refusal("ratatat.too_many_rounds", count=len(paper.rows), most=MAX_ROUNDS)
    ending = Ending("rounds", len(paper.rows)) if out_at is None else Ending("out_at", out_at)
    sheet = blank_sheet(range(len(paper.players)), ending)
    names = dict(enumerate(told_apart(paper.players)))
    for row in paper.rows:
        try:
            sheet = _with_row(sheet, row)
        except Refusal as refusal:
            problem = refusal.text(names)
            raise Refusal("ratatat.in_row", row=row.number, problem=problem) from refusal
    return PaperMatch(paper.players, sheet)


def _with_row(sheet: ScoreSheet, row: SheetRow) -> ScoreSheet:
    entry = Entry(read_hands(dict(enumerate(row.cells))))
    check_entry(sheet, entry, sheet.playing)
    return replace(sheet, entries=(*sheet.entries, entry))


def _is_hand(cell: str) -> bool:
    try:
        return read_hand(cell, 0) is not None
    except Refusal:
        return False
