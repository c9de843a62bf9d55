"""What happened in a game. These are stored, so names and fields only ever get added."""

from typing import Literal

from core.feeling.deck import CardId
from core.feeling.roles import Step
from core.feeling.state import Clock, Setup
from core.rules import PlayerId, Record


class Started(Record, frozen=True):
    at: float
    setup: Setup
    seats: tuple[PlayerId, ...]
    first: PlayerId
    deck: tuple[CardId, ...]
    card: CardId | None


class TurnBegun(Record, frozen=True):
    at: float
    protagonist: PlayerId
    card: CardId | None
    step: Step = Step.CARD


class TurnRedealt(Record, frozen=True):
    at: float
    protagonist: PlayerId
    card: CardId | None


class StepReached(Record, frozen=True):
    at: float
    step: Step
    character: int | None = None


class DialsSet(Record, frozen=True):
    at: float
    dials: dict[PlayerId, int | None]


class Revealed(Record, frozen=True):
    at: float
    dials: dict[PlayerId, int | None]


class TurnVoided(Record, frozen=True):
    at: float


class DialCorrected(Record, frozen=True):
    at: float
    turn: int
    player: PlayerId
    mood: int | None


class Joined(Record, frozen=True):
    player: PlayerId


class Left(Record, frozen=True):
    at: float
    player: PlayerId


class DeckChanged(Record, frozen=True):
    at: float
    deck: tuple[CardId, ...]
    card: CardId | None  # for the turn in play


class ClockSet(Record, frozen=True):
    at: float
    clock: Clock


class Ended(Record, frozen=True):
    by: Literal["goal", "host"]


class Undone(Record, frozen=True):
    pass


class UndoForgotten(Record, frozen=True):
    pass


TurnEvent = TurnBegun | TurnRedealt | StepReached | DialsSet | Revealed | TurnVoided
TableEvent = DialCorrected | Joined | Left | DeckChanged | Ended
Event = Started | TurnEvent | TableEvent | ClockSet | Undone | UndoForgotten
