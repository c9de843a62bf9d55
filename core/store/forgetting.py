"""Taking people's names out of one database. Their ids stay, so everyone else's scores stand."""

from collections.abc import Collection, Iterable, Mapping

import sqlalchemy as sa

from core.engine.names import told_apart
from core.engine.rules import PlayerId
from core.store.groups import GroupId, list_groups
from core.store.mentions import Mention
from core.store.rooms import release_players, rooms_with
from core.store.schema import groups, kept_apart, players, session_players


def chosen(mentions: Iterable[Mention], choices: Mapping[str, bool]) -> list[Mention]:
    """Pick the mentions that go: as the host chose, and otherwise the likely ones."""
    return [each for each in mentions if choices.get(each.key, each.likely)]


def forget(
    db: sa.Connection,
    people: Collection[PlayerId],
    group: GroupId | None,
    mentions: Collection[Mention],
) -> None:
    """Erase people's names and devices, these mentions, and the group if one is given."""
    for room in rooms_with(db, people):
        release_players(db, room, people)
    for mention in mentions:
        mention.remove(db)
    db.execute(
        kept_apart.delete().where(kept_apart.c.one.in_(people) | kept_apart.c.other.in_(people))
    )
    nothing: dict[str, object] = dict.fromkeys(
        ("name", "former_names", "position", "given_words", "card")
    )
    named = players.c.id.in_(people) & players.c.name.is_not(None)
    db.execute(players.update().where(named).values(nothing | {"guesses_only": False}))
    with_a_card = session_players.c.player_id.in_(people) & session_players.c.card.is_not(None)
    db.execute(session_players.update().where(with_a_card).values(card=None))
    db.execute(groups.delete().where(groups.c.id == group))
    if any(mention.kind == "group" for mention in mentions):
        _tell_groups_apart(db)


def _tell_groups_apart(db: sa.Connection) -> None:
    """Number the groups that were told apart by the names in theirs alone."""
    every = list_groups(db)
    for group, name in zip(every, told_apart([each.name for each in every]), strict=True):
        db.execute(groups.update().filter_by(id=group.id).values(name=name))
