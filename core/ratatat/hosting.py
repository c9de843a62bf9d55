"""Rat-a-Tat Cat matches. Each is a session with one game."""

from collections.abc import Sequence, Set

import sqlalchemy as sa

from core.engine.rules import Moment, PlayerId, this_moment
from core.ratatat.commands import HostCommand, Leave, Start, Stop
from core.ratatat.events import Left
from core.ratatat.match import RULES
from core.ratatat.sheet import MIN_PLAYERS
from core.ratatat.state import Match
from core.store.log import add_game, replay_games
from core.store.rooms import erased_among, move_room
from core.store.sessions import Session, SessionId, add_session, enrol, settle_group
from core.store.unit_of_work import Reader, UnitOfWork


def start_match(
    db: sa.Connection, start: Start, group_id: int | None = None, at: float | None = None
) -> SessionId:
    """Store a new match. One from paper says `at` what time it was played."""
    moment = this_moment() if at is None else Moment(at, this_moment().random)
    match, log = RULES.play(RULES.initial, start, moment)
    session_id = add_session(db, RULES.kind, start.players, moment.now, group_id=group_id)
    add_game(db, session_id, log, over=match.sheet.is_over)
    return session_id


def send(work: UnitOfWork, session: Session, command: HostCommand) -> None:
    """Send a host's command. If it reopens the match, nobody erased is seated again."""
    before = work.game(RULES, session.games[0]).sheet.players
    work.send(RULES, session.games[0], command)
    if {*(seated := work.game(RULES, session.games[0]).sheet.players)} != {*before}:
        enrol(work.db, session.id, seated)
        settle_group(work.db, session.id, seated)
    unseat_the_erased(work, session)


def may_undo(reader: Reader, session: Session) -> bool:
    """Whether to offer Undo. Not for an erased player's leaving: play would wait for them."""
    latest = [change for change, _ in reader.game(RULES, session.games[0]).undoable[-1:]]
    with reader.read() as db:
        leavers = [change.player for change in latest if isinstance(change, Left)]
        return bool(latest) and not erased_among(db, leavers)


def unseat_the_erased(work: UnitOfWork, session: Session) -> None:
    """Take out whoever plays though erased, as in a match that was reopened or restored."""
    if erased := erased_among(work.db, work.game(RULES, session.games[0]).sheet.playing):
        withdraw(work, session, erased)


def withdraw(work: UnitOfWork, session: Session, erased: Set[PlayerId]) -> None:
    """Take erased players out of a match in play. With no one left, it is over."""
    [game_id] = session.games
    match = work.game(RULES, game_id)
    playing = set(match.sheet.playing)
    if match.sheet.is_over:
        return
    if erased >= playing and not match.sheet.incomplete:  # else it cannot be stopped
        work.send(RULES, game_id, Stop(match.revision))
    else:
        work.send(RULES, game_id, *map(Leave, sorted(erased & playing)))


def play_again(work: UnitOfWork, session: Session) -> SessionId:
    """Start a new match of those who stayed to the end. Their devices follow."""
    db, match = work.db, work.game(RULES, session.games[0])
    sheet, erased = match.sheet, erased_among(db, match.sheet.players)
    everyone = [player for player in sheet.players if player not in erased]
    stayed = [player for player in everyone if player not in sheet.left]
    seats = stayed if len(stayed) >= MIN_PLAYERS else everyone
    again = Start(tuple(seats), match.agreed or sheet.ending, match.options)
    session_id = start_match(db, again, session.group_id)
    move_room(db, session.id, session_id)
    return session_id


def replay_matches(db: sa.Connection, matches: Sequence[Session]) -> dict[SessionId, Match]:
    """Replay all of them that are not damaged."""
    sessions = {session.games[0]: session.id for session in matches}
    return {sessions[game]: state for game, state in replay_games(db, RULES, sessions).items()}
