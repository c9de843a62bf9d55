"""A room as the store has it: its session, names and claims, read in one go."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from core.engine.audience import SharedTablet
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.game_list import GAMES
from core.game_type import AnyGameType
from core.language import LANGUAGES, Language
from core.packs.deck import Card, CardId
from core.packs.library import all_cards
from core.packs.second_words import second_words_of
from core.store.log import GameId
from core.store.players import session_names
from core.store.rooms import (
    DeviceKey,
    Place,
    Room,
    RoomId,
    SeatClaim,
    claims_in,
    erased_among,
    get_room,
    second_key,
)
from core.store.sessions import Session, enrolled, get_session
from core.store.unit_of_work import Reader, sound_games


class _Names(dict[PlayerId, str]):
    def __missing__(self, _player: PlayerId) -> str:
        return "…"  # a newcomer's event can overtake the reading of their name


@dataclass(frozen=True)
class RoomSeats:
    """A room, and which device claims which place in it."""

    room: Room
    session: Session
    claims: Mapping[DeviceKey, SeatClaim]

    @property
    def game(self) -> AnyGameType:
        return GAMES[self.session.kind]

    @property
    def takes_guests(self) -> bool:
        return self.game.takes_guests and self.session.way != "teams"

    def may_rename(self, claim: SeatClaim) -> bool:
        """Whether a device may change the name that it typed: for as long as guests may type."""
        return claim.guest and claim.holds_place and self.room.guests and not self.room.locked

    def latest_key(self, device: DeviceKey) -> DeviceKey:
        """Find the claim that says what a device is doing: a guest's second, if there is one."""
        return second_key(device) if second_key(device) in self.claims else device

    def kept_by(self, device: DeviceKey) -> PlayerId | None:
        """Find the guest whose seat a device keeps while it chooses another name."""
        claim = self.claims.get(device)
        return claim.place.player if claim and second_key(device) in self.claims else None

    def keeps_out(self, device: DeviceKey) -> bool:
        claim = self.claims.get(device)
        return self.room.locked and not (claim and claim.is_let_in)

    def holders(self) -> dict[Place, DeviceKey]:
        return {c.place: device for device, c in self.claims.items() if c.holds_place}

    def tables(self, reader: Reader) -> dict[GameId, Any]:
        return sound_games(reader, self.game.rules, self.session.games)

    def tablet_of(self, table: GameId) -> Place:
        return Place(table=self.session.games.index(table) + 1)

    def table_of(self, tables: Mapping[GameId, Any]) -> dict[PlayerId, GameId]:
        """Find where each player sits. A table in play goes before one that has finished."""
        finished_first = sorted(tables, key=lambda t: not self.game.rules.is_over(tables[t]))
        return {p: table for table in finished_first for p in self.game.seats(tables[table])}

    def ending_for(self, player: PlayerId, tables: Mapping[GameId, Any]) -> GameId | None:
        """Find the table whose ending is shown to a player who has left, once theirs are over."""
        theirs = [table for table in tables if player in self.game.ever_seated(tables[table])]
        over = theirs and all(self.game.rules.is_over(tables[table]) for table in theirs)
        return theirs[-1] if over else None

    def tablet_at(self, state: Any) -> SharedTablet:
        """Find whom a table's tablet stands for: all who have no device of their own."""
        holders = self.holders()
        return SharedTablet(tuple(p for p in self.game.seats(state) if Place(p) not in holders))


@dataclass(frozen=True)
class RoomSnapshot(RoomSeats):
    """A room with all else that its screens show, so that drawing never reads the database."""

    names: Mapping[Language, Mapping[PlayerId, str]]
    erased: frozenset[PlayerId]
    cards: Mapping[CardId, Card]
    second_words: str


def read_seats(db: sa.Connection, room_id: RoomId) -> RoomSeats:
    room = get_room(db, room_id)
    if room is None:
        raise Refusal("store.no_such_game")
    return RoomSeats(room, get_session(db, room.session_id), claims_in(db, room_id))


def read_snapshot(reader: Reader, room_id: RoomId) -> RoomSnapshot:
    with reader.read() as db:
        seats = read_seats(db, room_id)
        session_id = seats.session.id
        return RoomSnapshot(
            seats.room,
            seats.session,
            seats.claims,
            names={each: _Names(session_names(db, session_id, each)) for each in LANGUAGES},
            erased=erased_among(db, enrolled(db, session_id)),
            cards=all_cards(db, retired_too=True),
            second_words=second_words_of(db, seats.session.group_id),
        )
