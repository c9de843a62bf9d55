"""Erasing pupils for good. Their ids stay in the events, so everyone else's scores stand."""

import re
from collections.abc import Collection

import sqlalchemy as sa

from core.games import GAMES
from core.rules import PlayerId
from core.store.groups import GroupId
from core.store.schema import claims, games, groups, kept_apart, notes, players, sessions
from core.store.schema import session_players as took_part
from core.store.sessions import Session, list_sessions
from core.store.unit_of_work import UnitOfWork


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


def erase_players(work: UnitOfWork, players_erased: Collection[PlayerId]) -> None:
    """Take players out of their games, and erase their names, devices and the notes on them."""
    db, erased = work.db, set(players_erased)
    theirs = _sessions_of(db, erased)
    for session in theirs:
        GAMES[session.kind].withdraw(work, session, erased)
    _delete_notes_on_their_games(work, theirs, erased)
    _delete_notes_naming(db, erased)
    db.execute(
        kept_apart.delete().where(kept_apart.c.one.in_(erased) | kept_apart.c.other.in_(erased))
    )
    db.execute(claims.delete().where(claims.c.player_id.in_(erased)))
    db.execute(players.update().where(players.c.id.in_(erased)).values(name=None, position=None))
    work.erases = True


def erase_group(work: UnitOfWork, group: GroupId) -> None:
    """Erase a group, its present and former pupils, and the guests who played nowhere else."""
    members = work.db.scalars(sa.select(players.c.id).where(players.c.group_id == group))
    erase_players(work, {*members, *_guests(work.db, group)})
    work.db.execute(groups.delete().where(groups.c.id == group))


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


def _delete_notes_on_their_games(
    work: UnitOfWork, theirs: list[Session], erased: set[PlayerId]
) -> None:
    noted = set(work.db.scalars(sa.select(notes.c.game_id)))
    for session in theirs:
        game = GAMES[session.kind]
        for table in noted.intersection(session.games):
            seats = game.ever_seated(work.game(game.rules, table))
            if session.way == "teams" or erased.intersection(seats):  # a team's seat is theirs too
                work.db.execute(notes.delete().where(notes.c.game_id == table))


def _delete_notes_naming(db: sa.Connection, erased: set[PlayerId]) -> None:
    people = db.execute(
        sa.select(players.c.name, players.c.group_id).where(
            players.c.id.in_(erased), players.c.name.is_not(None)
        )
    ).all()
    all_notes = sa.select(notes, sessions.c.group_id).select_from(notes.join(games).join(sessions))
    for game, turn, text, group in db.execute(all_notes).all():
        if any(
            _mentions(text, name, among_classmates=group is not None and group == theirs)
            for name, theirs in people
        ):
            db.execute(notes.delete().filter_by(game_id=game, turn=turn))


def _mentions(text: str, name: str, *, among_classmates: bool) -> bool:
    """Whether a text names a pupil. Classmates use the given name: Mia, or 하람 for 김하람."""
    given = name[1:] if re.fullmatch("[가-힣]{3,4}", name) else name.split()[0]
    # Only Latin letters end a word here, since a Korean particle follows a name directly.
    pattern = f"(?<![a-z]){re.escape(given if among_classmates else name)}(?![a-z])"
    return re.search(pattern, text, re.IGNORECASE) is not None
