"""What can be asked of a match.

A command names the `revision` of the sheet or the `step` of play that its sender was looking at,
so a second press, or a screen that has fallen behind, changes nothing.
"""

from core.engine.audience import FromDevice
from core.engine.rules import PlayerId, Record
from core.ratatat.cards import Hand
from core.ratatat.moves import Move
from core.ratatat.round import Options
from core.ratatat.sheet import Ending, Entry


class Start(Record, frozen=True):
    players: tuple[PlayerId, ...]
    ending: Ending
    options: Options = Options()
    entries: tuple[Entry, ...] = ()  # rounds already played on paper


class EnterRound(Record, frozen=True):
    revision: int
    hands: dict[PlayerId, Hand]
    knocker: PlayerId | None = None


class CorrectRound(Record, frozen=True):
    revision: int
    number: int
    hands: dict[PlayerId, Hand]
    knocker: PlayerId | None = None


class DeleteRound(Record, frozen=True):
    revision: int
    number: int


class Stop(Record, frozen=True):
    """End the match with the rounds played so far."""

    revision: int


class Undo(Record, frozen=True):
    """Take back the latest change to the sheet."""

    revision: int


class Leave(Record, frozen=True):
    player: PlayerId


class Return(Record, frozen=True):
    player: PlayerId


class SetClock(Record, frozen=True):
    running: bool


class SetOptions(Record, frozen=True):
    """Change the options for the deals to come."""

    options: Options


class Deal(Record, frozen=True):
    step: int


class Play(Record, frozen=True):
    step: int
    player: PlayerId
    move: Move


class Skip(Record, frozen=True):
    step: int
    player: PlayerId


class CancelDeal(Record, frozen=True):
    step: int


SheetCommand = EnterRound | CorrectRound | DeleteRound | Stop | Undo
TableCommand = Deal | Play | Skip | CancelDeal
HostCommand = Start | SheetCommand | TableCommand | Leave | Return | SetClock | SetOptions
DeviceCommand = Deal | Play
Command = HostCommand | FromDevice[HostCommand]
