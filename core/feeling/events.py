"""What happened in a game. These are stored, so names and fields only ever get added."""

from typing import Literal

import msgspec

from core.engine.rules import PlayerId, Tagged
from core.feeling.roles import Roles, Step
from core.feeling.state import Clock, Marks, Members, Moves, Page, Scoring, Setup
from core.packs.deck import CardId


class Started(Tagged, frozen=True):
    at: float
    setup: Setup
    seats: tuple[PlayerId, ...]
    first: PlayerId
    deck: tuple[CardId, ...]
    card: CardId | None
    straight_to_dials: bool = False
    members: Members = msgspec.field(default_factory=dict)
    earlier_turns: dict[PlayerId, int] = msgspec.field(default_factory=dict)
    familiar: tuple[CardId, ...] = ()
    gathering: bool = False
    marks: Marks = Marks()


class TurnBegun(Tagged, frozen=True):
    at: float
    protagonist: PlayerId
    card: CardId | None
    step: Step = Step.CARD


class TurnRedealt(Tagged, frozen=True):
    at: float
    protagonist: PlayerId
    card: CardId | None


class StepReached(Tagged, frozen=True):
    at: float
    step: Step
    character: int | None = None


class DialsSet(Tagged, frozen=True):
    at: float
    dials: dict[PlayerId, int | None]


class HandsCounted(Tagged, frozen=True):
    at: float
    hands: tuple[int, ...]  # so far, by mood


class Revealed(Tagged, frozen=True):
    at: float
    dials: dict[PlayerId, int | None]
    hands: tuple[int, ...] = ()


class TurnVoided(Tagged, frozen=True):
    at: float


class DialCorrected(Tagged, frozen=True):
    at: float
    turn: int
    player: PlayerId
    mood: int | None


class DialCleared(Tagged, frozen=True):
    player: PlayerId


class Joined(Tagged, frozen=True):
    player: PlayerId
    roles: Roles | None = None  # of an open turn, afterwards. Format 0001 cast them all afresh
    all_play: bool = False  # in the open turn: no newcomer waits for the next
    before: PlayerId | None = None  # in the seat order


class Left(Tagged, frozen=True):
    at: float
    player: PlayerId
    roles: Roles | None = None  # as in `Joined`
    handed_on: bool = False  # their turn was not offered, and starts again with `roles`
    without_trace: bool = False  # their seat went too


class MembersSet(Tagged, frozen=True):
    members: Members


class MovesSet(Tagged, frozen=True):
    moves: Moves


class MarksSet(Tagged, frozen=True):
    marks: Marks


class PaceSet(Tagged, frozen=True):
    at: float
    straight_to_dials: bool


class ScoringSet(Tagged, frozen=True):
    scoring: Scoring


class Resumed(Tagged, frozen=True):
    at: float
    earlier_turns: dict[PlayerId, int]
    all_play: bool = False  # in the open turn, even if it has begun


class DeckChanged(Tagged, frozen=True):
    at: float
    deck: tuple[CardId, ...]
    card: CardId | None  # for the turn in play


class ClockSet(Tagged, frozen=True):
    at: float
    clock: Clock


class PageTurned(Tagged, frozen=True):
    page: Page


class PlayedOn(Tagged, frozen=True):
    pass


class TotalsGiven(Tagged, frozen=True):
    """A game was played elsewhere, and this is all that is known of it."""

    totals: dict[PlayerId, int]


class Ended(Tagged, frozen=True):
    by: Literal["goal", "host"]


class Undone(Tagged, frozen=True):
    pass


class UndoForgotten(Tagged, frozen=True):
    pass


TurnEvent = TurnBegun | TurnRedealt | StepReached | DialsSet | HandsCounted | Revealed | TurnVoided
TableEvent = DialCorrected | Joined | Left | DeckChanged | PaceSet | PlayedOn | Ended
# Undo passes these by.
LastingEvent = (
    ClockSet
    | MarksSet
    | MembersSet
    | MovesSet
    | ScoringSet
    | Resumed
    | DialCleared
    | PageTurned
    | UndoForgotten
)
Event = Started | TotalsGiven | TurnEvent | TableEvent | LastingEvent | Undone
