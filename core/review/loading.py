"""Read sessions back from the store, as a `History`."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import sqlalchemy as sa
from msgspec.structs import replace

from core.backup.damage import check_rows
from core.engine.rules import PlayerId
from core.feeling.rules import RULES
from core.feeling.state import Game, Setup
from core.feeling.turns import renumbered
from core.packs.library import all_cards
from core.ratatat.hosting import replay_matches
from core.review.attendance import seats_now, seats_on_idle_days
from core.review.history import History, Participant, PlayedMatch, PlayedTable, PlayedTurn
from core.review.outcomes import game_placings
from core.store.erasure import everybody
from core.store.groups import list_groups, pupils
from core.store.log import GameId, replay_games
from core.store.notes import Notes, read_notes
from core.store.players import given_words, marked
from core.store.saved import read_saved
from core.store.schema import games, players, session_players
from core.store.sessions import Session, SessionId
from core.store.set_aside import left_out

_Merged = Mapping[SessionId, Mapping[PlayerId, PlayerId]]  # who in it stands for which person

# A replayed game holds all its undo states, so only this many sessions are open at once.
_SESSIONS_AT_ONCE = 10


def read_history(db: sa.Connection, sessions: Iterable[Session]) -> History:
    ordered = sorted(sessions, key=lambda session: session.place_in_time)
    tables: list[PlayedTable] = []
    matches: list[PlayedMatch] = []
    participants: dict[SessionId, dict[PlayerId, Participant]] = {}
    notes: Notes = {}
    for start in range(0, len(ordered), _SESSIONS_AT_ONCE):
        some = ordered[start : start + _SESSIONS_AT_ONCE]
        people, person = _participants(db, some)
        participants |= people
        tables += _tables(db, [each for each in some if each.kind == RULES.kind], person)
        matches += _matches(db, [each for each in some if each.kind != RULES.kind], person)
        notes |= read_notes(db, _game_ids(some))
    groups = {group.id: group.name for group in list_groups(db)}
    read = {table.game_id for table in tables}
    read.update(_game_ids([match.session for match in matches]))
    not_deleted = sa.select(games.c.id).where(games.c.id.in_(set(_game_ids(ordered)) - read))
    damaged = frozenset(db.scalars(not_deleted))
    adults = marked(db, "adult")
    return History(
        adults=adults,
        guesses_only=marked(db, "guesses_only"),
        damaged=damaged,
        set_aside=left_out(db, damaged),
        sessions=tuple(ordered),
        tables=tuple(tables),
        turns=tuple(
            PlayedTurn.of(table, turn, adults) for table in tables for turn in table.played
        ),
        matches=tuple(matches),
        participants=participants,
        given_words=given_words(db),
        notes=notes,
        cards=all_cards(db, retired_too=True),
        all_names=frozenset(name for each in everybody(db).values() for name in each.names),
        groups=groups,
        class_lists={group: pupils(db, group) for group in groups},
    )


def read_folder(place: Path) -> History:
    """Read all of a data folder or a backup, from outside the server."""
    if not place.exists():
        return History()
    with read_saved(place) as db:
        return read_history(db, check_rows(db, place))


def _game_ids(sessions: Sequence[Session]) -> list[GameId]:
    return [game_id for session in sessions for game_id in session.games]


def _tables(db: sa.Connection, sessions: Sequence[Session], person: _Merged) -> list[PlayedTable]:
    states = replay_games(db, RULES, _game_ids(sessions))
    setups: dict[Setup, Setup] = {}  # each game has its own copy of the dial; one will do

    def table(session: Session, number: int, game_id: GameId, game: Game) -> PlayedTable:
        setup = setups.setdefault(game.setup, game.setup)
        seated, idle = seats_now(game), seats_on_idle_days(game, session)
        identity = setup.dial.identity
        seats, played, placings = game.seats, game.played, game_placings(game)
        found = PlayedTable(
            session, number, game_id, setup, seats, played, seated, identity, idle, placings
        )
        return _renumbered(found, person[session.id]) if person[session.id] else found

    return [
        table(session, number, game_id, states[game_id])
        for session in sessions
        for number, game_id in enumerate(session.games, start=1)
        if game_id in states  # or it is damaged, or has been deleted since the session was listed
    ]


def _renumbered(table: PlayedTable, person: Mapping[PlayerId, PlayerId]) -> PlayedTable:
    def of(player: PlayerId) -> PlayerId:
        return person.get(player, player)

    def seated(seats: Mapping[PlayerId, PlayerId]) -> dict[PlayerId, PlayerId]:
        return {of(player): of(seat) for player, seat in seats.items()}

    return replace(
        table,
        seats=tuple(map(of, table.seats)),
        played=tuple(renumbered(turn, person) for turn in table.played),
        seated=seated(table.seated),
        idle={day: seated(seats) for day, seats in table.idle.items()},
        placings=tuple(replace(each, player=of(each.player)) for each in table.placings),
    )


def _matches(db: sa.Connection, sessions: Sequence[Session], person: _Merged) -> list[PlayedMatch]:
    matches = replay_matches(db, sessions)
    return [
        PlayedMatch(each, matches[each.id].sheet.renumbered(person[each.id]))
        for each in sessions
        if each.id in matches
    ]


def _participants(
    db: sa.Connection, sessions: Sequence[Session]
) -> tuple[dict[SessionId, dict[PlayerId, Participant]], _Merged]:
    link, seated = session_players.c, players.alias()
    query = (
        sa.select(link.session_id, link.player_id, players)
        .join(seated, seated.c.id == link.player_id)
        .join(players, players.c.id == sa.func.coalesce(seated.c.same_as, seated.c.id))
        .where(link.session_id.in_([session.id for session in sessions]))
        .order_by(players.c.id, link.player_id != players.c.id)
    )
    found: dict[SessionId, dict[PlayerId, Participant]] = {each.id: {} for each in sessions}
    person: dict[SessionId, dict[PlayerId, PlayerId]] = {each.id: {} for each in sessions}
    for row in db.execute(query):
        theirs = found[row.session_id]
        player = row.player_id if row.id in theirs else row.id  # two seats stay two
        theirs[player] = Participant(row.name, row.group_id, row.is_team)
        if player != row.player_id:
            person[row.session_id][row.player_id] = player
    return found, person
