"""How each event changes a game."""

from typing import assert_never

from msgspec.structs import replace

from core.feeling import events as e
from core.feeling.deck import CardId
from core.feeling.roles import Step
from core.feeling.scoring import Dials, score_turn
from core.feeling.state import MIN_SEATS, Clock, Game, Turn
from core.rules import PlayerId

UNDO_DEPTH = 100


def evolve(game: Game, event: e.Event) -> Game:
    if isinstance(event, e.Started):
        return _started(event)
    game = replace(game, version=game.version + 1)
    match event:
        case e.Undone():
            *earlier, before = game.earlier
            before = replace(before, clock=game.clock, clock_set_at=game.clock_set_at)
            return replace(before, version=game.version, earlier=tuple(earlier))
        case e.UndoForgotten():
            return replace(game, earlier=())
        case e.ClockSet():
            return _clock_set(game, event)
    game = replace(game, earlier=(*game.earlier[1 - UNDO_DEPTH :], replace(game, earlier=())))
    return _in_turn(game, event) if isinstance(event, e.TurnEvent) else _at_table(game, event)


def _started(event: e.Started) -> Game:
    minutes = event.setup.ending.minutes
    return Game(
        setup=event.setup,
        seats=event.seats,
        present=event.seats,
        deck=event.deck,
        turn=Turn(1, 1, event.first, event.seats, event.card, event.at),
        totals=dict.fromkeys(event.seats, 0),
        seen=_seeing(frozenset(), event.card),
        clock=Clock(deadline=None if minutes is None else event.at + 60 * minutes),
        version=1,
    )


def _clock_set(game: Game, event: e.ClockSet) -> Game:
    resumed = game.clock.paused_at is not None and event.clock.paused_at is None
    # A pause is not time spent waiting for anyone.
    turn = replace(game.turn, at=event.at) if resumed and not game.turn.closed else game.turn
    return replace(game, clock=event.clock, clock_set_at=event.at, turn=turn)


def _in_turn(game: Game, event: e.TurnEvent) -> Game:
    turn = game.turn
    match event:
        case e.TurnBegun(at, protagonist, card, step):
            begun = Turn(turn.number + 1, game.version, protagonist, game.present, card, at, step)
            return replace(game, past=game.played, turn=begun, seen=_seeing(game.seen, card))
        case e.TurnRedealt(at, protagonist, card):
            return _redealt(game, at, protagonist, card)
        case e.StepReached(at, step, character):
            character = turn.character if character is None else character
            return replace(game, turn=replace(turn, at=at, step=step, character=character))
        case e.DialsSet(at, dials):
            since = turn.at if turn.step is Step.DIALS else at
            turn = replace(turn, at=since, step=Step.DIALS, dials=turn.dials | dials)
            return replace(game, turn=turn)
        case e.Revealed(at, dials):
            return _rescored(game, replace(turn, at=at, step=Step.REVEAL), dials)
        case e.TurnVoided(at):
            return replace(game, turn=_voided(turn, at))
    assert_never(event)


def _at_table(game: Game, event: e.TableEvent) -> Game:
    match event:
        case e.DialCorrected():
            return _corrected(game, event)
        case e.Joined(player):
            return _joined(game, player)
        case e.Left(at, player):
            return _left(game, at, player)
        case e.DeckChanged(at, deck, card):
            if card != game.turn.card:
                game = _redealt(game, at, game.turn.protagonist, card)
            return replace(game, deck=deck)
        case e.Ended(by):
            return replace(game, ended=by)
    assert_never(event)


def _seeing(seen: frozenset[CardId], card: CardId | None) -> frozenset[CardId]:
    if card is None:
        return seen
    return frozenset({card}) if card in seen else seen | {card}  # a repeat begins a new pass


def _redealt(game: Game, at: float, protagonist: PlayerId, card: CardId | None) -> Game:
    old = game.turn
    turn = Turn(old.number, game.version, protagonist, old.players, card, at)
    seen = game.seen if card == old.card else _seeing(game.seen, card)
    return replace(game, turn=turn, seen=seen)


def _voided(turn: Turn, at: float) -> Turn:
    return replace(turn, at=at, step=Step.REVEAL, voided=True, dials={})


def _rescored(game: Game, old: Turn, changes: Dials) -> Game:
    dials = {**old.dials, **changes}
    scores = score_turn(game.setup.dial, old.players, old.roles, dials)
    totals = dict(game.totals)
    for score in old.scores:
        totals[score.player] -= score.points
    for score in scores:
        totals[score.player] += score.points
    new = replace(old, dials=dials, scores=scores)
    if new.number == game.turn.number:
        return replace(game, turn=new, totals=totals)
    past = (*game.past[: new.number - 1], new, *game.past[new.number :])
    return replace(game, past=past, totals=totals)


def _corrected(game: Game, event: e.DialCorrected) -> Game:
    """Rescore one turn. All turns stand, and the ending is judged again at the latest."""
    was_won = game.target_reached
    game = _rescored(game, game.played[event.turn - 1], {event.player: event.mood})
    if game.ended == "goal" and was_won and not game.target_reached:
        return replace(game, ended=None)
    if game.ended is None and game.target_reached and not game.turn.closed:
        return replace(game, ended="goal")
    return game


def _joined(game: Game, player: PlayerId) -> Game:
    returning = player in game.seats
    seats = game.seats if returning else (*game.seats, player)
    present = tuple(p for p in seats if p in game.present or p == player)
    turn = game.turn
    # A newcomer waits for the next turn, unless this one cannot go on without them.
    if not turn.closed and (returning or game.short_of_players):
        turn = replace(turn, players=tuple(p for p in seats if p in turn.players or p == player))
    totals = {p: game.totals.get(p, 0) for p in seats}
    return replace(game, seats=seats, present=present, turn=turn, totals=totals)


def _left(game: Game, at: float, player: PlayerId) -> Game:
    present = tuple(p for p in game.present if p != player)
    turn = game.turn
    if turn.closed or game.ended == "host":
        return replace(game, present=present)
    if player == turn.protagonist:
        turn = _voided(turn, at)
    else:
        players = tuple(p for p in turn.players if p != player)
        dials = {p: mood for p, mood in turn.dials.items() if p != player}
        turn = replace(turn, players=players if len(players) >= MIN_SEATS else present, dials=dials)
    return replace(game, present=present, turn=turn)
