"""What has happened in a match. These are stored: add to them, but never rename or reshape one."""

from core.engine.rules import PlayerId, Tagged
from core.ratatat.cards import PlayingCard
from core.ratatat.moves import Move
from core.ratatat.round import Options
from core.ratatat.sheet import Ending, Entry


class Started(Tagged, frozen=True):
    at: float
    players: tuple[PlayerId, ...]
    ending: Ending
    options: Options


class RoundEntered(Tagged, frozen=True):
    entry: Entry


class RoundCorrected(Tagged, frozen=True):
    number: int
    entry: Entry


class RoundDeleted(Tagged, frozen=True):
    number: int


class Stopped(Tagged, frozen=True):
    pass


class Left(Tagged, frozen=True):
    player: PlayerId


class Returned(Tagged, frozen=True):
    player: PlayerId


class Joined(Tagged, frozen=True):
    player: PlayerId


class Reseated(Tagged, frozen=True):
    order: tuple[PlayerId, ...]  # of everyone on the sheet


class Substituted(Tagged, frozen=True):
    player: PlayerId
    by: PlayerId


class Extended(Tagged, frozen=True):
    pass


class TotalsGiven(Tagged, frozen=True):
    """A match was played elsewhere, and this is all that is known of it."""

    totals: dict[PlayerId, int]


class Undone(Tagged, frozen=True):
    """The latest change to the sheet is taken back, even if a deal has come since."""


class DealUndone(Tagged, frozen=True):
    """The latest deal, or its cancelling, is taken back."""


class Redone(Tagged, frozen=True):
    pass


class ClockSet(Tagged, frozen=True):
    at: float
    running: bool


class OptionsSet(Tagged, frozen=True):
    options: Options


class Dealt(Tagged, frozen=True):
    seats: tuple[PlayerId, ...]
    deck: tuple[PlayingCard, ...]


class Played(Tagged, frozen=True):
    player: PlayerId
    move: Move


class Skipped(Tagged, frozen=True):
    player: PlayerId


class Refilled(Tagged, frozen=True):
    pile: tuple[PlayingCard, ...]


class PowerReplaced(Tagged, frozen=True):
    player: PlayerId
    place: int


class RoundFinished(Tagged, frozen=True):
    """A round played on devices lands on the sheet."""

    entry: Entry


class DealCancelled(Tagged, frozen=True):
    pass


SeatEvent = Left | Returned | Joined | Reseated | Substituted
SheetEvent = RoundEntered | RoundCorrected | RoundDeleted | SeatEvent | Extended | Stopped
DealEvent = Dealt | DealCancelled
TableEvent = Played | Skipped | Refilled | PowerReplaced
Event = (
    Started
    | TotalsGiven
    | SheetEvent
    | Undone
    | DealUndone
    | Redone
    | ClockSet
    | OptionsSet
    | DealEvent
    | TableEvent
    | RoundFinished
)
