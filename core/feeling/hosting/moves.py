"""Pupils who change table take their points and turns along. Each table is told its part."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec.structs import replace

from core.engine.rules import PlayerId
from core.feeling.commands import SetMoves
from core.feeling.hosting.session import HostedSession
from core.feeling.rules import RULES
from core.feeling.state import Game, Moves
from core.store.log import GameId
from core.store.unit_of_work import UnitOfWork


def note_move(work: UnitOfWork, hosted: HostedSession, player: PlayerId, to: GameId) -> None:
    """Record where a player sits now, at each table where they have sat."""
    for table, game in hosted.tables().items():
        went_to = dict(game.moves.went_to)
        if table == to:
            went_to.pop(player, None)
        elif player in game.seats:
            went_to.setdefault(player, to)
        work.send(RULES, table, SetMoves(replace(game.moves, went_to=went_to)))
    settle_moves(work, hosted)


def settle_moves(work: UnitOfWork, hosted: HostedSession) -> None:
    """Work out afresh what each pupil has brought, as after a correction at their old table."""
    # New points can reopen a finished game, whose points then move on in their turn.
    while unsettled := _unsettled(hosted.tables()):
        for table, moves in unsettled.items():
            work.send(RULES, table, SetMoves(moves))


def _unsettled(tables: Mapping[GameId, Game]) -> dict[GameId, Moves]:
    points: defaultdict[GameId, Counter[PlayerId]] = defaultdict(Counter)
    turns: defaultdict[GameId, Counter[PlayerId]] = defaultdict(Counter)
    for table, game in tables.items():
        for player in game.moves.went_to:
            way = _way_on(tables, table, player)
            counts_at = next((each for each in way if player in tables[each].points), table)
            if counts_at != table:
                points[counts_at][player] += game.totals[player]
            if way[-1] != table:
                turns[way[-1]][player] += sum(turn.protagonist == player for turn in game.played)
    due = {
        table: replace(game.moves, points=dict(points[table]), turns=dict(turns[table]))
        for table, game in tables.items()
    }
    return {table: moves for table, moves in due.items() if moves != tables[table].moves}


def _way_on(tables: Mapping[GameId, Game], table: GameId, player: PlayerId) -> list[GameId]:
    """List the tables from this one to the player's latest. A damaged one ends the way."""
    way = [table]
    while (onward := tables[way[-1]].moves.went_to.get(player, 0)) in tables.keys() - way:
        way.append(onward)
    return way
