"""Taking and giving up seats in a room. Each action is part of one unit of work."""

from core.refusal import Refusal
from core.room.snapshot import RoomSeats, read_seats
from core.rules import PlayerId
from core.store.rooms import (
    ClaimStatus,
    DeviceKey,
    Place,
    RoomId,
    SeatClaim,
    claims_in,
    claims_on,
    drop_claim,
    put_claim,
)
from core.store.unit_of_work import UnitOfWork

# What a device asks. Asked twice, each counts once.


def sit(work: UnitOfWork, room_id: RoomId, device: DeviceKey, place: Place) -> None:
    """Give a device a place, or have it wait for the host if that is taken or holds a secret."""
    seats = _seats_for(work, room_id, device)
    if device not in seats.claims:
        _check_unlocked(seats)
        put_claim(work.db, room_id, device, SeatClaim(place, _status_at(work, seats, place)))


def sit_as_guest(work: UnitOfWork, room_id: RoomId, device: DeviceKey, name: str) -> None:
    """Add a player under the name that was typed, and give the device their seat."""
    seats = _seats_for(work, room_id, device)
    if device not in seats.claims:
        _check_unlocked(seats)
        if not (seats.takes_guests and seats.room.guests):
            raise Refusal("room.no_guests")
        player = seats.game.seat_guest(work, seats.session, name)
        put_claim(work.db, room_id, device, SeatClaim(Place(player), "seated"))


def stand(work: UnitOfWork, room_id: RoomId, device: DeviceKey) -> None:
    """Give up a device's place, or stop asking for it."""
    if device in _seats_for(work, room_id, device).claims:
        drop_claim(work.db, room_id, device)


def _seats_for(work: UnitOfWork, room_id: RoomId, device: DeviceKey) -> RoomSeats:
    """Read the room, and refuse a device whose player the host has removed."""
    seats = read_seats(work.db, room_id)
    held = seats.claims.get(device)
    if held is None or held.status != "removed":
        return seats
    if held.place.player not in seats.table_of(seats.tables(work)):
        raise Refusal("room.removed")
    return seats


def _check_unlocked(seats: RoomSeats) -> None:
    if seats.room.locked:
        raise Refusal("room.locked")


def _status_at(work: UnitOfWork, seats: RoomSeats, place: Place) -> ClaimStatus:
    holders, tables = seats.holders(), seats.tables(work)
    table_of = seats.table_of(tables)
    tablets = {table: Place(table=number) for number, table in enumerate(tables, start=1)}
    if place not in (*map(Place, table_of), *tablets.values()):
        raise Refusal("room.no_such_seat")
    if SeatClaim(place, "asking") in seats.claims.values():
        raise Refusal("room.already_asked")
    if place in holders:
        return "asking"
    if place.player is None:
        return "seated"
    table = table_of[place.player]
    secret = seats.game.holds_secret(
        tables[table], place.player, table_has_tablet=tablets[table] in holders
    )
    return "asking" if secret else "seated"


# What the host decides


def answer_request(work: UnitOfWork, room_id: RoomId, device: DeviceKey, *, allow: bool) -> None:
    """Give a device the place that it asks for, in place of any other, or turn it down."""
    claim = claims_in(work.db, room_id).get(device)
    if claim is None or claim.status != "asking":
        return
    for loser in claims_on(work.db, room_id, claim.place) if allow else [device]:
        drop_claim(work.db, room_id, loser)
    if allow:
        put_claim(work.db, room_id, device, SeatClaim(claim.place, "seated"))


def free(work: UnitOfWork, room_id: RoomId, place: Place) -> None:
    """Take a place from its device. The player plays on, and any device can take the seat."""
    for device in _holding(work, room_id, place):
        drop_claim(work.db, room_id, device)


def remove(work: UnitOfWork, room_id: RoomId, player: PlayerId) -> None:
    """Take a player out of the game. Their device can take no other seat."""
    seats = read_seats(work.db, room_id)
    seats.game.remove(work, seats.session, player)
    _mark(work, room_id, player, "removed")


def readmit(work: UnitOfWork, room_id: RoomId, player: PlayerId) -> None:
    """Bring a removed player back, with their device."""
    seats = read_seats(work.db, room_id)
    seats.game.readmit(work, seats.session, player)
    _mark(work, room_id, player, "seated")


def _mark(work: UnitOfWork, room_id: RoomId, player: PlayerId, status: ClaimStatus) -> None:
    for device in _holding(work, room_id, Place(player)):
        put_claim(work.db, room_id, device, SeatClaim(Place(player), status))


def _holding(work: UnitOfWork, room_id: RoomId, place: Place) -> list[DeviceKey]:
    return [d for d, status in claims_on(work.db, room_id, place).items() if status != "asking"]
