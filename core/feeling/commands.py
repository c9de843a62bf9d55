"""What the host and the players can ask of a game.

`deal` and `step` are those of the turn that the sender was looking at.
"""

import msgspec

from core.engine.audience import FromDevice
from core.engine.rules import PlayerId, Tagged
from core.feeling.roles import Step
from core.feeling.state import Marks, Members, Moves, Page, Scoring, Setup
from core.packs.deck import CardId


class Start(Tagged, frozen=True):
    setup: Setup
    seats: tuple[PlayerId, ...]
    first: PlayerId  # `NOBODY` at an empty table
    deck: tuple[CardId, ...] = ()
    straight_to_dials: bool = False
    members: Members = msgspec.field(default_factory=dict)
    earlier_turns: dict[PlayerId, int] = msgspec.field(default_factory=dict)
    familiar: tuple[CardId, ...] = ()  # dealt only after all the others
    gathering: bool = False  # begin paused, with any seats or none, until `Pause(False)`
    marks: Marks = Marks()


class FinishStep(Tagged, frozen=True):
    deal: int
    step: Step
    character: int | None = None


class SetDials(Tagged, frozen=True):
    deal: int
    dials: dict[PlayerId, int | None]


class CountHands(Tagged, frozen=True):
    """Note how many hands are up for one mood, so that half a count is kept."""

    deal: int
    mood: int
    count: int


class Reveal(Tagged, frozen=True):
    """Show all dials, with any from the host's form. One that is still missing is a pass."""

    deal: int
    dials: dict[PlayerId, int | None] = msgspec.field(default_factory=dict)
    hands: tuple[int, ...] = ()  # a count for each mood, of guessers who have no dial


class NextTurn(Tagged, frozen=True):
    """Begin the next turn or, after the last, end the game."""

    deal: int
    finish: bool  # which of the two the sender's button said


class SwapCard(Tagged, frozen=True):
    deal: int
    step: Step


class PickCard(Tagged, frozen=True):
    deal: int
    card: CardId


class TurnPage(Tagged, frozen=True):
    """Have every screen of the table show another page of the reveal."""

    deal: int
    page: Page


class PlayOn(Tagged, frozen=True):
    """Go on past the target, until everyone has been the protagonist."""

    deal: int


class PickProtagonist(Tagged, frozen=True):
    deal: int
    player: PlayerId


class VoidTurn(Tagged, frozen=True):
    deal: int
    step: Step


class ClearDial(Tagged, frozen=True):
    """Drop a dial that is not revealed yet, because someone else may have set it."""

    player: PlayerId


class CorrectDial(Tagged, frozen=True):
    turn: int
    player: PlayerId
    mood: int | None


class Join(Tagged, frozen=True):
    player: PlayerId
    before: PlayerId | None = None  # in the seat order; by default last


class Leave(Tagged, frozen=True):
    player: PlayerId
    absent: bool = False  # they have not come today, so a turn of theirs was not offered
    by_mistake: bool = False  # they should not have had a seat: unless they have played, it goes


class SetMembers(Tagged, frozen=True):
    members: Members


class SetMoves(Tagged, frozen=True):
    moves: Moves


class SetMarks(Tagged, frozen=True):
    marks: Marks


class SetPace(Tagged, frozen=True):
    straight_to_dials: bool


class SetScoring(Tagged, frozen=True):
    """Show the points or hide them. They are counted either way."""

    scoring: Scoring


class Resume(Tagged, frozen=True):
    """Go on another day, once those who are here have their seats."""

    earlier_turns: dict[PlayerId, int]


class UseDeck(Tagged, frozen=True):
    deck: tuple[CardId, ...]  # empty for physical cards
    keep_card: bool = False  # the one on the table, even if it is not in the deck


class Pause(Tagged, frozen=True):
    paused: bool


class SetTimer(Tagged, frozen=True):
    minutes: int | None


class CallLastTurn(Tagged, frozen=True):
    called: bool = True


class End(Tagged, frozen=True):
    pass


class Undo(Tagged, frozen=True):
    version: int


class ForgetUndo(Tagged, frozen=True):
    """Empty the undo list, after a change across tables that one must not take back alone."""


DealCommand = NextTurn | SwapCard | PickCard | PickProtagonist
TurnCommand = FinishStep | SetDials | CountHands | Reveal | VoidTurn | TurnPage | DealCommand
SeatCommand = Join | Leave | SetMembers | ClearDial
TableCommand = UseDeck | SetMarks | SetPace | SetScoring | Resume | End
ClockCommand = Pause | SetTimer | CallLastTurn
HindsightCommand = CorrectDial | SetMoves | PlayOn | Undo | ForgetUndo
HostCommand = Start | TurnCommand | SeatCommand | TableCommand | ClockCommand | HindsightCommand
DeviceCommand = FinishStep | SetDials | Reveal | NextTurn | SwapCard | VoidTurn | TurnPage
Command = HostCommand | FromDevice[HostCommand]
