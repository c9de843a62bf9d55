"""Groups: a saved class, or friends and family."""

from collections.abc import Mapping, Sequence
from typing import Literal

import msgspec
import sqlalchemy as sa

from core.engine.names import MAX_LENGTH, short_names, tidy
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.store.card_numbers import number_pupils
from core.store.players import add_players, given_words, marked, rename_player
from core.store.schema import groups, kept_apart, players

GroupId = int
GroupKind = Literal["class", "friends"]  # only friends are ranked, and only a class has a record

MAX_PUPILS = 500


class Group(msgspec.Struct, frozen=True):
    id: GroupId
    name: str
    kind: GroupKind = "class"
    is_closed: bool = False  # its school year is over


def add_group(db: sa.Connection, name: str, kind: GroupKind = "class") -> GroupId:
    insert = groups.insert().values(name=name, kind=kind)
    group: GroupId = db.execute(insert.returning(groups.c.id)).scalar_one()
    return group


def create_group(db: sa.Connection, name: str, names: Sequence[str]) -> GroupId:
    """Add a class as a user makes it: with a name of its own, and somebody in it."""
    if not names:
        raise Refusal("groups.nobody")
    group = add_group(db, free_name(db, name))
    add_pupils(db, group, names)
    return group


def rename_group(db: sa.Connection, group: GroupId, name: str) -> None:
    db.execute(groups.update().where(groups.c.id == group).values(name=free_name(db, name, group)))


def set_kind(db: sa.Connection, group: GroupId, kind: GroupKind) -> None:
    db.execute(groups.update().filter_by(id=group).values(kind=kind))


def set_closed(db: sa.Connection, group: GroupId, is_closed: bool) -> None:
    db.execute(groups.update().filter_by(id=group).values(is_closed=is_closed))


def kind_of(db: sa.Connection, group: GroupId | None) -> GroupKind | None:
    kind: GroupKind | None = db.scalar(sa.select(groups.c.kind).filter_by(id=group))
    return kind


def free_name(db: sa.Connection, typed: str, owner: GroupId | None = None) -> str:
    """Tidy a group's name, and refuse one that another group has."""
    name = tidy(typed)
    if not 0 < len(name) <= MAX_LENGTH:
        raise Refusal("groups.name_length", limit=MAX_LENGTH)
    if any(
        each.name.casefold() == name.casefold() and each.id != owner for each in list_groups(db)
    ):
        raise Refusal("groups.name_taken", name=name)
    return name


def group_named(db: sa.Connection, typed: str) -> Group:
    """Find a group by its name, in any case."""
    every = list_groups(db)
    for group in every:
        if group.name.casefold() == tidy(typed).casefold():
            return group
    known = ", ".join(group.name for group in every) or "–"
    raise Refusal("record.no_such_group", name=tidy(typed), known=known)


def get_group(db: sa.Connection, group: GroupId) -> Group:
    row = db.execute(sa.select(groups).where(groups.c.id == group)).first()
    if row is None:
        raise Refusal("groups.gone")
    return Group(row.id, row.name, row.kind, row.is_closed)


def list_groups(db: sa.Connection) -> list[Group]:
    rows = db.execute(groups.select().order_by(groups.c.id))
    return [Group(row.id, row.name, row.kind, row.is_closed) for row in rows]


def open_groups(db: sa.Connection) -> list[Group]:
    """List the groups that can sit down to play."""
    return [group for group in list_groups(db) if not group.is_closed]


def pupils(db: sa.Connection, group: GroupId) -> dict[PlayerId, str]:
    """The group's present members by full name, in the order of its list."""
    query = sa.select(players.c.id, players.c.name).order_by(players.c.position)
    rows = db.execute(query.where(players.c.group_id == group, players.c.position.is_not(None)))
    return {row.id: row.name for row in rows}


def pupils_on_screen(db: sa.Connection, group: GroupId) -> dict[PlayerId, str]:
    """List the present members as games call them. Namesakes are numbered by seniority."""
    members = pupils(db, group)
    short = short_names(dict(sorted(members.items())), given_words(db))
    return {player: short[player] for player in members}


def note_given_names(db: sa.Connection, group: GroupId, words: Mapping[str, int]) -> None:
    """Keep how many words of these full names are the given name, as a class list showed it."""
    for name, count in words.items():
        db.execute(players.update().filter_by(group_id=group, name=name).values(given_words=count))


def former_pupils(db: sa.Connection, group: GroupId) -> dict[PlayerId, str]:
    """Those who were taken off the list. Their games are kept, and they can come back."""
    query = sa.select(players.c.id, players.c.name).order_by(players.c.id)
    left = players.c.position.is_(None) & players.c.name.is_not(None) & players.c.same_as.is_(None)
    rows = db.execute(query.where(players.c.group_id == group, left))
    return {row.id: row.name for row in rows}


def pupils_ever(db: sa.Connection, group: GroupId) -> dict[PlayerId, str]:
    """List a group's pupils by full name, with those who have left last."""
    return pupils(db, group) | former_pupils(db, group)


def add_pupils(db: sa.Connection, group: GroupId, names: Sequence[str]) -> list[PlayerId]:
    get_group(db, group)
    _check_size(len(pupils(db, group)) + len(names))
    added = add_players(db, names, group)
    number_pupils(db, group)
    return added


def set_list(db: sa.Connection, group: GroupId, members: Sequence[PlayerId]) -> None:
    """Put these present or former pupils on the list in this order, and take everyone else off."""
    _check_size(len(members))
    of_group = players.update().where(players.c.group_id == group, players.c.name.is_not(None))
    db.execute(of_group.values(position=None))
    for position, player in enumerate(members, start=1):
        db.execute(of_group.where(players.c.id == player).values(position=position))
    number_pupils(db, group)


def import_again(
    db: sa.Connection,
    group: GroupId,
    listed: Sequence[tuple[str, PlayerId | None]],
    *,
    drop_others: bool,
) -> list[PlayerId]:
    """Bring a group up to date from names, each with the pupil it is, or None for a new one.

    Returns the pupil of each name. An adult stays, as no class list has them.
    """
    get_group(db, group)
    if not listed:
        raise Refusal("groups.nobody")
    present, known = pupils(db, group), pupils_ever(db, group)
    members: list[PlayerId] = []
    for name, player in listed:
        if player is None:
            [player] = add_players(db, [name], group)
        elif player not in known:
            raise Refusal("groups.changed")
        elif player in members:
            raise Refusal("groups.matched_twice", name=known[player])
        else:
            rename_player(db, player, name)
        members.append(player)
    adults = sorted(marked(db, "adult").intersection(present).difference(members))
    keeps_others = not drop_others and not set(present) <= set(members)
    set_list(
        db,
        group,
        list(dict.fromkeys([*present, *members])) if keeps_others else [*members, *adults],
    )
    return members


def _check_size(size: int) -> None:
    if size > MAX_PUPILS:
        raise Refusal("groups.too_many", limit=MAX_PUPILS)


def keep_apart(db: sa.Connection, one: PlayerId, other: PlayerId, apart: bool = True) -> None:
    if one == other:
        raise Refusal("groups.same_pupil")
    pair = dict(zip(("one", "other"), sorted((one, other)), strict=True))
    db.execute(kept_apart.delete().filter_by(**pair))
    if apart:
        db.execute(kept_apart.insert(), pair)


def pairs_kept_apart(db: sa.Connection, group: GroupId) -> list[tuple[PlayerId, PlayerId]]:
    members = sa.select(players.c.id).where(players.c.group_id == group)
    rows = db.execute(sa.select(kept_apart).where(kept_apart.c.one.in_(members)))
    return [(row.one, row.other) for row in rows]
