"""Finished games as flat rows. Exports and DataFrames are these, so the fields are public."""

from collections.abc import Collection
from datetime import datetime

import msgspec

from core.game_list import GAMES
from core.language import Language
from core.review.history import History
from core.review.outcomes import match_placings
from core.review.rows import Rows, as_rows, export_names


class ResultRow(msgspec.Struct):
    session: int
    time: datetime
    game: str
    player: str
    player_id: int
    points: int
    rank: int
    won: bool
    left: bool
    group: str | None


def result_rows(
    history: History, language: Language, games: Collection[str] = GAMES, *, anonymous: bool = False
) -> Rows:
    """One row for each player of each finished game in which they had points of their own."""
    names = export_names(history, language, anonymous)
    played = [(table.session, table.placings) for table in history.tables]
    played += [(match.session, match_placings(match.sheet)) for match in history.matches]
    rows = (
        ResultRow(
            session.id,
            session.local_time(session.started_at),
            session.kind,
            names[session.id][each.player],
            each.player,
            each.points,
            each.rank,
            each.won,
            each.left,
            history.groups.get(session.group_id or 0),
        )
        for session, placings in sorted(played, key=lambda each: each[0].place_in_time)
        if session.kind in games
        for each in placings
    )
    return as_rows(ResultRow, rows, anonymous)
