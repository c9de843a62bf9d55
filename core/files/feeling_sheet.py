"""A game of Catch My Feeling that was played on paper."""

import re
from dataclasses import dataclass

from core.feeling.dial import Dial, built_in_dials
from core.files.sheet import read_sheet
from core.language import LANGUAGES, in_every_language
from core.names import told_apart
from core.refusal import Refusal
from core.text import Listed

_DASHES = re.compile(r"[-‐‑‒–—―−]*")


@dataclass(frozen=True)
class FeelingSheet:
    players: tuple[str, ...]
    turns: tuple[tuple[int | None, ...], ...]  # dial positions from 0; None is a pass


def read_feeling_sheet(content: bytes, filename: str, dial: Dial) -> FeelingSheet:
    """Read a sheet's players and turns. A void turn is one in which everybody passed."""
    positions = _spellings(dial)
    known = set(positions).union(*map(_spellings, built_in_dials().values()))
    sheet = read_sheet(content, filename, lambda cell: _spelling(cell) in known)
    players = told_apart(sheet.players)
    passes = set(map(_spelling, in_every_language("game.pass")))

    def position(cell: str, row: int, player: str) -> int | None:
        spelling = _spelling(cell)
        if spelling in positions:
            return positions[spelling]
        if spelling in passes or _DASHES.fullmatch(spelling):
            return None
        raise _unreadable(cell, row, player, dial)

    turns = (
        tuple(position(cell, row.number, who) for cell, who in zip(row.cells, players, strict=True))
        for row in sheet.rows
    )
    return FeelingSheet(sheet.players, tuple(turns))


def _spelling(cell: str) -> str:
    return re.sub(r"^0+(?=\d)", "", cell.casefold().rstrip(".!") or cell)


def _spellings(dial: Dial) -> dict[str, int]:
    """Map numbers and words to positions. Where two languages share a word, the first's counts."""
    words = {
        _spelling(mood.word[language]): position
        for language in reversed(LANGUAGES)
        for position, mood in enumerate(dial.moods)
    }
    return words | {str(position + 1): position for position in range(len(dial))}


def _unreadable(cell: str, row: int, player: str, dial: Dial) -> Refusal:
    words = Listed(tuple(mood.word for mood in dial.moods))
    details = {"row": row, "player": player, "cell": cell[:40], "moods": words, "size": len(dial)}
    for key, other in built_in_dials().items():
        if _spelling(cell) in _spellings(other):
            if other.title:
                return Refusal("sheet.mood_of_named_dial", dial=key, title=other.title, **details)
            return Refusal("sheet.mood_of_other_dial", dial=key, **details)
    return Refusal("sheet.not_a_mood", **details)
