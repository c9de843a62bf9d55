"""Erasing pupils for good. Their ids stay in the events, so everyone else's scores stand."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

import sqlalchemy as sa

from core.games import GAMES
from core.language import ENGLISH, Language
from core.records.mentions import Mention, remove_mentions
from core.rules import PlayerId
from core.store.groups import GroupId
from core.store.people import every_entry, merged
from core.store.rooms import open_rooms, release_players, rooms_with
from core.store.schema import groups, kept_apart, players, sessions
from core.store.schema import session_players as took_part
from core.store.sessions import get_session, list_sessions
from core.store.set_aside import DamagedGame
from core.store.unit_of_work import UnitOfWork


def ungrouped_players(db: sa.Connection) -> dict[str, list[PlayerId]]:
    """The names that were typed for a game or read from a sheet, each with all who bear it."""
    query = sa.select(players.c.name, players.c.id).where(
        players.c.group_id.is_(None), players.c.name.is_not(None), ~players.c.is_team
    )
    found: dict[str, list[PlayerId]] = {}
    for name, player in db.execute(query.order_by(players.c.name)):
        found.setdefault(name, []).append(player)
    return found


def people_of_group(db: sa.Connection, group: GroupId) -> set[PlayerId]:
    """Find a group's present and former pupils, and its guests who played nowhere else."""
    theirs = took_part.c.session_id.in_(sa.select(sessions.c.id).filter_by(group_id=group))
    here = set(db.scalars(sa.select(took_part.c.player_id).where(theirs)))
    elsewhere = every_entry(db, db.scalars(sa.select(took_part.c.player_id).where(~theirs)).all())
    ungrouped = {player for bearers in ungrouped_players(db).values() for player in bearers}
    guests = (here - elsewhere - merged(db).keys()) & ungrouped
    return guests.union(db.scalars(sa.select(players.c.id).where(players.c.group_id == group)))


def erase_players(
    work: UnitOfWork,
    people: Collection[PlayerId],
    mentions: Collection[Mention] = (),
    language: Language = ENGLISH,
) -> None:
    """Erase people's names, their devices and these `mentions`, and take them out of their games.

    A session that is over, with its room closed, is left as it is until the host reopens it.
    """
    db, erased = work.db, every_entry(work.db, people)
    theirs = sa.select(took_part.c.session_id).where(took_part.c.player_id.in_(erased))
    going_on = {each.id for each in list_sessions(db, unfinished=True)}
    going_on |= {room.session_id for room in open_rooms(db)}
    for session in map(partial(get_session, db), sorted(going_on.intersection(db.scalars(theirs)))):
        with suppress(DamagedGame):  # it holds no name, and nobody waits for it
            GAMES[session.kind].withdraw(work, session, erased)
    for room in rooms_with(db, erased):
        release_players(db, room, erased)
    remove_mentions(db, erased, mentions, language)
    db.execute(
        kept_apart.delete().where(kept_apart.c.one.in_(erased) | kept_apart.c.other.in_(erased))
    )
    nothing = dict.fromkeys(("name", "position", "given_words", "card"))
    db.execute(players.update().where(players.c.id.in_(erased)).values(nothing))
    db.execute(took_part.update().where(took_part.c.player_id.in_(erased)).values(card=None))
    work.erases = True


def erase_group(
    work: UnitOfWork,
    group: GroupId,
    mentions: Collection[Mention] = (),
    language: Language = ENGLISH,
) -> None:
    erase_players(work, people_of_group(work.db, group), mentions, language)
    work.db.execute(groups.delete().where(groups.c.id == group))
