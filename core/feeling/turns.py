"""The ways in which a turn opens and closes, shared by the events that cause them."""

from collections.abc import Mapping
from itertools import chain

from msgspec.structs import astuple, replace

from core.engine.rules import PlayerId
from core.feeling.roles import Roles, Step
from core.feeling.state import Game, Turn
from core.packs.deck import CardId


def dealt_again(game: Game, at: float, protagonist: PlayerId, card: CardId | None) -> Turn:
    """Start the open turn afresh. Dials for the earlier deal no longer count."""
    players = game.turn.players
    roles = (
        game.marks.roles_for(protagonist, players) if protagonist in players else game.turn.roles
    )
    return afresh(game, at, roles, players, card)


def afresh(
    game: Game, at: float, roles: Roles, players: tuple[PlayerId, ...], card: CardId | None
) -> Turn:
    turn, step = game.turn, game.first_step(card)
    return Turn(turn.number, game.version, roles, players, card, at, step, dealt_before=turn.deals)


def closed(game: Game, at: float) -> Turn:
    return replace(game.turn, at=at, step=Step.REVEAL, members=game.members)


def voided(game: Game, at: float) -> Turn:
    return replace(closed(game, at), voided=True, dials={}, hands=())


def renumbered(turn: Turn, person: Mapping[PlayerId, PlayerId]) -> Turn:
    """Give a closed turn with each merged player under their person's id."""

    def of(player: PlayerId) -> PlayerId:
        return person.get(player, player)

    if person.keys().isdisjoint(chain(turn.players, astuple(turn.roles), *turn.members.values())):
        return turn
    return replace(
        turn,
        roles=Roles(*map(of, astuple(turn.roles))),
        players=tuple(map(of, turn.players)),
        dials={of(player): mood for player, mood in turn.dials.items()},
        scores=tuple(replace(s, player=s.player and of(s.player)) for s in turn.scores),
        members={team: tuple(map(of, members)) for team, members in turn.members.items()},
    )
