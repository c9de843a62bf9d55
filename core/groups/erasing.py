"""Erasing people for good: from their games, from what the host wrote, and from every copy."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import partial

import sqlalchemy as sa

from core.engine.rules import PlayerId
from core.feeling.rules import RULES
from core.game_list import GAMES
from core.store.erasure import Erasure, every_group, everybody
from core.store.forgetting import chosen, forget
from core.store.groups import GroupId
from core.store.log import replay_games
from core.store.mentions import Mention, find_mentions, key_of
from core.store.notes import read_notes
from core.store.people import people_of_group, with_merged
from core.store.rooms import open_rooms
from core.store.schema import events, games, notes, players, session_players
from core.store.sessions import Session, get_session, list_sessions
from core.store.set_aside import DamagedGame
from core.store.unit_of_work import UnitOfWork


def mentions_to_offer(
    db: sa.Connection, people: Collection[PlayerId], group: GroupId | None = None
) -> list[Mention]:
    """List what may be about people who are to be erased, for the host to choose from."""
    ids = with_merged(db, people)
    their_turns = set() if group else set(_notes_on_turns_of(db, ids))
    return find_mentions(db, everybody(db), ids, group, their_turns)


def erase_players(
    work: UnitOfWork, people: Collection[PlayerId], choices: Mapping[Mention, bool] | None = None
) -> None:
    """Erase people, and what names them. `choices` says which of the offered mentions go."""
    _erase(work, people, None, choices or {})


def erase_group(
    work: UnitOfWork, group: GroupId, choices: Mapping[Mention, bool] | None = None
) -> None:
    _erase(work, people_of_group(work.db, group), group, choices or {})


def unseat_the_erased(work: UnitOfWork) -> None:
    """Take erased people out of the games that a copy still has them in."""
    erased = sa.select(players.c.id).where(players.c.name.is_(None))
    for session in _going_on_with(work.db, set(work.db.scalars(erased))):
        with suppress(DamagedGame):
            GAMES[session.kind].unseat_the_erased(work, session)


def _erase(
    work: UnitOfWork,
    people: Collection[PlayerId],
    group: GroupId | None,
    choices: Mapping[Mention, bool],
) -> None:
    db, erased, before = work.db, with_merged(work.db, people), everybody(work.db)
    ticked = {mention.key: goes for mention, goes in choices.items()}
    # Found afresh, since something may have been written while the host was choosing.
    mentions = find_mentions(db, before, erased, group, also=ticked)
    going = chosen(mentions, ticked)
    work.erasures.append(
        Erasure(
            {player: before[player] for player in erased if player in before},
            every_group(db).get(group or 0),
            {each.key: False for each in mentions} | {each.key: True for each in going},
        )
    )
    for session in _going_on_with(db, erased):
        with suppress(DamagedGame):  # nobody waits for it
            GAMES[session.kind].withdraw(work, session, erased)
    forget(db, erased, group, going)
    starts = (place for each in going for place in each.places if place.column.table is events)
    work.reworded.update(int(place.row[0]) for place in starts)


def _going_on_with(db: sa.Connection, people: Collection[PlayerId]) -> list[Session]:
    """List their sessions that are not over, or have a room open. Others wait until reopened."""
    link = session_players.c
    theirs = db.scalars(sa.select(link.session_id).where(link.player_id.in_(people)))
    going_on = {each.id for each in list_sessions(db, unfinished=True)}
    going_on |= {room.session_id for room in open_rooms(db)}
    return list(map(partial(get_session, db), sorted(going_on.intersection(theirs))))


def _notes_on_turns_of(db: sa.Connection, people: Collection[PlayerId]) -> Iterator[str]:
    """Find the keys of the notes on turns in which one of these people was the protagonist."""
    link = session_players.c
    theirs = sa.select(link.session_id).where(link.player_id.in_(people))
    noted = set(
        db.scalars(sa.select(notes.c.game_id).join(games).where(games.c.session_id.in_(theirs)))
    )
    written = read_notes(db, noted)
    for table, game in replay_games(db, RULES, noted).items():
        turns = (turn for turn in (*game.past, game.turn) if turn.protagonist in people)
        for deal in (deal for turn in turns for deal in turn.deals):
            if text := written.get((table, deal)):
                yield key_of("note", (table, deal), text)
