"""Rat-a-Tat Cat as flat rows. Exports and DataFrames are these, so the fields are public."""

from datetime import datetime

import msgspec

from core.language import Language
from core.ratatat.cards import written
from core.review.history import History
from core.review.rows import Rows, as_rows, export_names, group_and_title


class HandRow(msgspec.Struct):
    session: int
    time: datetime
    round: int
    player: str
    cards: str | None
    points: int
    total: int
    knocked: bool
    lowest: bool
    player_id: int
    group: str | None
    title: str | None
    missed: bool


def hand_rows(history: History, language: Language, *, anonymous: bool = False) -> Rows:
    names = export_names(history, language, anonymous)
    rows = (
        HandRow(
            match.session.id,
            match.session.local_time(match.session.started_at),
            line.number,
            names[match.session.id][player],
            None
            if isinstance(hand := line.entry.hands.get(player, points), int)
            else written(hand),
            points,
            line.totals[player],
            player == line.entry.knocker,
            player in line.winners,
            player,
            *group_and_title(history, match.session),
            player not in line.entry.hands,
        )
        for match in history.matches
        for line in match.sheet.lines
        for player, points in line.points.items()
    )
    return as_rows(HandRow, rows, anonymous)
