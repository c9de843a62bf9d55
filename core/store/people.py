"""Who is the same person: finding a typed name again, and merging two players."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from core.engine.names import clean_name
from core.engine.refusal import Refusal
from core.engine.rules import GameKind, PlayerId
from core.store.groups import GroupId, pupils_on_screen
from core.store.players import add_players, check_not_erased
from core.store.schema import players, session_players, sessions


def players_named(db: sa.Connection, names: Sequence[str], kind: GameKind) -> list[PlayerId]:
    """Find or add a player for each name that was typed for a game of this `kind`.

    A name that was typed for any game is the same player again, so that their record grows. A
    class's pupil is never meant: another class may have a namesake.
    """
    typed_before = sa.select(players.c.id, players.c.name).where(
        players.c.group_id.is_(None), players.c.name.is_not(None), ~players.c.is_team
    )
    regulars = sa.select(session_players.c.player_id).join(sessions).where(sessions.c.kind == kind)
    regulars_first = typed_before.order_by(players.c.id.not_in(regulars), players.c.id)
    known, person = db.execute(regulars_first).all(), merged(db)
    found: list[PlayerId] = []
    for name in map(clean_name, names):
        taken = {person.get(player, player) for player in found}
        namesakes = (p for p, theirs in known if theirs == name and person.get(p, p) not in taken)
        found.append(next(namesakes, None) or add_players(db, [name])[0])
    return found


def as_known(db: sa.Connection, picked: Sequence[PlayerId], kind: GameKind) -> list[PlayerId]:
    """Replace each picked player who is in no group by whom typing their name would find."""
    typed = sa.select(players.c.id, players.c.name).where(players.c.group_id.is_(None))
    names = {row.id: row.name for row in db.execute(typed.where(players.c.id.in_(picked)))}
    for player in picked:
        check_not_erased(db, player)
    known = dict(zip(names, players_named(db, list(names.values()), kind), strict=True))
    return [known.get(player, player) for player in picked]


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


def merge_players(db: sa.Connection, one: PlayerId, other: PlayerId) -> None:
    """Count two players as one person. A pupil stays, or else the older one.

    Played games keep both ids and both names, so no score changes.
    """
    for player in (one, other):
        check_not_erased(db, player)
    ones, others = with_merged(db, [one]), with_merged(db, [other])
    if ones == others:
        return
    if _sessions_of(db, ones) & _sessions_of(db, others):
        raise Refusal("names.played_together")
    everyone = ones | others
    listed = sa.select(players.c.id).where(players.c.group_id.is_not(None))
    pupils = db.scalars(listed.where(players.c.id.in_(everyone))).all()
    if len(pupils) > 1:
        raise Refusal("names.two_pupils")
    kept = min(pupils or everyone)
    db.execute(players.update().where(players.c.id.in_(everyone - {kept})).values(same_as=kept))


def _sessions_of(db: sa.Connection, ids: Collection[PlayerId]) -> set[int]:
    link = session_players.c
    return set(db.scalars(sa.select(link.session_id).where(link.player_id.in_(ids))))
