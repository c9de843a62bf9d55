"""What the host and the players can ask of a game.

`deal` is the `Turn.deal` that the sender was looking at.
"""

import msgspec

from core.audience import FromDevice
from core.feeling.deck import CardId
from core.feeling.roles import Step
from core.feeling.state import Setup
from core.rules import PlayerId, Record


class Start(Record, frozen=True):
    setup: Setup
    seats: tuple[PlayerId, ...]
    first: PlayerId
    deck: tuple[CardId, ...] = ()


class FinishStep(Record, frozen=True):
    deal: int
    step: Step
    character: int | None = None


class SkipToDials(Record, frozen=True):
    deal: int


class SetDials(Record, frozen=True):
    deal: int
    dials: dict[PlayerId, int | None]


class Reveal(Record, frozen=True):
    """Show all dials, with any from the host's form. One that is still missing is a pass."""

    deal: int
    dials: dict[PlayerId, int | None] = msgspec.field(default_factory=dict)


class NextTurn(Record, frozen=True):
    """Begin the next turn or, after the last, end the game."""

    deal: int
    straight_to_dials: bool = False


class SwapCard(Record, frozen=True):
    deal: int


class PickProtagonist(Record, frozen=True):
    deal: int
    player: PlayerId


class VoidTurn(Record, frozen=True):
    deal: int


class CorrectDial(Record, frozen=True):
    turn: int
    player: PlayerId
    mood: int | None


class Join(Record, frozen=True):
    player: PlayerId


class Leave(Record, frozen=True):
    player: PlayerId


class UseDeck(Record, frozen=True):
    deck: tuple[CardId, ...]  # empty for physical cards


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


TurnCommand = (
    FinishStep | SkipToDials | SetDials | Reveal | NextTurn | SwapCard | PickProtagonist | VoidTurn
)
TableCommand = Join | Leave | UseDeck | End
ClockCommand = Pause | SetTimer | CallLastTurn
HostCommand = Start | TurnCommand | TableCommand | ClockCommand | CorrectDial | Undo | ForgetUndo
DeviceCommand = FinishStep | SetDials | Reveal | NextTurn | SwapCard | VoidTurn
Command = HostCommand | FromDevice[HostCommand]
