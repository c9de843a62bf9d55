"""Those who sit down under a typed name while a game is on, and who then change that name."""

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling import commands as c
from core.feeling.hosting.actions import seat, strike_the_seatless, unseat
from core.feeling.hosting.session import HostedSession
from core.feeling.rules import RULES
from core.store.groups import kind_of
from core.store.log import GameId
from core.store.people import may_be_another, merge_players
from core.store.players import add_players, rename_player
from core.store.recognising import known_as
from core.store.sessions import SessionId, enrol, enrolled, get_session, settle_group
from core.store.unit_of_work import UnitOfWork


def seat_new(
    work: UnitOfWork, session_id: SessionId, name: str, table: GameId | None = None
) -> PlayerId:
    """Seat someone who has never played, whatever their name."""
    [player] = add_players(work.db, [name])
    seat(work, session_id, player, table)
    return player


def seat_named(
    work: UnitOfWork, session_id: SessionId, name: str, table: GameId | None = None
) -> PlayerId:
    """Seat whoever is known by this name from another evening, or else someone new."""
    away = HostedSession(work, session_id).away_under(name)
    member = None if away in enrolled(work.db, session_id) else away
    player = member or _known(work, session_id, name) or add_players(work.db, [name])[0]
    seat(work, session_id, player, table)
    settle_group(work.db, session_id)
    return player


def hand_seat_over(
    work: UnitOfWork, session_id: SessionId, player: PlayerId, name: str
) -> PlayerId:
    """Put another person in a player's seat. The player keeps any turns that they have had."""
    hosted = HostedSession(work, session_id)
    if player not in hosted.here():
        raise Refusal("game.stale")
    other = hosted.away_under(name) or _known(work, session_id, name)
    other = other or add_players(work.db, [name])[0]
    if (table := hosted.table_of(player)) is None:  # they are in a team
        team = next(team for team, members in hosted.teams().items() if player in members)
        seat(work, session_id, other, team)
        unseat(work, session_id, player)
        return other
    seats = work.game(RULES, table).seats
    joining = c.Join(other, before=next(iter(seats[seats.index(player) + 1 :]), None))
    enrol(work.db, session_id, [other])
    work.send(RULES, table, c.Leave(player, by_mistake=True), joining, c.ForgetUndo())
    strike_the_seatless(work, session_id, {player})
    settle_group(work.db, session_id)
    return other


def rename_guest(work: UnitOfWork, session_id: SessionId, player: PlayerId, name: str) -> PlayerId:
    """Take a name that a device types in place of its first. It never renames a known person."""
    db = work.db
    if may_be_another(db, player, name, session_id):
        return hand_seat_over(work, session_id, player, name)
    known = _known(work, session_id, name)
    rename_player(db, player, name)
    if known:
        merge_players(db, player, known)
        settle_group(db, session_id)
    return player


def unseat_guest(work: UnitOfWork, session_id: SessionId, player: PlayerId) -> None:
    """Take out a guest who gives up their name. If they have not played, nothing of it stays."""
    if (table := HostedSession(work, session_id).table_of(player)) is not None:
        work.send(RULES, table, c.Leave(player, by_mistake=True), c.ForgetUndo())
        strike_the_seatless(work, session_id, {player})


def _known(work: UnitOfWork, session_id: SessionId, name: str) -> PlayerId | None:
    """A class's visitor is nobody from a game night."""
    if kind_of(work.db, get_session(work.db, session_id).group_id) == "class":
        return None
    return known_as(work.db, name, enrolled(work.db, session_id))
