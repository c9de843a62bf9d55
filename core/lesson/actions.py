"""What the host does across a session's tables. Each action is part of one unit of work."""

from collections.abc import Set

from core.feeling import commands as c
from core.feeling.rules import RULES
from core.lesson.lesson import Lesson
from core.refusal import Refusal
from core.rules import PlayerId
from core.store.log import GameId
from core.store.players import add_players, check_not_erased
from core.store.sessions import SessionId, enrol
from core.store.unit_of_work import UnitOfWork


def tell_all(work: UnitOfWork, session_id: SessionId, command: c.Command) -> None:
    """Send a command to every table that is still playing."""
    for table in Lesson(work, session_id).in_play():
        work.send(RULES, table, command)


def seat_new(
    work: UnitOfWork, session_id: SessionId, name: str, table: GameId | None = None
) -> PlayerId:
    """Seat someone who is on no list."""
    [player] = add_players(work.db, [name])
    seat(work, session_id, player, table)
    return player


def seat(
    work: UnitOfWork,
    session_id: SessionId,
    player: PlayerId,
    place: GameId | PlayerId | None = None,
) -> None:
    """Seat a latecomer or move someone, at the table or team given or else the best one."""
    lesson = Lesson(work, session_id)
    check_not_erased(work.db, player)
    if _needs_a_team(lesson, player):
        _change_team(work, lesson, player, place or _best_team(lesson, player))
        return
    old, tables = lesson.table_of(player), lesson.in_play()
    new = place or (old if old in tables else None) or _best_table(lesson, player)
    if old == new:
        return
    if new not in tables:
        raise Refusal("game.over")
    enrol(work.db, session_id, {player: None})
    _reseat(work, lesson, new, c.Join(player))
    if old in tables and tables[old].present == (player,):
        work.send(RULES, old, c.End())  # or the session would wait for an empty table
    if old is not None:
        _reseat(work, lesson, old, c.Leave(player))


def unseat(work: UnitOfWork, session_id: SessionId, player: PlayerId) -> None:
    """Take a player off their table, or out of their team."""
    lesson = Lesson(work, session_id)
    if _needs_a_team(lesson, player):
        _change_team(work, lesson, player, None)
    elif (table := lesson.table_of(player)) is not None:
        _reseat(work, lesson, table, c.Leave(player))


def withdraw(work: UnitOfWork, session_id: SessionId, erased: Set[PlayerId]) -> None:
    """Take erased players out for good. A game with no one left is over."""
    lesson = Lesson(work, session_id)
    if lesson.session.way != "teams":
        # Finished tables too, since an undo or a correction can reopen them.
        for table, game in lesson.tables().items():
            if sat_here := sorted(erased & set(game.seats)):
                end = [c.End()] if erased >= set(game.present) and not game.ended else []
                work.send(RULES, table, *end, *map(c.Leave, sat_here), c.ForgetUndo())
    elif lesson.here() <= erased:
        tell_all(work, session_id, c.End())
    elif lesson.in_play():
        for player in sorted(erased & (lesson.here() | lesson.seated())):
            unseat(work, session_id, player)


def _best_table(lesson: Lesson, player: PlayerId) -> GameId:
    """Find their old table if they had one, else the smallest where they may sit in company."""
    tables = lesson.in_play()
    if not tables:
        raise Refusal("game.over")

    def drawbacks(table: GameId) -> tuple[bool, bool, bool, bool, int]:
        game = tables[table]
        full = len(game.present) >= game.setup.max_seats
        clash = lesson.clashes_with(player, game.present)
        return full, clash, player not in game.seats, not game.present, len(game.present)

    return min(tables, key=drawbacks)


def _needs_a_team(lesson: Lesson, player: PlayerId) -> bool:
    return lesson.session.way == "teams" and player not in lesson.teams()


def _best_team(lesson: Lesson, player: PlayerId) -> PlayerId:
    teams, seated = lesson.teams(), lesson.seated()

    def drawbacks(team: PlayerId) -> tuple[bool, bool, int]:
        members = teams[team]
        removed = bool(members) and team not in seated
        return removed, lesson.clashes_with(player, members), len(members)

    return min(teams, key=drawbacks)


def _change_team(work: UnitOfWork, lesson: Lesson, player: PlayerId, team: PlayerId | None) -> None:
    """Move a player to a team or to none. A team has its seat while it has a member."""
    emptied = [old for old, was in lesson.teams().items() if was == [player] and old != team]
    joining = [] if team is None else [c.Join(team)]
    enrol(work.db, lesson.session.id, {player: team})
    for table in lesson.in_play():
        work.send(RULES, table, *joining, *map(c.Leave, emptied))


def _reseat(work: UnitOfWork, lesson: Lesson, table: GameId, move: c.Join | c.Leave) -> None:
    work.send(RULES, table, move)
    if len(lesson.session.games) > 1:  # undoing one half of a move would seat someone twice
        work.send(RULES, table, c.ForgetUndo())
