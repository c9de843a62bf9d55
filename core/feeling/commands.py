"""What the host and the players can ask of a game.

`deal` and `step` are those of the turn that the sender was looking at.
"""

import msgspec

from core.engine.audience import FromDevice
from core.engine.rules import PlayerId, Record
from core.feeling.roles import Step
from core.feeling.state import Members, Moves, Page, Setup
from core.packs.deck import CardId


class Start(Record, frozen=True):
    setup: Setup
    seats: tuple[PlayerId, ...]
    first: PlayerId
    deck: tuple[CardId, ...] = ()
    straight_to_dials: bool = False
    members: Members = msgspec.field(default_factory=dict)
    earlier_turns: dict[PlayerId, int] = msgspec.field(default_factory=dict)
    familiar: tuple[CardId, ...] = ()  # dealt only after all the others


class FinishStep(Record, frozen=True):
    deal: int
    step: Step
    character: int | None = None


class SetDials(Record, frozen=True):
    deal: int
    dials: dict[PlayerId, int | None]


class Reveal(Record, frozen=True):
    """Show all dials, with any from the host's form. One that is still missing is a pass."""

    deal: int
    dials: dict[PlayerId, int | None] = msgspec.field(default_factory=dict)
    hands: tuple[int, ...] = ()  # a count for each mood, of guessers who have no dial


class NextTurn(Record, frozen=True):
    """Begin the next turn or, after the last, end the game."""

    deal: int
    finish: bool  # which of the two the sender's button said


class SwapCard(Record, frozen=True):
    deal: int
    step: Step


class PickCard(Record, frozen=True):
    deal: int
    card: CardId


class TurnPage(Record, frozen=True):
    """Have every screen of the table show another page of the reveal."""

    deal: int
    page: Page


class PlayOn(Record, frozen=True):
    """Go on past the target, until everyone has been the protagonist."""

    deal: int


class PickProtagonist(Record, frozen=True):
    deal: int
    player: PlayerId


class VoidTurn(Record, frozen=True):
    deal: int
    step: Step


class ClearDial(Record, frozen=True):
    """Drop a dial that is not revealed yet, because someone else may have set it."""

    player: PlayerId


class CorrectDial(Record, frozen=True):
    turn: int
    player: PlayerId
    mood: int | None


class Join(Record, frozen=True):
    player: PlayerId


class Leave(Record, frozen=True):
    player: PlayerId
    absent: bool = False  # they have not come today, so a turn of theirs was not offered
    by_mistake: bool = False  # they should not have had a seat: unless they have played, it goes


class SetMembers(Record, frozen=True):
    members: Members


class SetMoves(Record, frozen=True):
    moves: Moves


class SetPace(Record, frozen=True):
    straight_to_dials: bool


class Resume(Record, frozen=True):
    """Go on another day, once those who are here have their seats."""

    earlier_turns: dict[PlayerId, int]


class UseDeck(Record, frozen=True):
    deck: tuple[CardId, ...]  # empty for physical cards
    keep_card: bool = False  # the one on the table, even if it is not in the deck


class Pause(Record, frozen=True):
    paused: bool


class SetTimer(Record, frozen=True):
    minutes: int | None


class CallLastTurn(Record, frozen=True):
    called: bool = True


class End(Record, frozen=True):
    pass


class Undo(Record, frozen=True):
    version: int


class ForgetUndo(Record, frozen=True):
    """Empty the undo list, after a change across tables that one must not take back alone."""


DealCommand = NextTurn | SwapCard | PickCard | PickProtagonist
TurnCommand = FinishStep | SetDials | Reveal | VoidTurn | TurnPage | DealCommand
SeatCommand = Join | Leave | SetMembers | ClearDial
TableCommand = UseDeck | SetPace | Resume | End
ClockCommand = Pause | SetTimer | CallLastTurn
HindsightCommand = CorrectDial | SetMoves | PlayOn | Undo | ForgetUndo
HostCommand = Start | TurnCommand | SeatCommand | TableCommand | ClockCommand | HindsightCommand
DeviceCommand = FinishStep | SetDials | Reveal | NextTurn | SwapCard | VoidTurn | TurnPage
Command = HostCommand | FromDevice[HostCommand]
