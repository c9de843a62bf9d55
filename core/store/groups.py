"""Groups: a saved class or circle of friends."""

import msgspec
import sqlalchemy as sa

from core.rules import PlayerId
from core.store.schema import groups, kept_apart, players

GroupId = int


class Group(msgspec.Struct, frozen=True):
    id: GroupId
    name: str


def add_group(db: sa.Connection, name: str) -> GroupId:
    group: GroupId = db.execute(groups.insert().returning(groups.c.id), {"name": name}).scalar_one()
    return group


def list_groups(db: sa.Connection) -> list[Group]:
    return [Group(*row) for row in db.execute(sa.select(groups).order_by(groups.c.id))]


def pupils(db: sa.Connection, group: GroupId) -> dict[PlayerId, str]:
    """The group's present members by full name, in the order of its list."""
    query = sa.select(players.c.id, players.c.name).order_by(players.c.position)
    rows = db.execute(query.where(players.c.group_id == group, players.c.position.is_not(None)))
    return {row.id: row.name for row in rows}


def pairs_kept_apart(db: sa.Connection, group: GroupId) -> list[tuple[PlayerId, PlayerId]]:
    members = sa.select(players.c.id).where(players.c.group_id == group)
    rows = db.execute(sa.select(kept_apart).where(kept_apart.c.one.in_(members)))
    return [(row.one, row.other) for row in rows]
