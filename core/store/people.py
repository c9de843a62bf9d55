"""People: those in no group, and two players who are merged into one person."""

from collections.abc import Collection

import sqlalchemy as sa

from core.engine.names import clean_name
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.store.groups import (
    GroupId,
    keep_apart,
    pairs_kept_apart,
    pupils,
    pupils_on_screen,
    set_list,
)
from core.store.players import MARKS, check_not_erased, full_name, rename_player, set_mark
from core.store.schema import groups, players, session_players, sessions


def names_of_people(db: sa.Connection, wanted: Collection[PlayerId]) -> dict[PlayerId, str]:
    """Name players as games call them, the oldest first. The erased are left out."""
    query = sa.select(players).where(players.c.id.in_(wanted), players.c.name.is_not(None))
    rows = db.execute(query.order_by(players.c.id)).all()
    short: dict[PlayerId, str] = {}
    for group in {row.group_id for row in rows} - {None}:
        short |= pupils_on_screen(db, group)
    return {row.id: short.get(row.id, row.name) for row in rows}


def merged(db: sa.Connection) -> dict[PlayerId, PlayerId]:
    """Map each player who was merged to the one that stands for its person."""
    query = sa.select(players.c.id, players.c.same_as).where(players.c.same_as.is_not(None))
    return {row.id: row.same_as for row in db.execute(query)}


def with_merged(db: sa.Connection, people: Collection[PlayerId]) -> set[PlayerId]:
    """Add the players that are the same people under other names."""
    person = merged(db)
    kept = {person.get(player, player) for player in people}
    return kept | {each for each, into in person.items() if into in kept}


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
    took_part, link = sa.select(session_players.c.player_id), session_players.c
    theirs = link.session_id.in_(sa.select(sessions.c.id).filter_by(group_id=group))
    here = set(db.scalars(took_part.where(theirs)))
    elsewhere = with_merged(db, db.scalars(took_part.where(~theirs)).all())
    ungrouped = {player for bearers in ungrouped_players(db).values() for player in bearers}
    guests = (here - elsewhere - merged(db).keys()) & ungrouped
    return guests.union(db.scalars(sa.select(players.c.id).where(players.c.group_id == group)))


def guests_of(db: sa.Connection, group: GroupId) -> dict[PlayerId, str]:
    """Name those who have played with a group, and are in none."""
    theirs = sa.select(session_players.c.player_id).join(sessions).filter_by(group_id=group)
    query = sa.select(players.c.id, players.c.name).filter_by(group_id=None, same_as=None)
    query = query.where(players.c.id.in_(theirs), players.c.name.is_not(None), ~players.c.is_team)
    return {row.id: row.name for row in db.execute(query.order_by(players.c.name))}


def _has_a_past(db: sa.Connection, player: PlayerId, session: int) -> bool:
    """Whether someone is known from anywhere but this session."""
    same = with_merged(db, [player])
    in_a_group = sa.exists().where(players.c.id.in_(same), players.c.group_id.is_not(None))
    return bool(sessions_of(db, same) - {session} or db.scalar(sa.select(in_a_group)))


def may_be_another(db: sa.Connection, player: PlayerId, name: str, session: int) -> bool:
    """Whether a new name, given in a session, may mean that another person has the seat."""
    differs = clean_name(name).casefold() != (full_name(db, player) or "").casefold()
    return differs and _has_a_past(db, player, session)


def respell(db: sa.Connection, player: PlayerId, name: str) -> None:
    """Correct a name during a game, but not to that of another member of their group."""
    group = db.scalar(sa.select(players.c.group_id).filter_by(id=player))
    others = (
        [theirs for each, theirs in pupils(db, group).items() if each != player] if group else []
    )
    if clean_name(name).casefold() in map(str.casefold, others):
        raise Refusal("names.of_a_member", name=name)
    rename_player(db, player, name)


def whereabouts(db: sa.Connection, player: PlayerId) -> tuple[str | None, list[str]]:
    """Tell someone from namesakes: by their group's name, and by whom they last played with."""
    group = db.scalar(sa.select(groups.c.name).join(players).where(players.c.id == player))
    same = with_merged(db, [player])
    latest = session_players.c.session_id == max(sessions_of(db, same), default=0)
    others = db.scalars(sa.select(session_players.c.player_id).where(latest))
    return group, [*names_of_people(db, set(others) - same).values()]


def merge_players(db: sa.Connection, one: PlayerId, other: PlayerId) -> None:
    """Count two players as one person. A group's member stays, or else the older one.

    Of two in one group, `other` stays. Played games keep both ids, so no score changes.
    """
    for player in (one, other):
        check_not_erased(db, player)
    one, other = (merged(db).get(player, player) for player in (one, other))
    ones, others = with_merged(db, [one]), with_merged(db, [other])
    if ones == others:
        return
    if sessions_of(db, ones) & sessions_of(db, others):
        raise Refusal("names.played_together")
    ours, theirs = (db.scalar(sa.select(players.c.group_id).filter_by(id=p)) for p in (one, other))
    if ours and theirs and ours != theirs:
        raise Refusal("names.two_groups")
    if ours and theirs:
        _take_the_place(db, ours, one, other)
    kept = other if theirs else one if ours else min(one, other)
    going = one if kept == other else other
    db.execute(
        players.update().where(players.c.id.in_((ones | others) - {kept})).values(same_as=kept)
    )
    for mark in MARKS:
        if db.scalar(sa.select(players.c[mark]).filter_by(id=going)):
            set_mark(db, kept, mark, True)


def sessions_of(db: sa.Connection, ids: Collection[PlayerId]) -> set[int]:
    link = session_players.c
    return set(db.scalars(sa.select(link.session_id).where(link.player_id.in_(ids))))


def _take_the_place(db: sa.Connection, group: GroupId, going: PlayerId, kept: PlayerId) -> None:
    """Have one entry stand for both, on the group's list and in its pairs to keep apart."""
    listed = (kept if player == going else player for player in pupils(db, group))
    set_list(db, group, list(dict.fromkeys(listed)))
    for pair in pairs_kept_apart(db, group):
        if going in pair and kept not in pair:
            keep_apart(db, kept, pair[0] if pair[1] == going else pair[1])
