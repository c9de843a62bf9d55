"""Rename, redate or delete a session, or strike someone from it."""

from collections.abc import Collection
from datetime import date, datetime

import sqlalchemy as sa
from msgspec.structs import replace

from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.store.erasure import Erasure, everybody
from core.store.rooms import find_room, release_players
from core.store.schema import games, players, session_players, sessions
from core.store.sessions import SessionId, enrolled, get_session, update_session
from core.store.sittings import encode_sittings
from core.store.unit_of_work import UnitOfWork
from core.store.written import written_of

MAX_TITLE_LENGTH = 60
EARLIEST_DAY = date(2000, 1, 1)


def today() -> date:
    return datetime.now().astimezone().date()


def check_day(day: date) -> None:
    """Refuse a day on which nothing can have been played."""
    if not EARLIEST_DAY <= day <= today():
        raise Refusal("filing.bad_day", day=day, earliest=EARLIEST_DAY)


def rename_session(db: sa.Connection, session_id: SessionId, title: str) -> None:
    """Give a session a title. With an empty one, it goes by its date again."""
    title = tidy(title)
    if len(title) > MAX_TITLE_LENGTH:
        raise Refusal("review.title_too_long", limit=MAX_TITLE_LENGTH)
    get_session(db, session_id)  # refuses one that was deleted meanwhile
    update_session(db, session_id, title=title)


def redate_session(db: sa.Connection, session_id: SessionId, day: date) -> None:
    """Have a finished session begin on another day. All its moments move with it."""
    session = get_session(db, session_id)
    if not session.over:
        raise Refusal("review.redate_unfinished")
    shift = day - session.first_day
    for moved in (day, session.last_day + shift):
        check_day(moved)
    starts = (replace(each, days=each.days + shift.days) for each in session.sittings)
    update_session(db, session_id, sittings=encode_sittings(*starts))


def delete_session(work: UnitOfWork, session_id: SessionId) -> None:
    """Erase a session with its games and notes, and the players who were known only from it."""
    db = work.db
    work.deleted.update(db.scalars(sa.select(games.c.id).filter_by(session_id=session_id)))
    for started_at in db.scalars(sa.select(sessions.c.started_at).filter_by(id=session_id)):
        work.erasures.append(Erasure(session=(session_id, started_at)))
    drop_session(db, session_id)


def drop_session(db: sa.Connection, session_id: SessionId) -> None:
    """Delete a session. Someone whom another text names stays known, so they can be erased."""
    theirs = set(enrolled(db, session_id))
    db.execute(sessions.delete().where(sessions.c.id == session_id))
    typed = {p: each.names for p, each in everybody(db).items() if p in theirs and not each.group}
    _drop_the_unknown(db, theirs - written_of(db, typed))


def strike(db: sa.Connection, session_id: SessionId, struck: Collection[PlayerId]) -> None:
    """Forget that players took part. The name of one who is known from nowhere else goes too."""
    link = session_players.c
    if room := find_room(db, session_id):
        release_players(db, room, struck)
    db.execute(
        session_players.delete().where(link.session_id == session_id, link.player_id.in_(struck))
    )
    _drop_the_unknown(db, struck)


def _drop_the_unknown(db: sa.Connection, among: Collection[PlayerId]) -> None:
    merged_into = sa.select(players.c.same_as).where(players.c.same_as.is_not(None))
    db.execute(
        players.delete().where(
            players.c.id.in_(among),
            players.c.group_id.is_(None),
            players.c.id.not_in(sa.select(session_players.c.player_id)),
            players.c.id.not_in(merged_into),
        )
    )
