"""What a game gives the rest of the product."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence, Set
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import sqlalchemy as sa

from core.engine.audience import ANYONE_AT_THE_TABLE, Audience, Device
from core.engine.refusal import Refusal
from core.engine.rules import Command, Event, GameKind, PlayerId, Rules, State
from core.language import Text
from core.store.sessions import Session, SessionId
from core.store.unit_of_work import UnitOfWork

View = TypeVar("View")


class Result(NamedTuple):
    player: str
    points: int
    rank: int


class Filing(NamedTuple):
    """Whose a paper game is, and when it was played."""

    group: int | None
    at: float
    players: Sequence[PlayerId]  # in seat order


class PaperGame(ABC):
    """A score sheet that has been read and found sound."""

    kind: ClassVar[GameKind]

    @property
    @abstractmethod
    def names(self) -> Sequence[str]:
        """Its players' names as they were written, in seat order."""

    @property
    def notes(self) -> Sequence[Text]:
        """What its reading assumed or left out."""
        return ()

    @abstractmethod
    def results(self) -> list[Result]:
        """Score it, in seat order."""

    @abstractmethod
    def save(self, db: sa.Connection, filing: Filing) -> SessionId:
        """Keep it as a session."""


class GameType(ABC, Generic[State, Command, Event, View]):
    """What the room, filing and erasing ask of a game. Each game's `game_type.py` has its own."""

    name: ClassVar[str]  # of its folders, and of its messages in the room
    title: ClassVar[str]  # a message key
    device_commands: ClassVar[Any]  # the union of those that a device can send
    takes_guests: ClassVar[bool] = False
    rules: Rules[State, Command, Event]

    @abstractmethod
    def log_of_totals(self, totals: Mapping[PlayerId, int], at: float) -> Sequence[Event]:
        """Write the events of a finished game of which only the totals are known."""

    # Who sees what

    @abstractmethod
    def view(self, state: State, audience: Audience) -> View:
        """Filter a table for one audience. Screens are given this, and never the state."""

    def sees_as(self, state: State, device: Device) -> Device:
        """Find whose `view` a device gets, so that one drawing can serve many."""
        return ANYONE_AT_THE_TABLE

    @abstractmethod
    def private_view(self, state: State, device: Device) -> object:
        """Get what this device alone may see, or None."""

    def debrief(self, tables: Sequence[State]) -> Sequence[Any]:
        """Choose the turns to talk about afterwards, for its renderer. They name nobody."""
        return ()

    @abstractmethod
    def holds_secret(self, state: State, device: Device, *, table_has_tablet: bool) -> bool:
        """Whether a stranger could learn something by taking this place now. The host is asked."""

    def changes_at(self, state: State) -> float | None:
        """Tell when its views will change with no event, as when a timer runs out."""
        return None

    def outdated(self, command: object) -> Refusal:
        """Refuse a device's command that was for a table at which it no longer sits."""
        return Refusal("game.stale")

    # Seats

    @abstractmethod
    def seats(self, state: State) -> tuple[PlayerId, ...]:
        """List who sits at the table now."""

    @abstractmethod
    def ever_seated(self, state: State) -> tuple[PlayerId, ...]:
        """List who sits at the table, or has sat there."""

    @abstractmethod
    def remove(self, work: UnitOfWork, session: Session, player: PlayerId) -> None:
        """Take a player out of the game."""

    @abstractmethod
    def readmit(self, work: UnitOfWork, session: Session, player: PlayerId) -> None:
        """Bring back a player who was taken out."""

    def seat_guest(self, work: UnitOfWork, session: Session, name: str) -> PlayerId:
        """Seat a new player under the name that they typed."""
        raise Refusal("room.no_guests")

    def rename_guest(
        self, work: UnitOfWork, session: Session, player: PlayerId, name: str
    ) -> PlayerId:
        """Give a guest the name that they now type, and return who they are under it."""
        raise Refusal("room.no_guests")

    def unseat_guest(self, work: UnitOfWork, session: Session, player: PlayerId) -> None:
        """Take out a guest who gives up their name."""
        self.remove(work, session, player)

    def away_under(self, work: UnitOfWork, session: Session, name: str) -> PlayerId | None:
        """Find a player of this name who could come back."""
        return None

    def has_locked(self, state: State, player: PlayerId) -> bool:
        """Whether a seat has made a choice that is still secret, and that `unlock` would drop."""
        return False

    def unlock(self, work: UnitOfWork, session: Session, player: PlayerId) -> None:
        """Drop a seat's secret choice, because the wrong person may have made it."""
        return

    def members(self, state: State) -> Mapping[PlayerId, Sequence[PlayerId]]:
        """List each seat's members, where the seats are teams."""
        return {}

    @abstractmethod
    def withdraw(self, work: UnitOfWork, session: Session, erased: Set[PlayerId]) -> None:
        """Take erased players out, so that nobody waits for them."""

    @abstractmethod
    def unseat_the_erased(self, work: UnitOfWork, session: Session) -> None:
        """Take out whoever is still seated though erased, as in a copy that was restored."""


AnyGameType = GameType[Any, Any, Any, Any]
