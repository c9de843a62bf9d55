"""What a seat may do. The rest is the host's."""

from core.engine.rules import PlayerId
from core.feeling import commands as c
from core.feeling.roles import Step
from core.feeling.state import Game


def seat_may(game: Game, player: PlayerId, command: c.HostCommand) -> bool:
    """Whether a command is this player's to give: their own dial, or their own step."""
    turn = game.turn
    match command:
        case c.SetDials(dials=dials):
            return set(dials) == {player} and turn.step >= Step.DIALS
        case c.Reveal(dials=dials, hands=hands):
            # All can be in with no last dial to bring it: someone left, or the host undid it.
            return turn.all_in and not (dials or hands)
        case c.FinishStep(step=step):
            return player == turn.roles.holder(step)
        case c.SwapCard() | c.VoidTurn():
            return player == turn.protagonist
        case c.NextTurn() | c.TurnPage():
            return player in (turn.protagonist, game.next_protagonist())
    return False
