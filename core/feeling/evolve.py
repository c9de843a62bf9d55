"""How each event changes a game."""

from typing import assert_never

from msgspec.structs import replace

from core.engine.rules import PlayerId
from core.feeling import events as e
from core.feeling import seats, turns
from core.feeling.roles import Step
from core.feeling.scoring import Dials, points_by_player, score_turn
from core.feeling.state import Clock, Game, Roll, Turn, Undoable
from core.packs.deck import CardId

UNDO_DEPTH = 100

_UNDO_NAMES: dict[type, Undoable] = {
    e.TurnBegun: "turn",
    e.TurnRedealt: "card",
    e.StepReached: "step",
    e.DialsSet: "dial",
    e.HandsCounted: "count",
    e.Revealed: "reveal",
    e.TurnVoided: "void",
    e.DialCorrected: "correction",
    e.Joined: "joining",
    e.Left: "leaving",
    e.DeckChanged: "deck",
    e.PaceSet: "pace",
    e.PlayedOn: "playing_on",
    e.Ended: "ending",
}


def evolve(game: Game, event: e.Event) -> Game:
    if isinstance(event, e.Started):
        return _started(event)
    game = replace(game, version=game.version + 1)
    if isinstance(event, e.Undone):
        return _undone(game)
    if isinstance(event, e.TotalsGiven):
        return replace(game, totals=event.totals, ended="host", at_the_end=game.present)
    if isinstance(event, e.LastingEvent):
        return _lasting(game, event)
    earlier = (*game.earlier[1 - UNDO_DEPTH :], replace(game, earlier=()))
    game = replace(game, earlier=earlier, latest=_UNDO_NAMES[type(event)])
    return _in_turn(game, event) if isinstance(event, e.TurnEvent) else _at_table(game, event)


def _started(event: e.Started) -> Game:
    minutes, roles = event.setup.ending.minutes, event.marks.roles_for(event.first, event.seats)
    step = Step.DIALS if event.straight_to_dials else event.setup.first_step(event.card)
    deadline = None if minutes is None else event.at + 60 * minutes
    return Game(
        setup=event.setup,
        seats=event.seats,
        present=event.seats,
        deck=event.deck,
        turn=Turn(1, 1, roles, event.seats, event.card, event.at, step),
        totals=dict.fromkeys(event.seats, 0),
        seen=_seeing(frozenset(event.familiar), event.card),
        clock=Clock(deadline, paused_at=event.at if event.gathering else None),
        version=1,
        gathering=event.gathering,
        straight_to_dials=event.straight_to_dials,
        members=event.members,
        marks=event.marks,
        earlier_turns=event.earlier_turns,
        rolls=(Roll(event.at, event.seats, event.members),),
    )


def _undone(game: Game) -> Game:
    *earlier, before = game.earlier
    return replace(
        before,
        setup=game.setup,
        version=game.version,
        earlier=tuple(earlier),
        clock=game.clock,
        clock_set_at=game.clock_set_at,
        went_on_at=game.went_on_at,
        members=game.members,
        moves=game.moves,
        marks=game.marks,
        put_back=game.turn.card if game.latest == "turn" else game.put_back,
    )


def _lasting(game: Game, event: e.LastingEvent) -> Game:
    match event:
        case e.ClockSet():
            return _with_clock(game, event)
        case e.MarksSet():
            return _with_marks(game, event)
        case e.MembersSet(members):
            return replace(game, members=members)
        case e.MovesSet(moves):
            return _reopened_unless_won(game, replace(game, moves=moves))
        case e.ScoringSet(scoring):
            return replace(game, setup=replace(game.setup, scoring=scoring))
        case e.Resumed():
            return _resumed(game, event)
        case e.DialCleared(player):  # an undo must not bring it back
            dials = {other: mood for other, mood in game.turn.dials.items() if other != player}
            return replace(game, turn=replace(game.turn, dials=dials), earlier=())
        case e.PageTurned(page):
            return replace(game, page=page)
        case e.UndoForgotten():
            return replace(game, earlier=())
    assert_never(event)


def _with_clock(game: Game, event: e.ClockSet) -> Game:
    goes_on = game.clock.paused_at is not None and event.clock.paused_at is None
    if goes_on and game.gathering:  # an undo must not empty the table again
        game = replace(game, gathering=False, earlier=())
    went_on_at = event.at if goes_on else game.went_on_at
    return replace(game, clock=event.clock, clock_set_at=event.at, went_on_at=went_on_at)


def _with_marks(game: Game, event: e.MarksSet) -> Game:
    """Cast the open turn again. Undo would call on someone who only guesses."""
    turn = game.turn
    if not turn.closed and turn.protagonist in turn.players:
        turn = replace(turn, roles=event.marks.recast(turn.roles, turn.players, turn.step))
    return replace(game, marks=event.marks, turn=turn, earlier=())


def _resumed(game: Game, event: e.Resumed) -> Game:
    """Give the open turn to today's players. Undo would seat the absent again."""
    turn = game.turn
    if not (turn.closed or turn.begun) and game.present:
        turn = replace(
            turn, players=game.present, roles=game.marks.roles_for(turn.protagonist, game.present)
        )
    elif event.all_play and not turn.closed and game.present:
        turn = replace(
            turn, players=game.present, roles=game.marks.recast(turn.roles, game.present, turn.step)
        )
    game = replace(game, turn=turn, earlier_turns=event.earlier_turns, earlier=())
    rolls = (*game.rolls, Roll(event.at, game.present, game.members))
    return replace(game, clock_set_at=event.at, went_on_at=event.at, rolls=rolls)


def _in_turn(game: Game, event: e.TurnEvent) -> Game:
    game, turn = replace(game, page="guesses"), game.turn
    match event:
        case e.TurnBegun(at, protagonist, card, step):
            roles = game.marks.roles_for(protagonist, game.present)
            begun = Turn(turn.number + 1, game.version, roles, game.present, card, at, step)
            seen = _seeing(game.seen, card)
            return replace(game, past=game.played, turn=begun, seen=seen, put_back=None)
        case e.TurnRedealt(at, protagonist, card):
            game = game if protagonist == turn.protagonist else replace(game, latest="protagonist")
            return _redealt(game, at, protagonist, card)
        case e.StepReached(at, step, character):
            character = turn.character if character is None else character
            turn = replace(turn, character=character, begun=turn.begun or step == turn.step + 1)
            return replace(game, turn=replace(turn, at=at, step=step))
        case e.DialsSet(at, dials):
            turn = replace(_at_the_dials(turn, at), dials=turn.dials | dials, begun=True)
            return replace(game, turn=replace(turn, reveal_due=game.clock.paused_at is not None))
        case e.HandsCounted(at, hands):
            return replace(game, turn=replace(_at_the_dials(turn, at), hands=hands, begun=True))
        case e.Revealed(at, dials, hands):
            return _rescored(game, replace(turns.closed(game, at), hands=hands), dials)
        case e.TurnVoided(at):
            return replace(game, turn=turns.voided(game, at))
    assert_never(event)


def _at_table(game: Game, event: e.TableEvent) -> Game:
    match event:
        case e.DialCorrected():
            return _corrected(game, event)
        case e.Joined():
            return seats.joined(game, event)
        case e.Left():
            return seats.left(game, event)
        case e.DeckChanged(at, deck, card):
            if card != game.turn.card:
                game = _redealt(game, at, game.turn.protagonist, card)
            return replace(game, deck=deck)
        case e.PaceSet(at, straight):
            turn = _at_the_dials(game.turn, at) if straight else game.turn
            return replace(game, turn=turn, straight_to_dials=straight)
        case e.PlayedOn():
            return replace(game, plays_on=True, ended=None)
        case e.Ended(by):
            return replace(game, ended=by, at_the_end=game.present)
    assert_never(event)


def _at_the_dials(turn: Turn, at: float) -> Turn:
    return turn if turn.step >= Step.DIALS else replace(turn, at=at, step=Step.DIALS)


def _seeing(seen: frozenset[CardId], card: CardId | None) -> frozenset[CardId]:
    if card is None:
        return seen
    return frozenset({card}) if card in seen else seen | {card}  # a repeat begins a new pass


def _redealt(game: Game, at: float, protagonist: PlayerId, card: CardId | None) -> Game:
    seen = game.seen if card == game.turn.card else _seeing(game.seen, card)
    return replace(game, turn=turns.dealt_again(game, at, protagonist, card), seen=seen)


def _rescored(game: Game, old: Turn, changes: Dials) -> Game:
    dials = {**old.dials, **changes}
    scores = score_turn(game.setup.dial, old.players, old.roles, dials, old.hands)
    before, after = points_by_player(old.scores), points_by_player(scores)
    totals = {p: total - before.get(p, 0) + after.get(p, 0) for p, total in game.totals.items()}
    new = replace(old, dials=dials, scores=scores)
    if new.number == game.turn.number:
        return replace(game, turn=new, totals=totals)
    past = (*game.past[: new.number - 1], new, *game.past[new.number :])
    return replace(game, past=past, totals=totals)


def _corrected(game: Game, event: e.DialCorrected) -> Game:
    """Rescore one turn. All turns stand, and the ending is judged again at the latest."""
    after = _rescored(game, game.played[event.turn - 1], {event.player: event.mood})
    if after.ended is None and after.target_reached and not after.turn.closed:
        return replace(after, ended="goal", at_the_end=after.present)
    return _reopened_unless_won(game, after)


def _reopened_unless_won(before: Game, after: Game) -> Game:
    no_longer_won = before.ended == "goal" and before.target_reached and not after.target_reached
    return replace(after, ended=None) if no_longer_won else after
