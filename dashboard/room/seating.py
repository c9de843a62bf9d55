"""A room as the store has it: its session, names and claims, read in one go."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from core.language import LANGUAGES, Language
from core.lesson.pace import STRAIGHT_TO_DIALS
from core.refusal import Refusal
from core.rules import PlayerId
from core.store.library import all_cards
from core.store.log import GameId
from core.store.players import session_names
from core.store.rooms import (
    Claim,
    DeviceKey,
    Place,
    Room,
    RoomId,
    claims_in,
    erased_among,
    get_room,
)
from core.store.sessions import Session, enrolled, get_session
from core.store.store import Store
from dashboard.room.game import AnyGame, Scene
from dashboard.room.games import GAMES


class _Names(dict[PlayerId, str]):
    def __missing__(self, _player: PlayerId) -> str:
        return "…"  # a newcomer's event can overtake the reading of their name


@dataclass(frozen=True)
class Seating:
    room: Room
    session: Session
    scenes: Mapping[Language, Scene]
    claims: Mapping[DeviceKey, Claim]
    team_of: Mapping[PlayerId, PlayerId | None]
    erased: frozenset[PlayerId]

    @property
    def game(self) -> AnyGame:
        return GAMES[self.session.kind]

    @property
    def takes_guests(self) -> bool:
        return self.game.takes_guests and self.session.way != "teams"

    def holders(self) -> dict[Place, DeviceKey]:
        return {c.place: device for device, c in self.claims.items() if c.status != "asking"}

    def tables(self, store: Store) -> dict[GameId, Any]:
        return {table: store.door.state(self.game.rules, table) for table in self.session.games}

    def table_of(self, tables: Mapping[GameId, Any]) -> dict[PlayerId, GameId]:
        """Where each player sits; a table in play goes before one that has finished."""
        finished_first = sorted(tables, key=lambda t: not self.game.rules.is_over(tables[t]))
        return {p: table for table in finished_first for p in self.game.seats(tables[table])}


def read_seating(store: Store, room_id: RoomId) -> Seating:
    with store.read() as db:
        room = get_room(db, room_id)
        if room is None:
            raise Refusal("store.no_such_game")
        cards = all_cards(db, retired_too=True)
        straight = STRAIGHT_TO_DIALS.get(db) == room.session_id
        scenes = {
            language: Scene(
                language,
                _Names(session_names(db, room.session_id, language)),
                cards,
                room.token,
                room.debrief,
                straight,
            )
            for language in LANGUAGES
        }
        session = get_session(db, room.session_id)
        claims, team_of = claims_in(db, room_id), enrolled(db, session.id)
        return Seating(room, session, scenes, claims, team_of, erased_among(db, team_of))
