"""What the host does across a session's tables. Each action is part of one unit of work."""

from collections.abc import Set

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling import commands as c
from core.feeling.hosting.moves import note_move, settle_moves
from core.feeling.hosting.plan import last_plan
from core.feeling.hosting.seating import place_of
from core.feeling.hosting.session import HostedSession
from core.feeling.rules import RULES
from core.store.log import GameId
from core.store.players import check_not_erased
from core.store.rooms import erased_among
from core.store.session_edits import strike
from core.store.sessions import DialInput, SessionId, enrol, update_session
from core.store.unit_of_work import UnitOfWork


def tell_all(work: UnitOfWork, session_id: SessionId, command: c.Command) -> None:
    """Send a command to every table that is still playing."""
    for table in HostedSession(work, session_id).in_play():
        work.send(RULES, table, command)


def undo(work: UnitOfWork, session_id: SessionId, table: GameId, version: int) -> None:
    """Take back a table's latest action, with whatever followed from it outside the game."""
    before = work.game(RULES, table)
    after = work.send(RULES, table, c.Undo(version))
    strike_the_seatless(work, session_id, set(before.seats) - set(after.seats))
    settle_moves(work, HostedSession(work, session_id))
    unseat_the_erased(work, session_id)


def revise(
    work: UnitOfWork, session_id: SessionId, table: GameId, command: c.CorrectDial | c.PlayOn
) -> None:
    """Send a command that may reopen a finished game."""
    work.send(RULES, table, command)
    settle_moves(work, HostedSession(work, session_id))
    unseat_the_erased(work, session_id)


def set_dial_input(work: UnitOfWork, session_id: SessionId, dial_input: DialInput) -> None:
    """Choose how the dials are collected from now on, and in the group's next session."""
    plan = last_plan(HostedSession(work, session_id).session.group_id)
    update_session(work.db, session_id, dial_input=dial_input)
    plan.set(work.db, plan.get(work.db).with_dial_input(dial_input))


def seat(
    work: UnitOfWork,
    session_id: SessionId,
    player: PlayerId,
    place: GameId | PlayerId | None = None,
) -> None:
    """Seat a latecomer or move someone, at the table or team given or else the best one."""
    hosted = HostedSession(work, session_id)
    check_not_erased(work.db, player)
    if _needs_a_team(hosted, player):
        _change_team(work, hosted, player, place or _best_team(hosted, player))
        return
    if hosted.teams().get(player) == []:
        raise Refusal("lesson.empty_team")
    old, tables = hosted.table_of(player), hosted.in_play()
    new = place or (old if old in tables else None) or _best_table(hosted, player)
    if old == new:
        return
    if new not in tables:
        raise Refusal("game.over")
    enrol(work.db, session_id, [player])
    _reseat(work, hosted, new, c.Join(player))
    if old in tables and tables[old].present == (player,):
        # The session must not wait for an empty table, where no turn could be offered.
        work.send(RULES, old, c.Leave(player, absent=True), c.End(), c.ForgetUndo())
    elif old is not None:
        _reseat(work, hosted, old, c.Leave(player))
    note_move(work, hosted, player, new)


def unseat(
    work: UnitOfWork, session_id: SessionId, player: PlayerId, *, absent: bool = False
) -> None:
    """Take a player off their table, or out of their team. One who is `absent` never came."""
    hosted = HostedSession(work, session_id)
    if _needs_a_team(hosted, player):
        _change_team(work, hosted, player, None, absent=absent)
    elif (table := hosted.table_of(player)) is not None:
        _reseat(work, hosted, table, c.Leave(player, absent=absent))


def clear_dial(work: UnitOfWork, session_id: SessionId, player: PlayerId) -> None:
    tell_all(work, session_id, c.ClearDial(player))


def withdraw(work: UnitOfWork, session_id: SessionId, erased: Set[PlayerId]) -> None:
    """Take erased players out for good. A game or a lesson with no one left is over."""
    hosted = HostedSession(work, session_id)
    if hosted.session.phase and erased >= hosted.here():
        update_session(work.db, session_id, phase=None, phase_began=None)
    if hosted.session.way != "teams":
        # Finished tables too, since an undo or a correction can reopen them.
        for table, game in hosted.tables().items():
            if sat_here := sorted(erased & set(game.seats)):
                end = [c.End()] if erased >= set(game.present) and not game.ended else []
                work.send(RULES, table, *end, *map(c.Leave, sat_here), c.ForgetUndo())
        return
    if hosted.here() <= erased:
        tell_all(work, session_id, c.End())
    for player in sorted(erased):
        _change_team(work, hosted, player, None)


def unseat_the_erased(work: UnitOfWork, session_id: SessionId) -> None:
    """Take out whoever is here though erased, as in a game that was reopened or restored."""
    if erased := erased_among(work.db, HostedSession(work, session_id).here()):
        withdraw(work, session_id, erased)


def strike_the_seatless(work: UnitOfWork, session_id: SessionId, players: Set[PlayerId]) -> None:
    """Forget players who turn out never to have sat here, so that no namesake keeps a number."""
    seats = {
        seat for game in HostedSession(work, session_id).tables().values() for seat in game.seats
    }
    if seatless := players - seats:
        strike(work.db, session_id, seatless)


def _best_table(hosted: HostedSession, player: PlayerId) -> GameId:
    """Find their latest table, else their own, else the smallest where they may sit in company."""
    tables = hosted.in_play()
    if not tables:
        raise Refusal("game.over")
    mates = hosted.table_group(player)
    own = place_of(mates, {id_: game.rolls[0].present for id_, game in hosted.tables().items()})

    def drawbacks(table: GameId) -> tuple[bool, bool, bool, bool, bool, int]:
        game = tables[table]
        full = len(game.present) >= game.setup.max_seats
        clash = hosted.clashes_with(player, set(game.present) - (mates if table == own else set()))
        theirs = player in game.seats and player not in game.moves.went_to
        return full, clash, not theirs, not game.present, table != own, len(game.present)

    return min(tables, key=drawbacks)


def _needs_a_team(hosted: HostedSession, player: PlayerId) -> bool:
    return hosted.session.way == "teams" and player not in hosted.teams()


def _best_team(hosted: HostedSession, player: PlayerId) -> PlayerId:
    """Find the team that they last played in, else their own, else the smallest they may join."""
    teams, seated, [game] = hosted.teams(), hosted.seated(), hosted.tables().values()
    played_in = [team for turn in game.played for team in teams if player in turn.people(team)]
    mates = hosted.table_group(player)
    own = place_of(mates, game.rolls[0].members)

    def drawbacks(team: PlayerId) -> tuple[bool, bool, bool, bool, int]:
        members = teams[team]
        removed = bool(members) and team not in seated
        clash = hosted.clashes_with(player, set(members) - (mates if team == own else set()))
        return removed, clash, team not in played_in[-1:], team != own, len(members)

    return min(teams, key=drawbacks)


def _change_team(
    work: UnitOfWork,
    hosted: HostedSession,
    player: PlayerId,
    team: PlayerId | None,
    *,
    absent: bool = False,
) -> None:
    """Move a player to a team or to none. A team has its seat while it has a member."""
    [(table, game)] = hosted.tables().items()
    members = {each: tuple(p for p in was if p != player) for each, was in game.members.items()}
    moves: list[c.Command] = []
    if team is not None:
        enrol(work.db, hosted.session.id, [player])
        members[team] = tuple(sorted((*members[team], player)))
        moves.append(c.Join(team))
    moves += [c.Leave(each, absent=absent) for each in game.present if not members[each]]
    # Members last: a turn that this voids still counts for the one who leaves it.
    after = work.send(RULES, table, *moves, c.SetMembers(members))
    if after.present != game.present:  # an undo would seat a team of nobody
        work.send(RULES, table, c.ForgetUndo())


def _reseat(work: UnitOfWork, hosted: HostedSession, table: GameId, move: c.Join | c.Leave) -> None:
    work.send(RULES, table, move)
    if len(hosted.session.games) > 1:  # undoing one half of a move would seat someone twice
        work.send(RULES, table, c.ForgetUndo())
