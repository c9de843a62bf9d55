"""What one drawing of the stage, or one order, has at hand."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from markupsafe import Markup

from core.engine.names import Names
from core.language import Language, best_language, translate
from core.packs.second_words import second_words_of
from core.room.snapshot import RoomSnapshot, read_snapshot
from core.store.players import session_names
from core.store.rooms import Room, find_room
from core.store.sessions import Session, get_session
from core.store.settings import LANGUAGE
from core.store.store import Store
from dashboard.drawing.render import render
from dashboard.room.hub import Hub
from dashboard.room.protocol import to_json
from dashboard.stage.window import Cues, Window

_Read = TypeVar("_Read")


@dataclass
class Look:
    """One window's look at the store. It reads each thing once, when it is first wanted."""

    hub: Hub
    window: Window
    cues: Cues
    now: float = field(default_factory=time.time)
    _read: dict[object, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._rows_of = self.window.session, self.store.rows_revision

    def renew(self) -> bool:
        """Look at the games afresh, and return whether the rows that were read still stand."""
        self.now, self._read = time.time(), {}
        return self._rows_of == (self.window.session, self.store.rows_revision)

    @property
    def store(self) -> Store:
        return self.hub.store

    @cached_property
    def language(self) -> Language:
        with self.store.read() as db:
            return best_language(LANGUAGE.get(db) or self.window.language)

    @cached_property
    def session(self) -> Session:
        with self.store.read() as db:
            return get_session(db, self.window.session or 0)

    @cached_property
    def names(self) -> Names:
        """Ask after reading the games, so that every seat has its name."""
        session, language = self.session, self.language
        with self.store.read() as db:
            return session_names(db, session.id, language)

    @cached_property
    def second_words(self) -> str:
        with self.store.read() as db:
            return second_words_of(db, self.session.group_id)

    @cached_property
    def room(self) -> Room | None:
        with self.store.read() as db:
            return find_room(db, self.window.session or 0)

    @cached_property
    def open_room(self) -> RoomSnapshot | None:
        return read_snapshot(self.store, self.room.id) if self.room and self.room.open else None

    def once(self, read: Callable[["Look"], _Read]) -> _Read:
        """Read something of a game's own, which all parts of this drawing then share."""
        if read not in self._read:
            self._read[read] = read(self)
        found: _Read = self._read[read]
        return found

    def t(self, key: str, /, **values: object) -> str:
        return translate(key, self.language, **values)

    def render(self, template: str, /, **context: object) -> Markup:
        """Fill in a template. It also gets this `look`, and `do` to write an order with."""
        return render(template, self.language, look=self, do=write_order, **context)


def write_order(name: str, /, **fields: object) -> str:
    """Write an order as a button carries it. A form adds its own fields."""
    return to_json({"order": name, **fields})
