"""Erasing pupils for good. Their ids stay in the events, so everyone else's scores stand."""

import re
from collections.abc import Collection

import sqlalchemy as sa

from core.feeling import commands as feeling
from core.feeling.rules import RULES as FEELING
from core.lesson.lesson import Lesson
from core.ratatat import commands as ratatat
from core.ratatat.match import RULES as RATATAT
from core.rules import PlayerId
from core.store.door import Order
from core.store.groups import GroupId
from core.store.log import replay_games
from core.store.schema import claims, games, groups, kept_apart, notes, players, sessions
from core.store.schema import session_players as took_part
from core.store.sessions import Session, list_sessions
from core.store.store import Store


def ungrouped_players(db: sa.Connection) -> dict[str, list[PlayerId]]:
    """The names that were typed for a game or read from a sheet, each with all who bear it."""
    teams = sa.select(took_part.c.team_id).where(took_part.c.team_id.is_not(None))
    query = sa.select(players.c.name, players.c.id).where(
        players.c.group_id.is_(None), players.c.name.is_not(None), players.c.id.not_in(teams)
    )
    found: dict[str, list[PlayerId]] = {}
    for name, player in db.execute(query.order_by(players.c.name)):
        found.setdefault(name, []).append(player)
    return found


def erase_players(store: Store, erased: Collection[PlayerId]) -> None:
    with store.write_lock:
        _leave_games(store, set(erased))
        with store.write() as db:
            _forget(db, set(erased))
        store.scrub()


def erase_group(store: Store, group: GroupId) -> None:
    """With its present and former pupils, and the guests who played in no other sessions."""
    with store.write_lock:
        with store.read() as db:
            erased = set(db.scalars(sa.select(players.c.id).where(players.c.group_id == group)))
            erased |= _guests(db, group)
        _leave_games(store, erased)
        with store.write() as db:
            _forget(db, erased)
            db.execute(groups.delete().where(groups.c.id == group))
        store.scrub()


def _guests(db: sa.Connection, group: GroupId) -> set[PlayerId]:
    theirs = took_part.c.session_id.in_(sa.select(sessions.c.id).filter_by(group_id=group))
    here = set(db.scalars(sa.select(took_part.c.player_id).where(theirs)))
    elsewhere = set(db.scalars(sa.select(took_part.c.player_id).where(~theirs)))
    ungrouped = {player for bearers in ungrouped_players(db).values() for player in bearers}
    return (here - elsewhere) & ungrouped


def _sessions_of(db: sa.Connection, erased: set[PlayerId]) -> list[Session]:
    query = sa.select(took_part.c.session_id).where(took_part.c.player_id.in_(erased))
    theirs = set(db.scalars(query))
    return [session for session in list_sessions(db) if session.id in theirs]


def _leave_games(store: Store, erased: set[PlayerId]) -> None:
    """Nobody waits for an erased player, and a game with no one left is over."""
    with store.read() as db:
        theirs = _sessions_of(db, erased)
    for session in theirs:
        if session.kind != FEELING.kind:
            _leave_match(store, session.games[0], erased)
        elif session.way == "teams":
            _leave_teams(Lesson(store, session.id), erased)
        else:
            _leave_tables(store, session, erased)


def _leave_tables(store: Store, session: Session, erased: set[PlayerId]) -> None:
    """Finished ones too, since an undo or a correction can reopen them."""
    orders = []
    for table, game in Lesson(store, session.id).tables().items():
        if sat_here := sorted(erased.intersection(game.seats)):
            end = [feeling.End()] if erased.issuperset(game.present) and not game.ended else []
            commands = [*end, *map(feeling.Leave, sat_here), feeling.ForgetUndo()]
            orders += [Order(FEELING, table, command) for command in commands]
    store.door.send_together(orders)


def _leave_teams(lesson: Lesson, erased: set[PlayerId]) -> None:
    if lesson.here() <= erased:
        lesson.tell_all(feeling.End())
    elif lesson.in_play():
        for player in sorted(erased & (lesson.here() | lesson.seated())):
            lesson.unseat(player)


def _leave_match(store: Store, game: int, erased: set[PlayerId]) -> None:
    match = store.door.state(RATATAT, game)
    sheet = match.sheet
    if sheet.is_over:
        return
    if erased.issuperset(sheet.playing) and not sheet.incomplete:  # else it cannot be stopped
        store.door.send(RATATAT, game, ratatat.Stop(match.revision))
        return
    for player in sorted(erased.intersection(sheet.playing)):
        store.door.send(RATATAT, game, ratatat.Leave(player))


def _forget(db: sa.Connection, erased: set[PlayerId]) -> None:
    _delete_notes(db, erased)
    db.execute(
        kept_apart.delete().where(kept_apart.c.one.in_(erased) | kept_apart.c.other.in_(erased))
    )
    db.execute(claims.delete().where(claims.c.player_id.in_(erased)))
    db.execute(players.update().where(players.c.id.in_(erased)).values(name=None, position=None))


def _delete_notes(db: sa.Connection, erased: set[PlayerId]) -> None:
    """Those on games they sat in, and those on any other game that name them."""
    noted = set(db.scalars(sa.select(notes.c.game_id)))
    for session in _sessions_of(db, erased):
        if tables := noted.intersection(session.games):
            db.execute(
                notes.delete().where(notes.c.game_id.in_(_sat_in(db, session, tables, erased)))
            )
    people = db.execute(
        sa.select(players.c.name, players.c.group_id).where(
            players.c.id.in_(erased), players.c.name.is_not(None)
        )
    ).all()
    all_notes = sa.select(notes, sessions.c.group_id).select_from(notes.join(games).join(sessions))
    for game, turn, text, group in db.execute(all_notes).all():
        if any(
            _names(text, name, among_classmates=group is not None and group == theirs)
            for name, theirs in people
        ):
            db.execute(notes.delete().filter_by(game_id=game, turn=turn))


def _sat_in(
    db: sa.Connection, session: Session, tables: set[int], erased: set[PlayerId]
) -> set[int]:
    if session.kind != FEELING.kind or session.way == "teams":
        return tables
    played = replay_games(db, FEELING, tables)
    return {table for table, game in played.items() if erased.intersection(game.seats)}


def _names(text: str, name: str, *, among_classmates: bool) -> bool:
    """In their own class a pupil goes by the given name: Mia, or 하람 for 김하람."""
    given = name[1:] if re.fullmatch("[가-힣]{3,4}", name) else name.split()[0]
    # Only Latin letters end a word here, since a Korean particle follows a name directly.
    pattern = f"(?<![a-z]){re.escape(given if among_classmates else name)}(?![a-z])"
    return re.search(pattern, text, re.IGNORECASE) is not None
