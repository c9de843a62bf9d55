"""Friends and family: those who played under typed names, kept as a group with their games."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.groups.companies import seated_people
from core.language import Language, translate
from core.store.groups import (
    GroupId,
    add_group,
    free_name,
    get_group,
    kind_of,
    list_groups,
    pupils,
    set_list,
)
from core.store.people import merge_players, merged, sessions_of, with_merged
from core.store.players import people_among
from core.store.recognising import Sitter, recognise, sit_down
from core.store.schema import players, session_players, sessions
from core.store.sessions import (
    Session,
    SessionId,
    enrolled,
    get_session,
    is_their_game,
    update_session,
)
from core.store.unit_of_work import UnitOfWork


def is_among_friends(db: sa.Connection, session: Session) -> bool:
    """Whether a session is a game night or a match that no class played."""
    return session.preset == "game_night" and kind_of(db, session.group_id) != "class"


def may_keep(db: sa.Connection, session: Session) -> bool:
    """Whether to offer `keep_as_group`. A pair or a small group may be a counsellor's."""
    if session.group_id is not None or session.preset in ("pair", "circle"):
        return False
    person = merged(db)
    people = people_among(db, enrolled(db, session.id))
    return bool(_in_no_group(db, [person.get(player, player) for player in people]))


def have_played(db: sa.Connection, names: Sequence[str]) -> bool:
    """Whether most of these names are known from game nights, and are in no group yet."""
    at_night = sa.select(sessions.c.id).filter_by(group_id=None, preset="game_night")
    typed = sa.select(players.c.name).join(session_players).where(players.c.group_id.is_(None))
    found = db.scalars(typed.where(session_players.c.session_id.in_(at_night)).distinct())
    known = {name.casefold() for name in found if name}
    return 2 * sum(name.casefold() in known for name in names) > len(names)


def create_friends(db: sa.Connection, name: str, names: Sequence[str]) -> GroupId:
    """Add a group from a list of names, with the games that they have had."""
    if not names:
        raise Refusal("groups.nobody")
    group = add_group(db, free_name(db, name), "friends")
    add_friends(db, group, names)
    take_earlier_games(db, group)
    return group


def add_friends(db: sa.Connection, group: GroupId, names: Sequence[str]) -> None:
    """Add people to the list. One who has played under that name stays the same person."""
    get_group(db, group)
    sitters = recognise(db, names)
    free = _in_no_group(db, [each.player for each in sitters if each.player])
    _admit(db, group, sit_down(db, [s if s.player in free else Sitter(s.name) for s in sitters]))


def keep_as_group(work: UnitOfWork, session_id: SessionId, language: Language) -> GroupId:
    """Make a group of a session's players, in their seats. One from another group stays a guest."""
    db, session = work.db, get_session(work.db, session_id)
    if session.group_id is not None:  # another window has just done so
        return session.group_id
    if not (people := _in_no_group(db, seated_people(work, session))):
        raise Refusal("groups.nobody")
    taken, usual = (
        {g.name.casefold() for g in list_groups(db)},
        translate("groups.friends", language),
    )
    names = (f"{usual} {number}" if number > 1 else usual for number in count(1))
    group = add_group(db, next(name for name in names if name.casefold() not in taken), "friends")
    _admit(db, group, people)
    update_session(db, session_id, group_id=group)
    take_earlier_games(db, group)
    return group


def earlier_games(db: sa.Connection, group: GroupId) -> dict[SessionId, dict[PlayerId, PlayerId]]:
    """Find the sessions of no group that were this one's, each with who in it is which member."""
    members, person = pupils(db, group), merged(db)
    bearers = defaultdict(list)
    for member, name in members.items():
        bearers[name.casefold()].append(member)
    query = sa.select(
        session_players.c.session_id, players.c.id, players.c.name, players.c.group_id
    )
    query = query.select_from(
        session_players.join(players).join(sessions, sessions.c.id == session_players.c.session_id)
    )
    seated = defaultdict(list)
    for row in db.execute(query.where(sessions.c.group_id.is_(None), ~players.c.is_team)):
        seated[row.session_id].append(row)
    found = {}
    for session, rows in seated.items():
        who = {row.id: own for row in rows if (own := person.get(row.id, row.id)) in members}
        for row in rows:
            is_free = row.group_id is None and row.id not in person
            namesakes = bearers[(row.name or "").casefold()] if is_free else []
            if len(namesakes) == 1 and namesakes[0] not in who.values():
                who[row.id] = namesakes[0]
        if is_their_game(len(who), len(rows)):
            found[session] = who
    return found


def take_earlier_games(db: sa.Connection, group: GroupId) -> None:
    """Give a group its `earlier_games`, and merge the names that were typed for those."""
    games = earlier_games(db, group)
    db.execute(sessions.update().where(sessions.c.id.in_(games)).values(group_id=group))
    for typed, member in {pair for who in games.values() for pair in who.items()}:
        ones, others = (sessions_of(db, with_merged(db, [each])) for each in (typed, member))
        if ones.isdisjoint(others):
            merge_players(db, typed, member)


def _in_no_group(db: sa.Connection, people: Sequence[PlayerId]) -> list[PlayerId]:
    free = set(db.scalars(sa.select(players.c.id).filter_by(group_id=None)))
    return [player for player in people if player in free]


def _admit(db: sa.Connection, group: GroupId, people: Sequence[PlayerId]) -> None:
    db.execute(players.update().where(players.c.id.in_(people)).values(group_id=group))
    set_list(db, group, [*pupils(db, group), *people])
