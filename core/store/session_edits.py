"""Rename or delete a session."""

import sqlalchemy as sa

from core.names import tidy
from core.refusal import Refusal
from core.store.schema import games, players, session_players, sessions
from core.store.sessions import SessionId, get_session
from core.store.unit_of_work import UnitOfWork

MAX_TITLE_LENGTH = 60


def rename_session(db: sa.Connection, session_id: SessionId, title: str) -> None:
    """Give a session a title. With an empty one, it goes by its date again."""
    title = tidy(title)
    if len(title) > MAX_TITLE_LENGTH:
        raise Refusal("review.title_too_long", limit=MAX_TITLE_LENGTH)
    get_session(db, session_id)  # refuses one that was deleted meanwhile
    db.execute(sessions.update().where(sessions.c.id == session_id).values(title=title))


def delete_session(work: UnitOfWork, session_id: SessionId) -> None:
    """Erase a session with its games and notes, and the players who were known only from it."""
    db = work.db
    took_part = sa.select(session_players.c.player_id)
    here = took_part.where(session_players.c.session_id == session_id)
    elsewhere = took_part.where(session_players.c.session_id != session_id)
    work.deleted.update(db.scalars(sa.select(games.c.id).filter_by(session_id=session_id)))
    work.erases = True
    db.execute(
        players.delete().where(
            players.c.id.in_(here), players.c.id.not_in(elsewhere), players.c.group_id.is_(None)
        )
    )
    db.execute(sessions.delete().where(sessions.c.id == session_id))
