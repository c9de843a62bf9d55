"""Damaged games. Each stays in the file as it is, and whatever leaves it out says so."""

from collections.abc import Collection

import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.language import Text
from core.language.text import Listed, Typed, message
from core.store.schema import games, groups, sessions
from core.store.sittings import decode_sittings, shown_time

_MOST_NAMED = 5


class DamagedGame(Refusal):
    def __init__(self, db: sa.Connection, game: int) -> None:
        super().__init__("store.set_aside", count=1, games=_names(db, [game]))


def left_out(db: sa.Connection, damaged: Collection[int]) -> Text | None:
    """Say which games are set aside, if any are."""
    if not damaged:
        return None
    return message("store.set_aside", count=len(damaged), games=_names(db, damaged))


def _names(db: sa.Connection, damaged: Collection[int]) -> Text:
    names = [_name(db, game) for game in sorted(damaged)[:_MOST_NAMED]]
    return Listed((*names, *[Typed("…")] * (len(damaged) > _MOST_NAMED)))


def _name(db: sa.Connection, game: int) -> Text:
    """Name a game by what is stored outside it: its group or title, its start, and its table."""
    query = sa.select(sessions, groups.c.name).select_from(games.join(sessions).outerjoin(groups))
    session = db.execute(query.where(games.c.id == game)).one()
    began = shown_time(decode_sittings(session.sittings), session.started_at)
    name = " ".join(filter(None, (session.title or session.name, began)))
    tables = db.scalars(sa.select(games.c.id).filter_by(session_id=session.id).order_by("id")).all()
    if len(tables) == 1:
        return Typed(name)
    return message("store.table_of", session=name, number=tables.index(game) + 1)
