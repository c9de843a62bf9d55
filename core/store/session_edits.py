"""Rename or delete a session."""

import sqlalchemy as sa

from core.names import tidy
from core.refusal import Refusal
from core.store.schema import players, session_players, sessions
from core.store.sessions import SessionId, get_session
from core.store.store import Store

MAX_TITLE_LENGTH = 60


def rename_session(store: Store, session_id: SessionId, title: str) -> None:
    """With an empty title, the session goes by its date again."""
    title = tidy(title)
    if len(title) > MAX_TITLE_LENGTH:
        raise Refusal("review.title_too_long", limit=MAX_TITLE_LENGTH)
    with store.write() as db:
        get_session(db, session_id)  # refuses one that was deleted meanwhile
        db.execute(sessions.update().where(sessions.c.id == session_id).values(title=title))


def delete_session(store: Store, session_id: SessionId) -> None:
    """Gone from the file: its games and notes, and the players who were known only from it."""
    took_part = sa.select(session_players.c.player_id)
    here = took_part.where(session_players.c.session_id == session_id)
    elsewhere = took_part.where(session_players.c.session_id != session_id)
    with store.write_lock:
        with store.write_unannounced() as db:
            db.execute(
                players.delete().where(
                    players.c.id.in_(here),
                    players.c.id.not_in(elsewhere),
                    players.c.group_id.is_(None),
                )
            )
            db.execute(sessions.delete().where(sessions.c.id == session_id))
        store.door.forget()
    store.announce()
    store.scrub()
