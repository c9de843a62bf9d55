"""Joining and leaving a table: what becomes of the turn in play, and of its roles."""

from msgspec.structs import replace

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling import commands as c
from core.feeling import events as e
from core.feeling.roles import NOBODY, Step, roles_for
from core.feeling.state import Game, Turn
from core.feeling.turns import afresh, voided

_Seats = tuple[PlayerId, ...]


def decide_seats(game: Game, command: c.SeatCommand, now: float) -> list[e.Event]:
    match command:
        case c.Join(player) if player not in game.present:
            return [_joining(game, player, command.before)]
        case c.Leave(player) if player in game.present:
            return [_leaving(game, command, now)]
        case c.SetMembers(members) if members != game.members:
            return [e.MembersSet(members)]
        case c.ClearDial(player) if player in game.turn.dials and not game.turn.closed:
            return [e.DialCleared(player)]
    return []


def joined(game: Game, event: e.Joined) -> Game:
    seats, turn = _seats_with(game, event.player, event.before), game.turn
    present = _present_with(game, event.player, seats)
    if not turn.closed:
        players = present if event.all_play else _players_with(game, event.player, seats)
        roles = event.roles or game.marks.roles_for(turn.protagonist, players)
        turn = replace(turn, players=players, roles=roles)
    totals = {player: game.totals.get(player, 0) for player in seats}
    return replace(game, seats=seats, present=present, turn=turn, totals=totals)


def left(game: Game, event: e.Left) -> Game:
    present = _without(game.present, event.player)
    game = replace(game, present=present, turn=_turn_after(game, event, present))
    if not event.without_trace:
        return game
    seats = _without(game.seats, event.player)
    return replace(game, seats=seats, totals={player: game.totals[player] for player in seats})


def _joining(game: Game, player: PlayerId, before: PlayerId | None) -> e.Joined:
    if len(game.present) >= game.setup.max_seats:
        raise Refusal("game.table_full", most=game.setup.max_seats)
    turn, seats = game.turn, _seats_with(game, player, before)
    if turn.closed:
        return e.Joined(player, before=before)
    all_play = turn.number == 1 and not turn.begun
    players = (_present_with if all_play else _players_with)(game, player, seats)
    if turn.protagonist not in players:  # the table was empty
        return e.Joined(player, game.marks.roles_for(player, players), all_play, before)
    # Straight at the dials the steps count as done, but not while too few were here to do them.
    step = Step.CARD if game.short_of_players and not turn.begun else _step_reached(game)
    return e.Joined(player, game.marks.recast(turn.roles, players, step), all_play, before)


def _leaving(game: Game, command: c.Leave, now: float) -> e.Left:
    player, turn = command.player, game.turn
    event = e.Left(now, player)
    if _is_in_play(game) and player != turn.protagonist:
        players = _players_without(game, player)
        event = replace(event, roles=game.marks.recast(turn.roles, players, _step_reached(game)))
    elif _is_in_play(game) and (command.absent or game.ended or not turn.begun):
        rest = replace(game, present=_without(game.present, player))
        vacant = roles_for(NOBODY, ()) if game.gathering else turn.roles
        roles = (
            game.marks.roles_for(rest.next_protagonist(), rest.present) if rest.present else vacant
        )
        event = replace(event, roles=roles, handed_on=True)
    if command.by_mistake and not _has_played(left(game, event), player):
        return replace(event, without_trace=True)
    return event


def _turn_after(game: Game, event: e.Left, present: _Seats) -> Turn:
    turn = game.turn
    if not _is_in_play(game):
        return turn
    if event.handed_on and event.roles:
        return afresh(game, event.at, event.roles, present, turn.card)
    if event.player == turn.protagonist:
        return voided(game, event.at)
    players = _players_without(game, event.player)
    dials = {player: mood for player, mood in turn.dials.items() if player != event.player}
    roles = event.roles or game.marks.roles_for(turn.protagonist, players)
    return replace(turn, players=players, roles=roles, dials=dials)


def _step_reached(game: Game) -> Step:
    return Step.CARD if game.gathering else game.turn.step


def _is_in_play(game: Game) -> bool:
    """Whether the turn is open, in a game that goes on or that a correction may reopen."""
    return not game.turn.closed and game.ended != "host"


def _has_played(game: Game, player: PlayerId) -> bool:
    return player in game.moves.turns or any(
        player in turn.players or player in map(turn.roles.holder, Step)
        for turn in (*game.past, game.turn)
    )


def _seats_with(game: Game, player: PlayerId, before: PlayerId | None) -> _Seats:
    seats = game.seats
    place = seats.index(before) if before in seats else len(seats)
    return seats if player in seats else (*seats[:place], player, *seats[place:])


def _present_with(game: Game, player: PlayerId, seats: _Seats) -> _Seats:
    return tuple(p for p in seats if p in (*game.present, player))


def _players_with(game: Game, player: PlayerId, seats: _Seats) -> _Seats:
    """A newcomer waits for the next turn, unless this one cannot go on without them."""
    players = game.turn.players
    if player not in game.seats and not game.short_of_players:
        return players
    return tuple(p for p in seats if p in (*players, player))


def _players_without(game: Game, player: PlayerId) -> _Seats:
    """Newcomers who were waiting fill in if too few are left."""
    players = _without(game.turn.players, player)
    return players if len(players) >= game.setup.min_seats else _without(game.present, player)


def _without(players: _Seats, player: PlayerId) -> _Seats:
    return tuple(other for other in players if other != player)
