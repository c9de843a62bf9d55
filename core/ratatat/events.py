"""What has happened in a match. These are stored: add to them, but never rename or reshape one."""

from core.engine.rules import PlayerId, Record
from core.ratatat.cards import PlayingCard
from core.ratatat.moves import Move
from core.ratatat.round import Options
from core.ratatat.sheet import Ending, Entry


class Started(Record, frozen=True):
    at: float
    players: tuple[PlayerId, ...]
    ending: Ending
    options: Options


class RoundEntered(Record, frozen=True):
    entry: Entry


class RoundCorrected(Record, frozen=True):
    number: int
    entry: Entry


class RoundDeleted(Record, frozen=True):
    number: int


class Stopped(Record, frozen=True):
    pass


class Left(Record, frozen=True):
    player: PlayerId


class Returned(Record, frozen=True):
    player: PlayerId


class Undone(Record, frozen=True):
    pass


class ClockSet(Record, frozen=True):
    at: float
    running: bool


class OptionsSet(Record, frozen=True):
    options: Options


class Dealt(Record, frozen=True):
    seats: tuple[PlayerId, ...]
    deck: tuple[PlayingCard, ...]


class Played(Record, frozen=True):
    player: PlayerId
    move: Move


class Skipped(Record, frozen=True):
    player: PlayerId


class Refilled(Record, frozen=True):
    pile: tuple[PlayingCard, ...]


class PowerReplaced(Record, frozen=True):
    player: PlayerId
    place: int


class RoundFinished(Record, frozen=True):
    """A round played on devices lands on the sheet."""

    entry: Entry


class DealCancelled(Record, frozen=True):
    pass


SheetEvent = RoundEntered | RoundCorrected | RoundDeleted | Stopped | Left | Returned
TableEvent = Played | Skipped | Refilled | PowerReplaced
Event = (
    Started
    | SheetEvent
    | Undone
    | ClockSet
    | OptionsSet
    | Dealt
    | TableEvent
    | RoundFinished
    | DealCancelled
)
