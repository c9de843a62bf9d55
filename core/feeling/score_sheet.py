"""A game of Catch My Feeling that was played on paper."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from core.engine.names import told_apart
from core.engine.refusal import Refusal
from core.feeling.roles import roles_for
from core.feeling.scoring import score_turn
from core.feeling.state import MAX_SEATS, PAIR
from core.files.grid import read_grids
from core.files.reading import Choices
from core.files.sheet import PaperSheet, SheetRow, SheetRules, sheet_from
from core.language import LANGUAGES, Text, in_every_language
from core.language.text import Listed
from core.packs.built_in import built_in_dials
from core.packs.dial import Dial

_DASHES = re.compile(r"[-‐‑‒–—―−]*")


@dataclass(frozen=True)
class FeelingSheet:
    players: tuple[str, ...]
    turns: tuple[tuple[int | None, ...], ...]  # dial positions from 0; None is a pass
    notes: tuple[Text, ...] = field(default=(), compare=False)
    protagonists: tuple[int | None, ...] = ()  # by turn, where it says. Else the role goes round


def read_feeling_sheet(
    content: bytes, filename: str, dial: Dial, choices: Choices | None = None
) -> FeelingSheet:
    choices = choices or Choices()
    tables = read_grids(content, filename, choices.encoding or None)
    return feeling_sheet(sheet_from(tables, feeling_scoring(dial), choices), dial)


def feeling_scoring(dial: Dial) -> SheetRules:
    """Tell the sheet reader what a mood is and what a turn scores, so that it can check totals."""
    positions = _spellings(dial)
    known = _passes().union(positions, *map(_spellings, built_in_dials().values()))

    def points(cells: Sequence[str], turns_before: int) -> list[int]:
        seats = range(len(cells))
        if not PAIR <= len(seats) <= MAX_SEATS:
            return [0] * len(seats)
        dials = {seat: positions.get(_spelling(cells[seat])) for seat in seats}
        scores = score_turn(dial, seats, roles_for(turns_before % len(seats), seats), dials)
        return [score.points for score in scores] or [0] * len(seats)

    def is_mood(cell: str) -> bool:
        return _spelling(cell) in known or cell in ("-", "–", "—")

    return SheetRules(is_mood, points, role_words=_roles())


def feeling_sheet(sheet: PaperSheet, dial: Dial) -> FeelingSheet:
    """Read a sheet's players and turns. A void turn is one in which everybody passed."""
    names, positions = sheet.settled_players(), _spellings(dial)
    players = told_apart(names)
    passes = _passes()

    def position(row: SheetRow, seat: int) -> int | None:
        spelling = _spelling(row.cells[seat])
        if spelling in positions:
            return positions[spelling]
        if spelling in passes or _DASHES.fullmatch(spelling):
            return None
        raise _unreadable(row.cells[seat], sheet.row_in_file(row, seat), players[seat], dial)

    turns = (tuple(position(row, seat) for seat in range(len(names))) for row in sheet.rows)
    return FeelingSheet(names, tuple(turns), sheet.notes, _protagonists(sheet, names))


def _protagonists(sheet: PaperSheet, names: Sequence[str]) -> tuple[int | None, ...]:
    """Find each turn's protagonist from a column of those, or else of the storytellers."""
    columns = {_roles()[header]: cells for header, cells in sheet.roles.items()}
    if not columns:
        return ()
    seats, role = range(len(names)), min(columns)
    holders = (names[getattr(roles_for(seat, seats), role)].casefold() for seat in seats)
    known: dict[str, int | None] = {name: seat for seat, name in enumerate(holders)} | {"": None}
    for row, cell in zip(sheet.rows, columns[role], strict=True):
        if cell.casefold() not in known or names.count(cell) > 1:
            raise Refusal("sheet.no_such_player", row=sheet.row_in_file(row, 0), cell=cell[:40])
    return tuple(known[cell.casefold()] for cell in columns[role])


def _roles() -> dict[str, str]:
    roles = ("protagonist", "storyteller")
    return {
        word.casefold(): role for role in roles for word in in_every_language(f"game.role_{role}")
    }


@lru_cache(maxsize=1024)
def _spelling(cell: str) -> str:
    return re.sub(r"^0+(?=\d)", "", cell.casefold().rstrip(".!") or cell)


def _passes() -> set[str]:
    return set(map(_spelling, in_every_language("game.pass")))


def _spellings(dial: Dial) -> dict[str, int]:
    """Map numbers and words to positions. Where two languages share a word, the first's counts."""
    words = {
        _spelling(mood.word[language]): position
        for language in reversed(LANGUAGES)
        for position, mood in enumerate(dial.moods)
    }
    return words | {str(position + 1): position for position in range(len(dial))}


def _unreadable(cell: str, row: int | None, player: str, dial: Dial) -> Refusal:
    words = Listed(tuple(mood.word for mood in dial.moods))
    details = {"row": row, "player": player, "cell": cell[:40], "moods": words, "size": len(dial)}
    for key, other in built_in_dials().items():
        if _spelling(cell) in _spellings(other):
            if other.title:
                return Refusal("sheet.mood_of_named_dial", dial=key, title=other.title, **details)
            return Refusal("sheet.mood_of_other_dial", dial=key, **details)
    return Refusal("sheet.not_a_mood", **details)
