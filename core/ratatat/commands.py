"""What can be asked of a match.

A command names the match's `revision` or the `step` of play that its sender was looking at,
so a second press, or a screen that has fallen behind, changes nothing.
"""

from core.engine.audience import FromDevice
from core.engine.rules import PlayerId, Tagged
from core.ratatat.cards import Hand
from core.ratatat.moves import Move
from core.ratatat.round import Options
from core.ratatat.sheet import Ending, Entry


class Start(Tagged, frozen=True):
    players: tuple[PlayerId, ...]
    ending: Ending
    options: Options = Options()
    entries: tuple[Entry, ...] = ()  # rounds already played on paper


class EnterRound(Tagged, frozen=True):
    revision: int
    hands: dict[PlayerId, Hand]
    knocker: PlayerId | None = None


class CorrectRound(Tagged, frozen=True):
    revision: int
    number: int
    hands: dict[PlayerId, Hand]
    knocker: PlayerId | None = None


class DeleteRound(Tagged, frozen=True):
    revision: int
    number: int


class Stop(Tagged, frozen=True):
    """End the match with the rounds played so far."""

    revision: int


class Join(Tagged, frozen=True):
    """Seat a latecomer, last."""

    revision: int
    player: PlayerId


class Reseat(Tagged, frozen=True):
    """Change the order of those who play. The first deals next."""

    revision: int
    order: tuple[PlayerId, ...]


class Substitute(Tagged, frozen=True):
    """Say that it was someone else in a seat, from the first round on."""

    revision: int
    player: PlayerId
    by: PlayerId


class Extend(Tagged, frozen=True):
    """Play one more round after the end."""

    revision: int


class Undo(Tagged, frozen=True):
    """Take back the latest change to the sheet, deal or cancelling. A move stays its player's."""

    revision: int


class Redo(Tagged, frozen=True):
    """Bring back what the latest undo took."""

    revision: int


class Leave(Tagged, frozen=True):
    player: PlayerId


class Return(Tagged, frozen=True):
    player: PlayerId


class SetClock(Tagged, frozen=True):
    running: bool


class SetOptions(Tagged, frozen=True):
    """Change the options for the deals to come."""

    options: Options


class Deal(Tagged, frozen=True):
    step: int


class Play(Tagged, frozen=True):
    step: int
    player: PlayerId
    move: Move


class Skip(Tagged, frozen=True):
    step: int
    player: PlayerId


class CancelDeal(Tagged, frozen=True):
    step: int


SeatCommand = Join | Reseat | Substitute
SheetCommand = EnterRound | CorrectRound | DeleteRound | SeatCommand | Extend | Stop | Undo | Redo
TableCommand = Deal | Play | Skip | CancelDeal
HostCommand = Start | SheetCommand | TableCommand | Leave | Return | SetClock | SetOptions
DeviceCommand = Deal | Play
Command = HostCommand | FromDevice[HostCommand]
