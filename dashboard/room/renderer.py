"""How a game is drawn in the room. A renderer is given views, so it has nothing to hide."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from core.engine.rules import GameKind, PlayerId
from core.game_type import View
from core.language import Language
from core.packs.deck import Card, CardId
from core.room.snapshot import RoomSnapshot
from core.store.sessions import Session


@dataclass(frozen=True)
class DrawingContext:
    """All that drawing needs besides a view."""

    language: Language
    names: Mapping[PlayerId, str]
    cards: Mapping[CardId, Card]
    token: str  # the room's, which opens the host's own pictures
    session: Session
    second_words: str

    @classmethod
    def of(cls, snapshot: RoomSnapshot, language: Language) -> "DrawingContext":
        names, token = snapshot.names[language], snapshot.room.token
        return cls(language, names, snapshot.cards, token, snapshot.session, snapshot.second_words)


class Renderer(ABC, Generic[View]):
    """Turns a game's views into what devices are sent."""

    device_styles: tuple[str, ...]

    @abstractmethod
    def kit(self, seen: View, context: DrawingContext) -> object:
        """Build the JSON that never changes during a game, which is sent once."""

    @abstractmethod
    def table(self, seen: View, debrief: Sequence[Any], context: DrawingContext) -> object:
        """Build a device's JSON for the table. `debrief` is empty until the game is over."""


Renderers = Mapping[GameKind, Renderer[Any]]
