"""Rooms, and which device holds which seat in them. No names stand here."""

import secrets
from collections.abc import Collection, Iterable
from typing import Literal

import msgspec
import sqlalchemy as sa

from core.engine.rules import PlayerId
from core.store.schema import claims, events, games, players, rooms
from core.store.sessions import SessionId, enrolled, get_session
from core.store.settings import Setting

CODE_DIGITS = 6
_SECOND = " second"

RoomId = int
DeviceKey = str
# "choosing" is let in, but has no place. "declined" has asked for its place, and the host said no.
ClaimStatus = Literal["seated", "asking", "removed", "choosing", "declined"]

ROOM_PORT: Setting[int] = Setting("room_port", int, 8600)
ROOM_ADDRESS: Setting[str | None] = Setting("room_address", str | None, None)


class Room(msgspec.Struct, frozen=True):
    id: RoomId
    session_id: SessionId
    token: str  # in the QR code: too long to guess
    code: str  # for typing
    open: bool  # to devices, until the program stops
    locked: bool  # against devices that have no seat yet
    guests: bool  # may type a name


class Progress(msgspec.Struct, frozen=True):
    """How far the session in a room has come."""

    session_id: SessionId
    events: int
    over: bool


class Place(msgspec.Struct, frozen=True, omit_defaults=True):
    """A player's seat, or the shared tablet of a table, counted from 1."""

    player: PlayerId | None = None
    table: int | None = None


class SeatClaim(msgspec.Struct, frozen=True):
    place: Place
    status: ClaimStatus
    guest: bool = False  # the device typed this player's name

    @property
    def holds_place(self) -> bool:
        return self.status in ("seated", "removed")

    @property
    def is_let_in(self) -> bool:
        """Whether a locked room shows its names to this device. To type one is no way in."""
        return self.status != "declined" and not (self.status == "asking" and self.guest)


def second_key(device: DeviceKey) -> DeviceKey:
    """Key the claim with which a guest's device seeks another place, while it keeps its own."""
    return device + _SECOND


def device_of(key: DeviceKey) -> DeviceKey:
    return key.removesuffix(_SECOND)


def get_room(db: sa.Connection, room_id: RoomId) -> Room | None:
    return next(iter(_rooms(db, rooms.c.id == room_id)), None)


def find_room(db: sa.Connection, session_id: SessionId) -> Room | None:
    return next(iter(_rooms(db, rooms.c.session_id == session_id)), None)


def open_rooms(db: sa.Connection) -> list[Room]:
    return _rooms(db, rooms.c.open)


def rooms_with(db: sa.Connection, seated: Collection[PlayerId]) -> list[Room]:
    claimed = sa.select(claims.c.room_id).where(claims.c.player_id.in_(seated))
    return _rooms(db, rooms.c.id.in_(claimed))


def progress_of_open_rooms(db: sa.Connection) -> dict[RoomId, Progress]:
    its_games = games.c.session_id == rooms.c.session_id
    logged = sa.select(sa.func.count()).select_from(events.join(games)).where(its_games)
    in_play = sa.exists().where(its_games, ~games.c.over)
    query = sa.select(rooms.c.id, rooms.c.session_id, logged.scalar_subquery(), ~in_play)
    return {room: Progress(*rest) for room, *rest in db.execute(query.where(rooms.c.open))}


def room_for(db: sa.Connection, session_id: SessionId) -> Room:
    """The session's room, which is made, closed, on first use."""
    if room := find_room(db, session_id):
        return room
    session = get_session(db, session_id)
    db.execute(
        rooms.insert().values(
            session_id=session_id,
            token=secrets.token_hex(12),
            code=_unused_code(db),
            guests=session.preset == "game_night",
            open=False,
            locked=False,
        )
    )
    return room_for(db, session_id)


def set_room(db: sa.Connection, session_id: SessionId, **switches: bool) -> Room:
    db.execute(rooms.update().where(rooms.c.id == room_for(db, session_id).id).values(switches))
    return room_for(db, session_id)


def move_room(
    db: sa.Connection, old: SessionId, new: SessionId, *, same_tables: bool = True
) -> None:
    """Carry a room's code and seats on to the same people's next session.

    A device whose player or table does not come along is free to choose again.
    """
    room = find_room(db, old)
    if old == new or room is None:
        return
    db.execute(rooms.delete().where(rooms.c.session_id == new))
    db.execute(rooms.update().where(rooms.c.id == room.id).values(session_id=new))
    playing = enrolled(db, new)
    for device, claim in claims_in(db, room.id).items():
        comes = same_tables if claim.place.player is None else claim.place.player in playing
        if claim.status == "declined" or device != device_of(device):
            drop_claim(db, room.id, device)
        elif not comes:
            release(db, room, device)


def claims_in(db: sa.Connection, room_id: RoomId) -> dict[DeviceKey, SeatClaim]:
    """Read each device's claim in a room. An erased player's device has none."""
    query = (
        sa.select(claims)
        .select_from(claims.outerjoin(players))
        .where(claims.c.room_id == room_id)
        .where(claims.c.player_id.is_(None) | players.c.name.is_not(None))
    )
    return {
        row.device: SeatClaim(Place(row.player_id, row.table_number), row.status, row.guest)
        for row in db.execute(query)
    }


def erased_among(db: sa.Connection, wanted: Iterable[PlayerId]) -> frozenset[PlayerId]:
    erased = sa.select(players.c.id).where(players.c.name.is_(None))
    return frozenset(db.scalars(erased.where(players.c.id.in_(list(wanted)))))


def put_claim(db: sa.Connection, room_id: RoomId, device: DeviceKey, claim: SeatClaim) -> None:
    drop_claim(db, room_id, device)
    place = {"player_id": claim.place.player, "table_number": claim.place.table}
    standing = {"status": claim.status, "guest": claim.guest}
    db.execute(claims.insert().values(room_id=room_id, device=device, **standing, **place))


def release(db: sa.Connection, room: Room, device: DeviceKey) -> None:
    """Take a device's place. A locked room keeps it in, so that it can ask for another."""
    claim = claims_in(db, room.id).get(device) if room.locked else None
    if claim and claim.is_let_in:
        put_claim(db, room.id, device, SeatClaim(Place(), "choosing"))
    else:
        drop_claim(db, room.id, device)


def release_players(db: sa.Connection, room: Room, gone: Collection[PlayerId]) -> None:
    for device, claim in claims_in(db, room.id).items():
        if claim.place.player in gone:
            release(db, room, device)


def drop_claim(db: sa.Connection, room_id: RoomId, device: DeviceKey) -> None:
    its_own = claims.c.device.in_([device, second_key(device)])
    db.execute(claims.delete().where(claims.c.room_id == room_id, its_own))


def _rooms(db: sa.Connection, which: sa.ColumnElement[bool]) -> list[Room]:
    return [Room(**row) for row in db.execute(sa.select(rooms).where(which)).mappings()]


def _unused_code(db: sa.Connection) -> str:
    used = set(db.scalars(sa.select(rooms.c.code)))
    while (code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}") in used:
        pass
    return code
