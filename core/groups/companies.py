"""Who sat together lately, and in which order, so that a set-up can offer them again."""

from collections.abc import Iterator
from contextlib import suppress

from core.engine.names import told_apart
from core.engine.rules import PlayerId
from core.feeling.state import MAX_SEATS
from core.game_list import GAMES
from core.store.groups import GroupId, pupils
from core.store.people import merged, names_of_people
from core.store.players import people_among
from core.store.sessions import Session, enrolled, list_sessions
from core.store.set_aside import DamagedGame
from core.store.unit_of_work import Reader

Company = dict[str, PlayerId]  # by their names on screen, in seat order

_SESSIONS_LOOKED_AT = 12
_COMPANIES = 3


def seated_people(reader: Reader, session: Session) -> list[PlayerId]:
    """List the people of a session's first table in their seats, without the erased."""
    game = GAMES[session.kind]
    seats = game.ever_seated(reader.game(game.rules, session.games[0]))
    with reader.read() as db:
        person, known = merged(db), people_among(db, seats)
    return list(dict.fromkeys(person.get(seat, seat) for seat in seats if seat in known))


def recent_companies(reader: Reader) -> list[Company]:
    """List the latest different sets of people who filled one table."""
    found: dict[frozenset[PlayerId], list[PlayerId]] = {}
    for seats in _recent_seats(reader, None):
        found.setdefault(frozenset(seats), seats)
        if len(found) == _COMPANIES:
            break
    return [_named(reader, seats) for seats in found.values()]


def group_in_its_seats(reader: Reader, group: GroupId) -> Company:
    """List a group as it last sat, and then those who were not there."""
    with reader.read() as db:
        members = pupils(db, group)
    last = [seat for seat in next(_recent_seats(reader, group), []) if seat in members]
    return _named(reader, list(dict.fromkeys([*last, *members])))


def _recent_seats(reader: Reader, group: GroupId | None) -> Iterator[list[PlayerId]]:
    with reader.read() as db:
        latest = list_sessions(db, group_id=group, limit=_SESSIONS_LOOKED_AT)
        small = [s for s in latest if len(s.games) == 1 and len(enrolled(db, s.id)) <= MAX_SEATS]
    for session in small:
        with suppress(DamagedGame):
            if len(seats := seated_people(reader, session)) > 1:
                yield seats


def _named(reader: Reader, seats: list[PlayerId]) -> Company:
    with reader.read() as db:
        names = names_of_people(db, seats)
    labels = dict(zip(names, told_apart([*names.values()]), strict=True))
    return {labels[seat]: seat for seat in seats if seat in labels}
