"""What a game gives the room. Joining, seats, reconnecting and storage are the room's own."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Generic

import msgspec

from core.feeling.deck import Card, CardId
from core.language import Language
from core.refusal import Refusal
from core.rules import Command, Event, Moment, PlayerId, Rules, State
from core.store.sessions import Session
from core.store.store import Store


@dataclass(frozen=True)
class Scene:
    """All that drawing needs besides a game's state, so that it never reads the database."""

    language: Language
    names: Mapping[PlayerId, str]
    cards: Mapping[CardId, Card]
    token: str  # the room's, which opens the host's own pictures
    debrief: bool
    straight_to_dials: bool = False


@dataclass(frozen=True)
class Holding:
    """A device's own seat; or, for a table's tablet, every seat there that has no device."""

    seats: tuple[PlayerId, ...]
    passed_round: bool = False


class RoomGame(ABC, Generic[State, Command, Event]):
    """`name` finds the rest of a game.

    That is `static/<name>.js`, the messages `room_<name>`, and the style sheets `room_<name>`
    and `room_<name>_projector`.
    """

    name: ClassVar[str]
    title: ClassVar[str]  # a message key
    command_type: ClassVar[Any]  # the commands that a device can send
    takes_guests: ClassVar[bool] = False
    rules: Rules[State, Command, Event]

    @abstractmethod
    def seats(self, state: State) -> tuple[PlayerId, ...]:
        """Who sits at the table now."""

    @abstractmethod
    def ever_seated(self, state: State) -> tuple[PlayerId, ...]:
        """Those who have left, too."""

    @abstractmethod
    def act(
        self, state: State, holding: Holding, command: Command, moment: Moment
    ) -> Sequence[Event]:
        """Like `rules.decide`, but it refuses what is not for these seats to do."""

    @abstractmethod
    def holds_secret(self, state: State, player: PlayerId, *, table_has_tablet: bool) -> bool:
        """Whether a stranger could learn something by taking this seat now. The host is asked."""

    def kit(self, state: State, scene: Scene) -> object:
        """JSON that never changes during a game, sent once."""
        return None

    @abstractmethod
    def shared(self, state: State, scene: Scene) -> object:
        """JSON that everyone may see, encoded once for the table."""

    @abstractmethod
    def private(self, state: State, holding: Holding, scene: Scene) -> object:
        """JSON for one device. This runs for each device at each change."""

    @abstractmethod
    def projector(self, tables: Sequence[State], scene: Scene) -> dict[str, str]:
        """HTML for the parts `head`, `stage` and `side`. Only a part that changed is redrawn."""

    @abstractmethod
    def remove(self, store: Store, session: Session, player: PlayerId) -> None: ...

    @abstractmethod
    def readmit(self, store: Store, session: Session, player: PlayerId) -> None: ...

    def seat_guest(self, store: Store, session: Session, name: str) -> PlayerId:
        raise Refusal("room.no_guests")

    @cached_property
    def command_decoder(self) -> msgspec.json.Decoder[Command]:
        return msgspec.json.Decoder(self.command_type)

    @cached_property
    def rules_for_devices(self) -> Rules[State, Any, Event]:
        """Their command is (holding, command), so the door checks it on the very latest state."""
        return replace(self.rules, decide=self._decide)

    def _decide(self, state: State, asked: Any, moment: Moment) -> Sequence[Event]:
        holding, command = asked
        return self.act(state, holding, command, moment)


AnyGame = RoomGame[Any, Any, Any]
