"""Rat-a-Tat Cat matches. Each is a session with one game."""

from collections.abc import Sequence

import sqlalchemy as sa

from core.names import clean_name
from core.ratatat.commands import Start
from core.ratatat.match import RULES
from core.ratatat.sheet import MIN_PLAYERS
from core.ratatat.state import Match
from core.rules import PlayerId, this_moment
from core.store.log import add_game, replay_games
from core.store.players import add_players
from core.store.rooms import erased_among, move_room
from core.store.schema import players, session_players, sessions
from core.store.sessions import Session, SessionId, add_session
from core.store.unit_of_work import UnitOfWork


def players_named(db: sa.Connection, names: Sequence[str]) -> list[PlayerId]:
    """Find or add a player for each name.

    A name typed for an earlier match is the same player again, so that their record grows.
    """
    regulars = sa.select(session_players.c.player_id).join(sessions)
    query = sa.select(players.c.id).where(
        players.c.group_id.is_(None),
        players.c.id.in_(regulars.where(sessions.c.kind == RULES.kind)),
    )
    found: list[PlayerId] = []
    for name in map(clean_name, names):
        namesakes = query.where(players.c.name == name, players.c.id.not_in(found))
        found.append(db.scalar(namesakes.order_by(players.c.id)) or add_players(db, [name])[0])
    return found


def start_match(db: sa.Connection, start: Start, group_id: int | None = None) -> SessionId:
    moment = this_moment()
    match, log = RULES.play(RULES.initial, start, moment)
    session_id = add_session(db, RULES.kind, start.players, moment.now, group_id=group_id)
    add_game(db, session_id, log, over=match.sheet.is_over)
    return session_id


def play_again(work: UnitOfWork, session: Session) -> SessionId:
    """Start a new match of those who stayed to the end. Their devices follow."""
    db, match = work.db, work.game(RULES, session.games[0])
    sheet, erased = match.sheet, erased_among(db, match.sheet.players)
    everyone = [player for player in sheet.players if player not in erased]
    stayed = [player for player in everyone if player not in sheet.left]
    seats = stayed if len(stayed) >= MIN_PLAYERS else everyone
    session_id = start_match(db, Start(tuple(seats), sheet.ending, match.options), session.group_id)
    move_room(db, session.id, session_id)
    return session_id


def replay_matches(db: sa.Connection, matches: Sequence[Session]) -> dict[SessionId, Match]:
    states = replay_games(db, RULES, [session.games[0] for session in matches])
    return {session.id: states[session.games[0]] for session in matches}
