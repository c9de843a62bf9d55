"""What a viewer may see of a game, and what a seat may do. Every live screen goes through here."""

from typing import Literal

import msgspec

from core.feeling import commands as c
from core.feeling.deck import CardId
from core.feeling.roles import Roles, Step
from core.feeling.scoring import Score
from core.feeling.state import Game, Scoring
from core.rules import PlayerId

Status = Literal["playing", "paused", "waiting", "over"]


class Standing(msgspec.Struct, frozen=True):
    player: PlayerId
    points: int
    rank: int


class View(msgspec.Struct, frozen=True):
    status: Status
    turn: int
    deal: int
    step: Step
    since: float
    card: CardId | None
    character: int | None
    classroom: bool
    roles: Roles
    players: tuple[PlayerId, ...]
    present: tuple[PlayerId, ...]
    waiting_for: tuple[PlayerId, ...]
    locked: tuple[PlayerId, ...]  # a pass looks like any other dial
    own_mood: int | None  # the viewer's, before the reveal; None while `locked` is a pass
    scores: tuple[Score, ...]  # empty before the reveal, and for a void turn
    next_protagonist: PlayerId | None  # set once the turn is closed, unless it was the last
    scoring: Scoring
    standings: tuple[Standing, ...]  # best first; empty unless each player has their own points
    shared_points: int | None


def view(game: Game, viewer: PlayerId | None = None) -> View:
    """Without a viewer: the projector, and the host, whose screen is often mirrored."""
    turn, scoring = game.turn, game.setup.scoring
    goes_on = turn.closed and not game.is_finished(turn.at)
    status = _status(game)
    return View(
        status=status,
        turn=turn.number,
        deal=turn.deal,
        step=turn.step,
        since=turn.at,
        card=turn.card,
        character=turn.character,
        classroom=game.setup.classroom,
        roles=turn.roles,
        players=turn.players,
        present=game.present,
        waiting_for=_waiting_for(game) if status == "playing" else (),
        locked=tuple(player for player in turn.players if player in turn.dials),
        own_mood=None if turn.closed or viewer is None else turn.dials.get(viewer),
        scores=turn.scores if scoring != "none" else _without_points(turn.scores),
        next_protagonist=game.next_protagonist() if goes_on else None,
        scoring=scoring,
        standings=_standings(game) if scoring == "each" else (),
        shared_points=sum(game.totals.values()) if scoring == "shared" else None,
    )


def seat_may(game: Game, player: PlayerId, command: c.Command) -> bool:
    """A seat sets its own dial and does its own step. The rest is the host's."""
    match command:
        case c.SetDials(dials=dials):
            return set(dials) == {player} and game.turn.step >= Step.DIALS
        case c.FinishStep(step=step):
            return player == game.turn.roles.holder(step)
        case c.SwapCard() | c.VoidTurn():
            return player == game.turn.protagonist
        case c.NextTurn():
            return player in (game.turn.protagonist, game.next_protagonist())
    return False


def _status(game: Game) -> Status:
    if game.ended:
        return "over"
    if game.clock.paused_at is not None:
        return "paused"
    was_last = game.turn.closed and game.is_finished(game.turn.at)
    return "waiting" if game.short_of_players and not was_last else "playing"


def _waiting_for(game: Game) -> tuple[PlayerId, ...]:
    turn = game.turn
    holder = turn.roles.holder(turn.step)
    if holder is None:
        return tuple(player for player in turn.players if player not in turn.dials)
    return (holder if holder in game.present else game.next_protagonist(),)


def _without_points(scores: tuple[Score, ...]) -> tuple[Score, ...]:
    return tuple(
        Score(s.player, s.mood, s.steps, 0, "exact" if s.reason == "too_easy" else s.reason)
        for s in scores
    )


def _standings(game: Game) -> tuple[Standing, ...]:
    standings = (Standing(p, game.totals[p], rank) for p, rank in game.ranks().items())
    return tuple(sorted(standings, key=lambda standing: standing.rank))
